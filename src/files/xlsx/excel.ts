/** The last row and column of a worksheet, counted from 0. */
export const LAST_ROW = 1_048_575;
export const LAST_COLUMN = 16_383;
export const LONGEST_TEXT = 32_767;

/** A width is stored as a number of digits of the default font. */
export const PIXELS_PER_DIGIT = 7.5;

/** The worksheet that stands in for a real one when hucre is only to resolve styles: a row of one cell for each. */
export function paletteXml(marker: number, styles: readonly number[]): string {
  const rows = styles.map((style, at) => `<row r="${at + 2}"><c r="A${at + 2}" s="${style}"><v>1</v></c></row>`);
  return `<sheetData><row r="1"><c r="A1"><v>${marker}</v></c></row>${rows.join('')}</sheetData>`;
}
