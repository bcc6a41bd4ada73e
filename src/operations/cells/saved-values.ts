import { savedCellsOf, type SavedState } from '../../formula/saved-values.js';
import { crossings, runsOfPositions } from '../../rules/areas.js';
import type { Slots } from '../../store/rows/slots.js';
import type { Sheet, SheetColumn, Workbook } from '../../store/workbook.js';
import { writeSheetName } from '../../formula/syntax/area-reference.js';
import { areaAddress } from '../../values/address.js';

/** The cells of an answer that aren't computed here, as A1 ranges. */
export interface SavedValues {
  /** They show the value that their file had, since they need another file or an unknown function. */
  readonly saved?: readonly string[];
  /** Such cells whose inputs have changed since, and what is computed from them. */
  readonly outdated?: readonly string[];
  readonly note: string;
}

/** What an answer has if any of its cells aren't computed here. */
export interface WithSavedValues {
  readonly savedValues?: SavedValues;
}

const RANGES_LISTED = 20;
const NOTES: Record<SavedState, string> = {
  saved: 'Saved cells show the value from their file, since their formulas need another file or an unknown function.',
  outdated:
    "Outdated cells may be wrong: they rest on a formula that can't be computed here, and its inputs have changed.",
};

function rangesOf(rows: Uint32Array, left: number): string[] {
  return crossings(runsOfPositions(rows), [[left, left + 1]]).map(areaAddress);
}

function described(rangesIn: (state: SavedState) => string[]): WithSavedValues {
  const lists = (['saved', 'outdated'] as const)
    .map((state) => [state, rangesIn(state)] as const)
    .filter(([, { length }]) => length > 0);
  if (lists.length === 0) return {};
  const cut = (ranges: string[]): string[] =>
    ranges.length > RANGES_LISTED
      ? [...ranges.slice(0, RANGES_LISTED), `and ${ranges.length - RANGES_LISTED} more`]
      : ranges;
  const note = lists.map(([state]) => NOTES[state]).join(' ');
  return { savedValues: { ...Object.fromEntries(lists.map(([state, ranges]) => [state, cut(ranges)])), note } };
}

/** Which of some cells of a sheet aren't computed here. */
export function savedValuesIn(
  workbook: Workbook,
  sheet: Sheet,
  columns: readonly SheetColumn[],
  slots: Slots,
): WithSavedValues {
  const inSheet = savedCellsOf(workbook).get(sheet.id);
  if (!inSheet) return {};
  const keys = new Set(columns.map(({ key }) => key));
  return described((state) =>
    sheet.columns.flatMap(({ key }, index) => {
      const cells = keys.has(key) ? inSheet.get(key)?.[state] : undefined;
      return cells ? rangesOf(sheet.order.rowsOf(slots.filter((slot) => cells.has(slot))), index) : [];
    }),
  );
}

/** The cells, of any sheet, that a change has made outdated. */
export function newlyOutdated(before: Workbook, after: Workbook): WithSavedValues {
  const now = savedCellsOf(after);
  if (now.size === 0) return {};
  const rangesIn = ({ id, name, columns, order }: Sheet): string[] =>
    columns.flatMap(({ key }, index) => {
      const [was, is] = [savedCellsOf(before), now].map((cells) => cells.get(id)?.get(key)?.outdated);
      const rows = is && order.rowsOf(is.toSlots().filter((slot) => !was?.has(slot)));
      return rows ? rangesOf(rows, index).map((range) => `${writeSheetName(name)}!${range}`) : [];
    });
  return described((state) => (state === 'outdated' ? after.sheets.flatMap(rangesIn) : []));
}
