/** The last row and column of a worksheet, counted from 0. */
export const LAST_ROW = 1_048_575;
export const LAST_COLUMN = 16_383;
export const LONGEST_TEXT = 32_767;

const [PIXELS_PER_DIGIT, PADDING] = [8, 16];

/** A file gives a column's width in digits. The grid's font and padding are wider than Excel's. */
export const pixelsOf = (digits: number): number => Math.round(digits * PIXELS_PER_DIGIT + PADDING);
export const digitsOf = (pixels: number): number => Math.min(255, Math.max(1, (pixels - PADDING) / PIXELS_PER_DIGIT));

/** The worksheet that stands in for a real one when hucre is only to resolve styles: a row of one cell for each. */
export function paletteXml(marker: number, styles: readonly number[]): string {
  const rows = styles.map((style, at) => `<row r="${at + 2}"><c r="A${at + 2}" s="${style}"><v>1</v></c></row>`);
  return `<sheetData><row r="1"><c r="A1"><v>${marker}</v></c></row>${rows.join('')}</sheetData>`;
}
