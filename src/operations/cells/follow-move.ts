import { areaAt, coordinateOf, positionOf, writeArea } from '../../formula/syntax/area-reference.js';
import type { Anchor, AreaReference, Coordinate } from '../../formula/syntax/area-reference.js';
import { rewriteTokens, tokenize, type Token } from '../../formula/syntax/tokenize.js';
import type { Edit } from '../../store/edit.js';
import { findSheet } from '../../store/lookup.js';
import { SlotList } from '../../store/rows/slots.js';
import type { CellFormula, Sheet } from '../../store/workbook.js';
import type { TargetArea } from './targets.js';

type Side = TargetArea & { readonly sheetId: string };

/** Where each row and each column of the moved cells went, in stored positions. */
interface Move {
  readonly from: Sheet;
  readonly to: Sheet;
  readonly rows: ReadonlyMap<number, number>;
  readonly columns: ReadonlyMap<number, number>;
}

/** How far the positions `start` to `end` moved, if they all moved, and together. */
function distanceMoved(moves: ReadonlyMap<number, number>, start: number, end: number): number | undefined {
  const distance = (moves.get(start) ?? NaN) - start;
  for (let at = start; at < end; at++) if (moves.get(at) !== at + distance) return undefined;
  return distance;
}

/** The reference after the move, if all of its cells moved. `home` is the sheet of its formula. */
function moved(reference: AreaReference, home: Sheet, anchor: Anchor, move: Move): AreaReference | undefined {
  const isOnSource = reference.sheet === undefined ? home.id === move.from.id : findSheet([move.from], reference.sheet);
  const area = isOnSource && areaAt(reference, anchor);
  const across = area ? distanceMoved(move.columns, area.left, area.right) : undefined;
  const down = area && across !== undefined ? distanceMoved(move.rows, area.top, area.bottom) : undefined;
  if (across === undefined || down === undefined) return undefined;
  const shifted = (coordinate: Coordinate | undefined, by: number, origin: number): Coordinate | undefined =>
    coordinate && coordinateOf(positionOf(coordinate, origin) + by, coordinate.isAbsolute, origin);
  return {
    sheet: move.to.id === move.from.id ? reference.sheet : move.to.name,
    top: shifted(reference.top, down, anchor.row),
    bottom: shifted(reference.bottom, down, anchor.row),
    left: shifted(reference.left, across, anchor.column),
    right: shifted(reference.right, across, anchor.column),
    isCell: reference.isCell,
  };
}

function moveBetween(edit: Edit, source: Side, target: Side): Move {
  const [from, to] = [edit.sheet(source.sheetId), edit.sheet(target.sheetId)];
  const indexIn = (sheet: Sheet, id: string): number => sheet.columns.findIndex((column) => column.id === id);
  return {
    from,
    to,
    rows: new Map(Array.from(source.slots, (slot, i) => [from.order.rowOf(slot), to.order.rowOf(target.slots[i])])),
    columns: new Map(source.columns.map(({ id }, i) => [indexIn(from, id), indexIn(to, target.columns[i].id)])),
  };
}

/** Makes the cells' formulas that pointed at moved cells point at their new place, as Excel's cut and paste does. */
export function followMove(edit: Edit, source: Side, target: Side): void {
  const move = moveBetween(edit, source, target);
  const tokensOf = new Map<string, Token[]>();
  const rewritten = (formula: CellFormula, home: Sheet, anchor: Anchor): string | undefined => {
    const tokens = tokensOf.get(formula.template) ?? tokenize(formula.template);
    tokensOf.set(formula.template, tokens);
    const follow = (token: Token): string | undefined => {
      const reference = token.kind === 'area' && moved(token.reference, home, anchor, move);
      return reference ? writeArea(reference) : undefined;
    };
    return tokens.some(follow) ? rewriteTokens(tokens, follow) : undefined;
  };
  for (const sheet of edit.workbook.sheets) {
    sheet.columns.forEach(({ id: columnId, formulas: held }, column) => {
      const [slots, formulas] = [new SlotList(), new Array<CellFormula>()];
      held.forEach((formula, slot) => {
        const row = sheet.order.rowOf(slot);
        const template = row < 0 || formula.saved ? undefined : rewritten(formula, sheet, { row, column });
        if (template === undefined) return;
        const previous = formulas.at(-1);
        slots.push(slot);
        formulas.push(
          previous?.template === template && previous.byAgent === formula.byAgent ? previous : { ...formula, template },
        );
      });
      if (formulas.length > 0)
        edit.apply({ kind: 'formulas', sheetId: sheet.id, columnId, slots: slots.finish(), formulas });
    });
  }
}
