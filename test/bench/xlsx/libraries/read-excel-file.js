import { readSheet } from 'read-excel-file/node';

export async function read(bytes) {
  const rows = await readSheet(bytes);
  return () => rows.slice(1);
}
