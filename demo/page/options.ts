import { chat, embedCode, grid, optionsForm } from './elements.js';

/** Each field of the form is named after the attribute that it sets. Shows the markup that has the same effect. */
export function applyOptions(): void {
  for (const field of optionsForm.querySelectorAll<HTMLInputElement | HTMLSelectElement>('[name]')) {
    const targets = field.name === 'theme' ? [document.documentElement, grid, chat] : [grid];
    for (const target of targets) {
      if (field instanceof HTMLInputElement) target.toggleAttribute(field.name, field.checked);
      else if (field.value) target.setAttribute(field.name, field.value);
      else target.removeAttribute(field.name);
    }
  }
  embedCode.textContent = [
    '<script type="module" src="agent-sheet.js"></script>',
    `<sheet-grid src="sales.csv"${optionsOf(grid)}></sheet-grid>`,
    `<agent-chat${optionsOf(chat)}></agent-chat>`,
  ].join('\n');
}

function optionsOf({ attributes }: Element): string {
  const options = [...attributes].filter(({ name }) => optionsForm.elements.namedItem(name));
  return options.map(({ name, value }) => (value ? ` ${name}="${value}"` : ` ${name}`)).join('');
}
