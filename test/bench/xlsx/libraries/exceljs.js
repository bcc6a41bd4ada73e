import ExcelJS from 'exceljs';

export async function read(bytes) {
  const book = await new ExcelJS.Workbook().xlsx.load(bytes);
  return () =>
    book.worksheets[0]
      .getSheetValues()
      .slice(2)
      .map((row) => row.slice(1));
}

export function prepare(header, rows) {
  const book = new ExcelJS.Workbook();
  book.addWorksheet('Sales').addRows([header, ...rows]);
  return () => book.xlsx.writeBuffer();
}
