// Where a step's cells are in a workbook whose tables have other rows, or stand elsewhere.

import { fail } from '../../base/failure.js';
import { findSheet, requireSheet } from '../../store/lookup.js';
import type { Table } from '../../store/tables/table.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { areaAddress, type Area } from '../../values/address.js';
import { quote } from '../../values/names.js';
import { columnNow, recordsOf, sheetLike, tableNow } from './blocks.js';
import type { Landmarks, Records } from './landmarks.js';
import type { Block, RecipeStep } from './recipe.js';

/** What a step means by an area. */
export interface Meaning {
  /**
   * If the area has only some of a table's records: `labelled` means those rows wherever they are, and `placed` whichever
   * stand there. `exact` ones, be they all or some, must hold what they held.
   */
  readonly rows: 'labelled' | 'placed' | 'exact';
  /** All of a table's columns are all that it has now, and not just those. */
  readonly widens?: boolean;
}

/** A block, and the table that it is now. */
export interface Match {
  readonly sheet: string;
  readonly block: Block;
  readonly was: Area;
  readonly table: Table;
}

const columnsOf = ({ columns }: Block): string => columns.map(quote).join(', ');
const headerRowOf = (block: Block): number => recordsOf(block).top - Number(block.hasHeader);
const sharesColumns = (a: Area, b: Area): boolean => a.left < b.right && a.right > b.left;

/** Whether an area runs down to the last record from the first few, as one that means them all does. */
function spans({ top, bottom }: Area, records: Area): boolean {
  const latestStart = Math.max(records.top + 1, Math.ceil((records.top + records.bottom) / 2) - 1);
  return bottom >= records.bottom && top <= latestStart && Math.min(bottom - top, records.bottom - top + 1) > 1;
}

function fitColumns({ left, right }: Area, { block, was, table }: Match, widens = false): Pick<Area, 'left' | 'right'> {
  const now = table.records;
  if (right === Infinity || !block.hasHeader) return { left, right };
  const outside = (column: number): number => column + (column < was.left ? 0 : now.right - was.right);
  if (widens && left <= was.left && right >= was.right)
    return { left: left < was.left ? left : now.left, right: outside(right) };
  const places = Array.from({ length: right - left }, (_, i) => {
    const index = left + i - was.left;
    if (index < 0 || index >= block.columns.length) return outside(left + i);
    const place = columnNow(block, index, table);
    return place < 0 ? fail('not_found', `The column ${quote(block.columns[index])} is missing.`) : now.left + place;
  });
  if (places.some((place, i) => place !== places[0] + i)) {
    const names = block.columns.slice(Math.max(0, left - was.left), right - was.left).map(quote);
    fail('conflict', `It needs the columns ${names.join(', ')} side by side, in that order.`);
  }
  return { left: places[0], right: places[0] + places.length };
}

export class Fitting {
  readonly #layout: Map<string, readonly Block[]>;

  /** `renamed` lasts through a recipe's steps, and gives the id of each sheet that goes by another name here. */
  constructor(
    { layout = {} }: RecipeStep,
    readonly workbook: Workbook,
    readonly landmarks: Landmarks,
    private readonly renamed = new Map<string, string>(),
  ) {
    this.#layout = new Map(Object.entries(layout));
  }

  /** The names of the sheets that the step knows. */
  get sheetNames(): string[] {
    return [...this.#layout.keys()];
  }

  /** The step's own spelling of a sheet's name, if it knows that sheet. */
  known(name: string): string | undefined {
    return this.sheetNames.find((other) => other.toLowerCase() === name.trim().toLowerCase());
  }

  sheet(given: string): Sheet {
    const name = this.known(given) ?? given;
    const named = findSheet(this.workbook.sheets, this.renamed.get(name) ?? name);
    if (named) return named;
    const blocks = this.blocksOn(name);
    const isFree = (sheet: Sheet): boolean => !this.known(sheet.name) && ![...this.renamed.values()].includes(sheet.id);
    const alike = sheetLike(blocks, this.workbook.sheets.filter(isFree));
    if (alike) this.renamed.set(name, alike.id);
    else if (blocks.at(0)?.hasHeader)
      fail('not_found', `There is no sheet ${quote(name)}, and no one other has the columns ${columnsOf(blocks[0])}.`);
    return alike ?? requireSheet(this.workbook, name);
  }

  blocksOn(sheet: string): readonly Block[] {
    return this.#layout.get(this.known(sheet) ?? sheet) ?? [];
  }

  match(sheet: string, block: Block): Match {
    const here = this.sheet(sheet);
    const table =
      tableNow(block, this.blocksOn(sheet), here) ??
      fail('not_found', `No one table on ${quote(here.name)} has the columns ${columnsOf(block)}.`);
    return { sheet, block, was: recordsOf(block), table };
  }

  /** Whether an area begins in the first two records of a table, where a formula is entered before it is filled down. */
  startsTable(sheet: string, area: Area): boolean {
    return this.#blocksAt(sheet, area).some((block) => {
      const { top } = recordsOf(block);
      return block.hasHeader && area.bottom > top && area.bottom <= top + 2;
    });
  }

  /** Whether an area lies in, beside or under a table. */
  touchesTable(sheet: string, area: Area): boolean {
    return this.#blocksAt(sheet, area).length > 0;
  }

  /** Whether an area takes in a table's records from top to bottom. */
  followsTable(sheet: string, area: Area): boolean {
    return this.#blocksAt(sheet, area).some((block) => spans(area, recordsOf(block)));
  }

  area(sheet: string, area: Area, meaning: Meaning): Area {
    const matches = this.#blocksAt(sheet, area).map((block) => this.match(sheet, block));
    if (matches.length === 0) return this.#besideTables(sheet, area, meaning);
    const [first, last] = [matches[0], matches[matches.length - 1]];
    const { top } = this.#fitRows(area, first, meaning);
    return { ...fitColumns(area, first, meaning.widens), top, bottom: this.#fitRows(area, last, meaning).bottom };
  }

  /** Refuses unless some of a table's records, counted from its first, hold what they held. */
  checkSame(match: Match, from: number, to: number): void {
    const records = this.#records(match, from, to);
    this.landmarks.checkSame(
      records,
      `It was made for the data that was in ${records.key}, and this file has other data there.`,
    );
  }

  /** The blocks that an area lies in or right beside, from the top; else the nearest above it. */
  #blocksAt(sheet: string, area: Area): Block[] {
    const all = this.blocksOn(sheet).toSorted((a, b) => recordsOf(a).top - recordsOf(b).top);
    const inLine = all.filter((block) => sharesColumns(area, recordsOf(block)));
    const beside = all.filter((block) => recordsOf(block).right === area.left);
    const isLevel = (block: Block): boolean => area.top < recordsOf(block).bottom && area.bottom > headerRowOf(block);
    const above = [...beside, ...inLine].filter((block) => recordsOf(block).bottom <= area.top).slice(-1);
    return [inLine.filter(isLevel), beside.filter(isLevel), above].find(({ length }) => length > 0) ?? [];
  }

  /** Cells further to the right of a table keep their distance, and grow with it only if they have just its rows. */
  #besideTables(sheet: string, area: Area, meaning: Meaning): Area {
    const block = this.blocksOn(sheet).findLast(
      (other) => recordsOf(other).right < area.left && area.bottom > headerRowOf(other),
    );
    if (!block) return area;
    const match = this.match(sheet, block);
    const { was, table } = match;
    const isAlong = spans(area, was) && area.bottom === was.bottom && area.top >= headerRowOf(block);
    if (isAlong) return { ...fitColumns(area, match), ...this.#fitRows(area, match, meaning) };
    const down = area.top < headerRowOf(block) ? 0 : table.records.top - was.top;
    return { ...fitColumns(area, match), top: area.top + down, bottom: area.bottom + down };
  }

  #fitRows(area: Area, match: Match, { rows }: Meaning): Pick<Area, 'top' | 'bottom'> {
    const { block, was, table } = match;
    const [down, further] = [table.records.top - was.top, table.records.bottom - was.bottom];
    const placed = (row: number): number =>
      row >= was.bottom ? row + further : row < headerRowOf(block) ? row : row + down;
    const asPlaced = { top: placed(area.top), bottom: placed(area.bottom - 1) + 1 };
    const [from, to] = [Math.max(area.top, was.top) - was.top, Math.min(area.bottom, was.bottom) - was.top];
    if (from >= to) return asPlaced;
    if (rows === 'exact') {
      const reachesEnd = spans(area, was) || area.bottom > was.bottom;
      this.checkSame(match, from, reachesEnd ? Infinity : to);
      return asPlaced;
    }
    if (area.bottom === Infinity) return { top: area.top && asPlaced.top, bottom: Infinity };
    if (spans(area, was)) {
      if (table.order.count <= from)
        fail('conflict', `${quote(table.sheet.name)} has too few rows for ${areaAddress(area)}.`);
      return { top: asPlaced.top, bottom: area.bottom + further };
    }
    if (rows === 'placed') return asPlaced;
    const follow = (row: number): number => {
      if (row < was.top || row >= was.bottom) return placed(row);
      const record = this.#records(match, row - was.top, row - was.top + 1);
      return (
        table.records.top +
        this.landmarks.follow(record, `It points at ${record.key}, and this file has other data there.`)
      );
    };
    const [top, last] = [follow(area.top), follow(area.bottom - 1)];
    return top <= last
      ? { top, bottom: last + 1 }
      : fail('conflict', `The rows of ${areaAddress(area)} are in another order.`);
  }

  #records({ sheet, was, table }: Match, from: number, to: number): Records {
    const area = { ...was, top: was.top + from, bottom: Math.min(was.top + to, was.bottom) };
    return { key: `${this.known(sheet)}!${areaAddress(area)}`, table, from, to };
  }
}
