// The rows or the columns of a file's pivot table, as Excel lists them.

import type { PivotDefinition, PivotField } from '../../store/looks/file-pivot.js';
import type { Group, Item } from './groups.js';

/** A line's place in one field: an item, or the position of one of the pivot's values. */
export type Step = Item | number;

export interface Line {
  /** The types are those of a file, where `default` is a subtotal. */
  readonly type: 'data' | 'default' | 'grand' | 'blank';
  readonly path: readonly Step[];
  /** How many of its steps are those of the line before. */
  readonly repeated: number;
  /** The rows that it sums up. A heading without a subtotal has none. */
  readonly group?: Group;
  /** Which of the values it shows, if the axis tells them apart. */
  readonly value?: number;
}

export interface AxisPlan {
  readonly fields: PivotDefinition['rows'];
  readonly valueCount: number;
  readonly hasTotal: boolean;
  /** A group's children in the order in which they are shown. */
  readonly childrenOf: (group: Group, field: PivotField) => readonly Group[];
}

export function linesOf(root: Group, { fields, valueCount, hasTotal, childrenOf }: AxisPlan): Line[] {
  const lines: Line[] = [];
  const valuesAt = fields.indexOf(null);
  const everyValue = Array.from({ length: valueCount }, (_, value) => value);
  const add = (type: Line['type'], path: readonly Step[], group?: Group, value?: number): void => {
    const before = lines.at(-1)?.path ?? [];
    const same = path.findIndex((step, level) => step !== before[level] || level === path.length - 1);
    lines.push({ type, path, repeated: Math.max(0, same), group, value });
  };
  const addTotals = (type: Line['type'], path: readonly Step[], group: Group, value?: number): void => {
    for (const each of valuesAt >= path.length ? everyValue : [value]) add(type, path, group, each);
  };

  function addGroup(field: PivotField, path: readonly Step[], group: Group, value?: number): void {
    const isInnermost = fields.slice(path.length).every((inner) => inner === null);
    const areValuesBelow = valuesAt >= path.length;
    if (!areValuesBelow && (isInnermost || group.item?.isCollapsed)) return add('data', path, group, value);
    const subtotal = isInnermost ? undefined : field.subtotal;
    const isOnTop = field.isOutline && subtotal === 'top' && !areValuesBelow;
    if (field.isOutline) add('data', path, isOnTop ? group : undefined, value);
    addBelow(path, group, value);
    if (subtotal && !isOnTop) addTotals('default', path, group, value);
  }

  function addBelow(path: readonly Step[], parent: Group, value?: number): void {
    if (path.length === fields.length) return add('data', path, parent, value);
    const field = fields[path.length];
    if (field === null) {
      for (const each of everyValue) {
        if (fields[path.length + 1]?.isOutline) add('data', [...path, each], undefined, each);
        addBelow([...path, each], parent, each);
      }
      return;
    }
    for (const group of childrenOf(parent, field)) {
      const own = [...path, group.item as Item];
      addGroup(field, own, group, value);
      if (field.hasBlankLines && own.length < fields.length) add('blank', own);
    }
  }

  addBelow([], root);
  if (hasTotal && fields.some((field) => field !== null)) addTotals('grand', [], root);
  return lines;
}
