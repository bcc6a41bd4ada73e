<script lang="ts">
  import 'agent-sheet';
  import type { Column, Row } from 'agent-sheet';

  const COLUMNS: Column[] = [
    { id: 'item', header: 'Item' },
    { id: 'price', header: 'Price', type: 'number', format: '#,##0.00' },
  ];
  const FIRST_ROWS: Row[] = [
    { id: 'tea', item: 'Tea', price: 100 },
    { id: 'jam', item: 'Jam', price: 40 },
  ];

  // Raw, so that Svelte wraps no row in a proxy.
  let rows = $state.raw(FIRST_ROWS);
  let theme: 'light' | 'dark' = $state('light');
  const total = $derived(rows.reduce((sum, { price }) => sum + (typeof price === 'number' ? price : 0), 0));
</script>

<p>
  Total: <output>{total}</output>
  <button onclick={() => (rows = [...rows, { id: Date.now(), item: 'Cola', price: 20 }])}>Add a product</button>
  <button onclick={() => (rows = FIRST_ROWS)}>Reset</button>
  <button onclick={() => (theme = theme === 'dark' ? 'light' : 'dark')}>Switch theme</button>
</p>
<sheet-grid columns={COLUMNS} {rows} {theme} ongrid-change={(event) => (rows = event.currentTarget.rows)}></sheet-grid>
<agent-chat provider="demo" {theme}></agent-chat>
