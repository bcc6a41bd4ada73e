/** How many rows and columns a worksheet has. */
export const ROW_COUNT = 1_048_576;
export const COLUMN_COUNT = 16_384;
export const LONGEST_TEXT = 32_767;

/** A file gives widths in digits of its default font, heights in points, and drawings in English Metric Units. */
export const PIXELS_PER_DIGIT = 7;
export const PIXELS_PER_POINT = 4 / 3;
export const UNITS_PER_PIXEL = 9525;

export const NAMESPACES = {
  main: 'http://schemas.openxmlformats.org/spreadsheetml/2006/main',
  r: 'http://schemas.openxmlformats.org/officeDocument/2006/relationships',
  x14: 'http://schemas.microsoft.com/office/spreadsheetml/2009/9/main',
  xm: 'http://schemas.microsoft.com/office/excel/2006/main',
  a: 'http://schemas.openxmlformats.org/drawingml/2006/main',
  c: 'http://schemas.openxmlformats.org/drawingml/2006/chart',
  xdr: 'http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing',
} as const;
