import { filePicker, grid, optionsForm, ownFileButton, sampleButtons } from './page/elements.js';
import { applyOptions } from './page/options.js';
import type { SampleName } from './page/samples.js';
import { showSample } from './page/workbooks.js';

async function openPickedFile(): Promise<void> {
  const [file] = filePicker.files ?? [];
  if (!file) return;
  // Otherwise picking the same file again would be no change.
  filePicker.value = '';
  ownFileButton.closest('label')?.removeAttribute('hidden');
  ownFileButton.checked = true;
  await showSample('own');
  await grid.openFile(file);
}

sampleButtons.addEventListener('change', ({ target }) => showSample((target as HTMLInputElement).value as SampleName));
filePicker.addEventListener('change', openPickedFile);
optionsForm.addEventListener('change', () => {
  applyOptions();
  filePicker.disabled = grid.readonly;
});

applyOptions();
void showSample('sales');
