// Sets of cells, as lists of areas.

import { outside, overlaps, type Area } from '../values/address.js';

export function overlapsAny(areas: readonly Area[], others: readonly Area[]): boolean {
  return areas.some((area) => others.some((other) => overlaps(area, other)));
}

/** The cells of `areas` that are in none of `holes`. */
export function without(areas: readonly Area[], holes: readonly Area[]): Area[] {
  return holes.reduce<Area[]>((rest, hole) => rest.flatMap((area) => outside(area, hole)), [...areas]);
}

type Side = keyof Area;

function joinedAlong(areas: readonly Area[], [start, end]: [Side, Side], across: [Side, Side]): Area[] {
  const difference = (a: Area, b: Area, sides: readonly Side[]): number =>
    sides.map((side) => (a[side] === b[side] ? 0 : a[side] - b[side])).find(Boolean) ?? 0;
  const joined: Area[] = [];
  for (const area of areas.toSorted((a, b) => difference(a, b, [...across, start]))) {
    const last = joined.at(-1);
    if (last && difference(last, area, across) === 0 && last[end] >= area[start])
      last[end] = Math.max(last[end], area[end]);
    else joined.push({ top: area.top, left: area.left, bottom: area.bottom, right: area.right });
  }
  return joined;
}

/** The same cells with neighbouring areas made one, from the top left on. */
export function joined(areas: readonly Area[]): Area[] {
  const [rows, columns]: [Side, Side][] = [
    ['top', 'bottom'],
    ['left', 'right'],
  ];
  const wide = joinedAlong(joinedAlong(areas, rows, columns), columns, rows);
  return joinedAlong(wide, rows, columns).sort((a, b) => a.top - b.top || a.left - b.left);
}

/** Each run of neighbouring positions, end left out. They may come in any order. */
export function runsOfPositions(positions: ArrayLike<number>): [start: number, end: number][] {
  const runs: [number, number][] = [];
  for (const position of Uint32Array.from(positions).sort()) {
    const last = runs.at(-1);
    if (last && last[1] >= position) last[1] = position + 1;
    else runs.push([position, position + 1]);
  }
  return runs;
}

/** The cells where some rows cross some columns. */
export function crossings(rows: readonly [number, number][], columns: readonly [number, number][]): Area[] {
  return rows.flatMap(([top, bottom]) => columns.map(([left, right]) => ({ top, left, bottom, right })));
}
