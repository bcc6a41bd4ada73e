// Excel spells the characters that XML can't hold as `_x0007_`.

const ESCAPED = /_x([\dA-Fa-f]{4})_/g;
const NOT_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
/** What would be taken for the start of an escape. */
const LIKE_ESCAPE = /_(?=x[\dA-Fa-f]{4}_)/g;

const escapeOf = (character: string): string =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

/** The text that a file's string stands for. */
export function fromFileText(text: string): string {
  return text.includes('_x') ? text.replace(ESCAPED, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))) : text;
}

/** All XML is written through this, so that no text can make a part ill-formed. */
export function withinXml(text: string): string {
  return text.replace(NOT_XML, escapeOf);
}

export function toFileText(text: string): string {
  return withinXml(text.replace(LIKE_ESCAPE, escapeOf));
}

/** The same for an attribute, where Excel escapes line breaks too. */
export function toFileAttribute(text: string): string {
  return toFileText(text).replace(/[\t\n\r]/g, escapeOf);
}
