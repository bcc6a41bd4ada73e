import type { ViewSpec } from '../../query/view/view-types.js';
import { checkSheetSize } from '../../store/patches/apply.js';
import { slotRange } from '../../store/rows/slots.js';
import type { Column } from '../../store/tables/table.js';
import { Sparse } from '../../store/vectors/sparse.js';
import { Vector } from '../../store/vectors/vector.js';
import type { CellStyle, Sheet } from '../../store/workbook.js';
import { isDateType } from '../../values/scalar.js';
import { surroundingNotes } from '../notes.js';
import { keptTotalNotes } from '../table/totals.js';
import { sheetOfTyped, type TypedColumn } from '../table/typed-columns.js';
import type { Note, ReadJob } from '../types.js';
import { pixelsOf } from './excel.js';
import { NO_STYLE, fileStyleAt, valueAt } from './file-sheet.js';
import type { PlacedSheet } from './place-formula.js';
import { readStrayText } from './stray-text.js';
import { ISO_FORMATS, type FileStyle } from './styles.js';

interface GatheredColumn extends TypedColumn {
  readonly styles: readonly FileStyle[];
  /** The style that most of its values have. */
  readonly usual: FileStyle;
  readonly notes: readonly Note[];
}

/** The share of a column's numbers that have to be shown as dates for it to be a column of dates. */
const DATE_SHARE = 0.95;

async function gather(
  { file, placement }: PlacedSheet,
  at: number,
  hasFormulas: boolean,
  job: ReadJob,
): Promise<GatheredColumn> {
  const writer = Vector.EMPTY.write();
  const styles: FileStyle[] = [];
  const uses = new Map<FileStyle, number>();
  const textSlots: number[] = [];
  let [numbers, dates, hasTime] = [0, 0, false];
  for (const [slot, row] of placement.rows.kept.entries()) {
    const value = valueAt(file, row, at);
    const style = (styles[slot] = fileStyleAt(file, row, at));
    if (slot % 8192 === 0) await job.pause();
    if (value !== null || file.columns[at]?.formulas.has(row)) uses.set(style, (uses.get(style) ?? 0) + 1);
    if (value === null) continue;
    writer.set(slot, value);
    if (typeof value === 'string') textSlots.push(slot);
    if (typeof value !== 'number') continue;
    numbers++;
    if (style.dateType) dates++;
    hasTime ||= style.dateType === 'datetime' || !Number.isInteger(value);
  }
  const usual = [...uses].reduce((most, use) => (use[1] > most[1] ? use : most), [styles[0] ?? NO_STYLE, 0])[0];
  const isDates =
    numbers > 0 ? dates >= numbers * DATE_SHARE && (dates >= textSlots.length || usual.dateType) : usual.dateType;
  const name = placement.header?.cells[at] ?? '';
  // Formulas may rest on the exact text of cells, so beside them none is tidied or read as a date.
  const mayRead = !hasFormulas && usual.format !== '@';
  const notes =
    mayRead && (isDates || numbers > 0)
      ? await readStrayText({ header: name, writer, textSlots, typed: numbers, isDates: Boolean(isDates) }, job)
      : [];
  return {
    name,
    vector: writer.finish(),
    dateType: isDates ? (hasTime ? 'datetime' : 'date') : undefined,
    text: mayRead ? 'tidy' : 'keep',
    notes,
    styles,
    usual,
  };
}

/** What all cells share goes to the column, so that a million alike cost nothing. */
function styled(column: Column, { styles, usual }: GatheredColumn): Column {
  const formatOf = ({ format, dateType }: FileStyle): string | undefined =>
    format === '@' ? undefined : (format ?? (dateType && !isDateType(column.type) ? ISO_FORMATS[dateType] : undefined));
  const format = formatOf(usual);
  const distinct = [...new Set(styles)];
  const isUniform = distinct.every(({ look }) => JSON.stringify(look) === JSON.stringify(usual.look));
  const own = new Map<FileStyle, CellStyle | undefined>();
  for (const style of distinct) {
    const cell = {
      ...(isUniform ? {} : style.look),
      ...(formatOf(style) === format ? {} : { numberFormat: formatOf(style) ?? 'General' }),
    };
    own.set(style, Object.keys(cell).length > 0 ? cell : undefined);
  }
  // A blank cell with no style of its own takes the column's format, as a value typed there should.
  const cellStyles = styles.map((style, slot) =>
    style === NO_STYLE && column.input.get(slot) === null ? undefined : own.get(style),
  );
  return {
    ...column,
    format: format ?? column.format,
    style: isUniform ? usual.look : undefined,
    styles: (Sparse.EMPTY as Sparse<CellStyle>).with(slotRange(0, styles.length), cellStyles),
  };
}

function viewOf({ file: { about }, placement }: PlacedSheet, { columns, rowIds }: Sheet): Partial<ViewSpec> {
  const ids = columns.map(({ id }) => id);
  const frozenRows = Math.min(placement.rows.from(about.freezePane?.rows ?? 0), placement.rows.kept.length);
  return {
    hidden: ids.filter((_, at) => about.columns?.[placement.columns.kept[at]]?.hidden),
    pinnedColumns: { start: ids.slice(0, placement.columns.from(about.freezePane?.columns ?? 0)), end: [] },
    pinnedRows: Array.from({ length: frozenRows }, (_, slot) => rowIds.idOf(slot)),
  };
}

/** A worksheet's values and looks. Cells with formulas hold the values that were saved with them. */
export async function readSheet(
  placed: PlacedSheet,
  hasFormulas: boolean,
  job: ReadJob,
): Promise<{ sheet: Sheet; view: Partial<ViewSpec>; notes: Note[] }> {
  const { file, placement } = placed;
  const rowCount = placement.rows.kept.length;
  checkSheetSize(rowCount, placement.columns.kept.length, placement.columns.kept.length);
  const gathered: GatheredColumn[] = [];
  for (const at of placement.columns.kept) gathered.push(await gather(placed, at, hasFormulas, job));
  const { sheet: plain, notes } = await sheetOfTyped(file.about.name, gathered, rowCount, job);
  const columns: Column[] = [];
  for (const [at, column] of plain.columns.entries()) {
    const digits = file.about.columns?.[placement.columns.kept[at]]?.width;
    columns.push({
      ...styled(column, gathered[at]),
      width: digits ? pixelsOf(digits) : undefined,
    });
    notes.push(...gathered[at].notes.map((note) => ({ ...note, columnId: column.id })));
    await job.pause();
  }
  if (!job.options.keepFooter) notes.push(...keptTotalNotes(columns));
  const sheet = { ...plain, columns };
  return { sheet, view: viewOf(placed, sheet), notes: [...surroundingNotes(placement.surroundings), ...notes] };
}
