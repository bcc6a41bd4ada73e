import { Component, computed, signal } from '@angular/core';
import type { Column, Row } from 'agent-sheet';
import { AgentChatDirective, SheetGridDirective } from 'agent-sheet/angular';

const COLUMNS: Column[] = [
  { id: 'item', header: 'Item' },
  { id: 'price', header: 'Price', type: 'number', format: '#,##0.00' },
];
const FIRST_ROWS: Row[] = [
  { id: 'tea', item: 'Tea', price: 100 },
  { id: 'jam', item: 'Jam', price: 40 },
];

@Component({
  selector: 'app-root',
  imports: [SheetGridDirective, AgentChatDirective],
  template: `
    <p>
      Total: <output>{{ total() }}</output>
      <button (click)="add()">Add a product</button>
      <button (click)="reset()">Reset</button>
      <button (click)="theme.set(theme() === 'dark' ? 'light' : 'dark')">Switch theme</button>
    </p>
    <sheet-grid #grid [columns]="columns" [rows]="rows()" [theme]="theme()" (grid-change)="rows.set(grid.rows)" />
    <agent-chat provider="demo" [theme]="theme()" />
  `,
})
export class App {
  protected readonly columns = COLUMNS;
  protected readonly rows = signal(FIRST_ROWS);
  protected readonly theme = signal<'light' | 'dark'>('light');
  protected readonly total = computed(() =>
    this.rows().reduce((sum, { price }) => sum + (typeof price === 'number' ? price : 0), 0),
  );

  protected add(): void {
    this.rows.update((rows) => [...rows, { id: Date.now(), item: 'Cola', price: 20 }]);
  }

  protected reset(): void {
    this.rows.set(FIRST_ROWS);
  }
}
