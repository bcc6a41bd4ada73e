// Excel spells the characters that XML can't hold as `_x0007_`.

const ESCAPED = /_x([\dA-Fa-f]{4})_/g;
/** Those characters, and what would be taken for the escape of one. */
const UNSAFE = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]|_(?=x[\dA-Fa-f]{4}_)/gu;

const escapeOf = (character: string): string =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

/** The text that a file's string stands for. */
export function fromFileText(text: string): string {
  return text.includes('_x') ? text.replace(ESCAPED, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))) : text;
}

export function toFileText(text: string): string {
  return text.replace(UNSAFE, escapeOf);
}

/** The same for an attribute, where Excel escapes line breaks too. */
export function toFileAttribute(text: string): string {
  return toFileText(text).replace(/[\t\n\r]/g, escapeOf);
}
