import XLSX from 'xlsx';

// It converts dates by the local time zone, and the others by UTC.
process.env.TZ = 'UTC';

export function read(bytes) {
  const { Sheets, SheetNames } = XLSX.read(bytes, { dense: true, cellDates: true, cellText: false, cellHTML: false });
  return () => XLSX.utils.sheet_to_json(Sheets[SheetNames[0]], { header: 1 }).slice(1);
}

export function prepare(header, rows) {
  const book = XLSX.utils.book_new();
  XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet([header, ...rows], { dense: true }), 'Sales');
  return () => XLSX.write(book, { type: 'buffer', compression: true });
}
