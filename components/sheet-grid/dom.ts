/** A new element of a class, with its children. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Sets an attribute, or removes it for `undefined`. */
export function setAttribute(element: Element, name: string, value: string | undefined): void {
  if (value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Whether an input method is using the key. Safari ends a composition before the key arrives, and marks it 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Whether the browser's own undo or redo changed a field. It reaches the last one typed in from anywhere on the page. */
export const isReplayed = (event: Event): boolean => /^history/.test((event as InputEvent).inputType);

/** Ctrl, or Command on a Mac. Windows reports AltGr, which types characters, as Ctrl with Alt. */
export function hasCommandKey(event: KeyboardEvent | MouseEvent): boolean {
  return (event.ctrlKey || event.metaKey) && !event.altKey;
}

/** The key's name. WebKit on Linux has none for Tab while Shift is held, but knows where it is. */
export function keyOf({ key, code }: KeyboardEvent): string {
  return key === 'Unidentified' ? code : key;
}

/** The key's Latin letter. On a keyboard of another script, that is the letter in its place. */
export function letterOf({ key, code }: KeyboardEvent): string {
  return (/^[ -~]$/.test(key) || !code.startsWith('Key') ? key : code.slice(3)).toLowerCase();
}
