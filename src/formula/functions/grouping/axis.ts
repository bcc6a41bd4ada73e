// The rows, or the columns, of a summary: its groups in order, with their totals.
import { foldCase } from '../../../values/compare.js';
import type { Scalar } from '../../../values/scalar.js';
import type { Grid } from '../../grid.js';
import { STEPS_PER_VALUE, spend } from '../../runtime.js';
import { compareForSort } from '../arrays/order.js';

const STEPS_PER_GROUP = 64;

/** The records that share their first few fields. The group of all records has no keys. */
export interface RecordGroup {
  readonly keys: readonly Scalar[];
  readonly records: number[];
  readonly parent?: RecordGroup;
  readonly children: Map<Scalar, RecordGroup>;
}

/** Groups records by each field in turn, ignoring case. */
export function groupsOf(fields: Grid | undefined, records: readonly number[]): RecordGroup {
  const all: RecordGroup = { keys: [], records: [...records], children: new Map() };
  spend(records.length * (fields?.width ?? 0) * STEPS_PER_VALUE);
  for (const record of records) {
    for (let level = 0, parent = all; fields && level < fields.width; level++) {
      const value = fields.get(record, level) ?? '';
      const key = typeof value === 'string' ? foldCase(value) : value;
      let group = parent.children.get(key);
      if (!group) {
        spend(STEPS_PER_GROUP + level);
        group = { keys: [...parent.keys, value], records: [], parent, children: new Map() };
        parent.children.set(key, group);
      }
      group.records.push(record);
      parent = group;
    }
  }
  return all;
}

/** How an axis is laid out. */
export interface AxisLayout {
  readonly levels: number;
  /** How many levels get totals, from the grand total down. Negative puts them first. */
  readonly totalDepth: number;
  /** The fields to sort by, counted from 1 and on into the results. Negative is descending. */
  readonly order: readonly number[];
  /** Sorts the innermost groups as one table, and not within their parents. */
  readonly isFlat?: boolean;
  readonly resultOf: (group: RecordGroup, index: number) => Scalar;
}

function sorted(groups: readonly RecordGroup[], { levels, order, isFlat, resultOf }: AxisLayout): RecordGroup[] {
  // The groups of one parent differ only in their last key.
  const keyColumns = isFlat ? Array.from({ length: levels }, (_, level) => level + 1) : [groups[0].keys.length];
  const columns = [...order, ...keyColumns];
  spend(groups.length * columns.length * Math.log2(groups.length + 1) * STEPS_PER_VALUE);
  const valueOf = (group: RecordGroup, at: number): Scalar =>
    at >= levels ? resultOf(group, at - levels) : group.keys[at] === '' ? null : (group.keys[at] ?? null);
  const entries = groups.map((group) => ({ group, by: columns.map((column) => valueOf(group, Math.abs(column) - 1)) }));
  entries.sort((a, b) =>
    columns.reduce((found, column, i) => found || compareForSort(a.by[i], b.by[i], Math.sign(column)), 0),
  );
  return entries.map(({ group }) => group);
}

function innermost(group: RecordGroup): RecordGroup[] {
  return group.children.size === 0 ? [group] : [...group.children.values()].flatMap(innermost);
}

/** The groups to show, totals among them, in order. */
export function linesOf(group: RecordGroup, arrangement: AxisLayout): RecordGroup[] {
  const { levels, totalDepth, isFlat } = arrangement;
  if (group.keys.length === levels) return [group];
  const inner = sorted(isFlat ? innermost(group) : [...group.children.values()], arrangement);
  const lines = inner.flatMap((child) => linesOf(child, arrangement));
  if (group.keys.length >= Math.abs(totalDepth)) return lines;
  return totalDepth < 0 ? [group, ...lines] : [...lines, group];
}

/** A line's label at one level. */
export function labelOf({ keys }: RecordGroup, level: number, { totalDepth }: AxisLayout): Scalar {
  if (keys.length > 0 || level > 0) return keys[level] ?? '';
  return Math.abs(totalDepth) > 1 ? 'Grand Total' : 'Total';
}
