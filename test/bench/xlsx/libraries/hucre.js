import { readXlsx, writeXlsx } from 'hucre/xlsx';

export async function read(bytes) {
  const { sheets } = await readXlsx(bytes);
  return () => sheets[0].rows.slice(1);
}

export function prepare(header, rows) {
  const sheets = [{ name: 'Sales', rows: [header, ...rows] }];
  return () => writeXlsx({ sheets });
}
