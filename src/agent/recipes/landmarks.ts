// How a step knows again the particular rows and cells that it points at.

import { mixed } from '../../base/digest.js';
import { fail } from '../../base/failure.js';
import { hasFilledCells } from '../../store/filled-cells.js';
import type { Table } from '../../store/tables/table.js';
import type { Sheet } from '../../store/workbook.js';
import { areaAddress, type Area } from '../../values/address.js';
import { quote } from '../../values/names.js';

/** Some records of a table, counted from its first, with the name that they have in a recipe. */
export interface Records {
  readonly key: string;
  readonly table: Table;
  readonly from: number;
  readonly to: number;
}

const [LABEL, BLANK] = ['label ', 'blank'];
const labelsOfTables = new WeakMap<Table, unknown[]>();

/** The cells of a table's first column that holds text. */
function labelsOf(table: Table): unknown[] {
  const { columns, order } = table;
  let labels = labelsOfTables.get(table);
  if (labels) return labels;
  const column = columns.find(
    ({ values, isForbidden }) => !isForbidden && order.slots.some((slot) => typeof values.get(slot) === 'string'),
  );
  labels = Array.from(order.slots, (slot) => column?.values.get(slot));
  labelsOfTables.set(table, labels);
  return labels;
}

/** The only record with a label, or -1. */
function recordLabelled(table: Table, label: unknown): number {
  const labels = labelsOf(table);
  const index = labels.indexOf(label);
  return typeof label === 'string' && index === labels.lastIndexOf(label) ? index : -1;
}

/** Of what was entered, since results may differ where the records are the same. */
function digestOf({ table: { columns, order }, from, to }: Records): string {
  let digest = 0;
  for (const slot of order.slots.subarray(from, to))
    digest = mixed(
      digest,
      JSON.stringify(columns.map(({ input, formulas }) => !formulas.get(slot) && input.get(slot))),
    );
  return `digest ${(digest >>> 0).toString(36)}`;
}

/** Notes landmarks while a recipe is made, and checks them when it runs. */
export class Landmarks {
  constructor(
    readonly known: Record<string, string>,
    private readonly isNoting: boolean,
  ) {}

  /** Refuses unless the records hold just what they held. */
  checkSame(records: Records, refusal: string): void {
    const key = `${records.key} cells`;
    if (this.isNoting) this.known[key] = digestOf(records);
    else if (this.known[key] !== digestOf(records)) fail('conflict', refusal);
  }

  /** Where one record is now: that with its label or, if it had none of its own, the same one in the same place. */
  follow(record: Records, refusal: string): number {
    const { key, table, from } = record;
    const own = this.isNoting && labelsOf(table)[from];
    if (recordLabelled(table, own) >= 0) this.known[key] = LABEL + String(own);
    const label = this.known[key]?.slice(LABEL.length);
    if (label === undefined) this.checkSame(record, refusal);
    const index = label === undefined ? from : recordLabelled(table, label);
    return index >= 0 ? index : fail('conflict', `It points at the row ${quote(label)}, which is missing or repeated.`);
  }

  /** Refuses to write over cells where the step had found none. */
  checkStillBlank(key: string, sheet: Sheet, area: Area): void {
    const isFilled = hasFilledCells(sheet, area);
    if (this.isNoting && !isFilled) this.known[`${key} target`] = BLANK;
    if (isFilled && this.known[`${key} target`] === BLANK)
      fail('conflict', `It wrote into blank cells, and here ${areaAddress(area)} holds something.`);
  }
}
