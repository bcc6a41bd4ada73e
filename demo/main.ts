import { afreshButton, filePicker, grid, optionsForm, sampleButtons } from './page/elements.js';
import { isWorkedOn, lastShown } from './page/memory.js';
import { applyOptions } from './page/options.js';
import type { SampleName } from './page/samples.js';
import { showSample, startAfresh } from './page/workbooks.js';

/** The button of the person's own file is hidden until there is one. */
function revealButton(name: SampleName): HTMLInputElement | null {
  const button = sampleButtons.querySelector<HTMLInputElement>(`[value="${name}"]`);
  button?.closest('label')?.removeAttribute('hidden');
  return button;
}

function choose(name: SampleName): Promise<void> {
  const button = revealButton(name);
  if (button) button.checked = true;
  return showSample(name);
}

async function openPickedFile(): Promise<void> {
  const [file] = filePicker.files ?? [];
  if (!file) return;
  // Otherwise picking the same file again would be no change.
  filePicker.value = '';
  await choose('own');
  await grid.openFile(file);
}

sampleButtons.addEventListener('change', ({ target }) => showSample((target as HTMLInputElement).value as SampleName));
filePicker.addEventListener('change', openPickedFile);
afreshButton.addEventListener('click', startAfresh);
optionsForm.addEventListener('change', () => {
  applyOptions();
  filePicker.disabled = afreshButton.disabled = grid.readonly;
});

applyOptions();
if (isWorkedOn('own')) revealButton('own');
void choose(lastShown());
