import 'agent-sheet';
import type { Column, Row } from 'agent-sheet';
import { useState, type ReactElement } from 'react';

const COLUMNS: Column[] = [
  { id: 'item', header: 'Item' },
  { id: 'price', header: 'Price', type: 'number', format: '#,##0.00' },
];
const FIRST_ROWS: Row[] = [
  { id: 'tea', item: 'Tea', price: 100 },
  { id: 'jam', item: 'Jam', price: 40 },
];

export function App(): ReactElement {
  const [rows, setRows] = useState(FIRST_ROWS);
  const [theme, setTheme] = useState<'light' | 'dark'>('light');
  const total = rows.reduce((sum, { price }) => sum + (typeof price === 'number' ? price : 0), 0);

  return (
    <>
      <p>
        Total: <output>{total}</output>
        <button onClick={() => setRows([...rows, { id: Date.now(), item: 'Cola', price: 20 }])}>Add a product</button>
        <button onClick={() => setRows(FIRST_ROWS)}>Reset</button>
        <button onClick={() => setTheme(theme === 'dark' ? 'light' : 'dark')}>Switch theme</button>
      </p>
      <sheet-grid
        columns={COLUMNS}
        rows={rows}
        theme={theme}
        ongrid-change={(event) => setRows(event.currentTarget.rows)}
      />
      <agent-chat provider="demo" theme={theme} />
    </>
  );
}
