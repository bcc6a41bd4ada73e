import type { ViewSpec } from '../../query/view-types.js';
import { checkSheetSize } from '../../store/apply.js';
import { slotRange } from '../../store/slots.js';
import { Sparse } from '../../store/sparse.js';
import { Vector } from '../../store/vector.js';
import type { CellStyle, Column, Sheet } from '../../store/workbook.js';
import { quote } from '../../values/names.js';
import { isDateType, type Scalar } from '../../values/scalar.js';
import { listOf, surroundingNotes } from '../notes.js';
import { readDate } from '../table/dates.js';
import { readNumber } from '../table/numbers.js';
import { plainForm } from '../table/spelling.js';
import { sheetOfTyped, type TypedColumn } from '../table/typed-columns.js';
import type { Note, ReadJob } from '../types.js';
import { pixelsOf } from './excel.js';
import type { FileSheet } from './open-package.js';
import type { PlacedSheet } from './place-formula.js';
import { ISO_FORMATS, type FileStyle } from './styles.js';

export interface WorkbookTraits {
  /** Its dates count from 1904, as in old Mac workbooks. */
  readonly is1904: boolean;
  /** Formulas may rest on the exact text of cells, so none is tidied or read as a date. */
  readonly hasFormulas: boolean;
}

interface GatheredColumn extends TypedColumn {
  readonly styles: readonly FileStyle[];
  /** The style that most of its values have. */
  readonly usual: FileStyle;
  /** The texts that were read as numbers or dates. */
  readonly typedAsText: readonly string[];
}

const DAYS_TO_1904 = 1462;
const NO_STYLE: FileStyle = {};
/** The share of a column's numbers that have to be shown as dates for it to be a column of dates. */
const DATE_SHARE = 0.95;

/** A date or a number that someone typed as text among real ones, if it can be read in only one way. */
function valueIn(text: string, isDate: boolean): number | undefined {
  const plain = plainForm(text);
  const [one, other] = isDate
    ? [readDate(plain, 'day-first'), readDate(plain, 'month-first')]
    : [readNumber(plain, '.'), readNumber(plain, ',')];
  return one && other && one.value !== other.value ? undefined : (one ?? other)?.value;
}

/** A cell's value, with a date counted from 1900. */
function valueAt(
  { columns, styles, hasIsoDates }: FileSheet,
  row: number,
  at: number,
  { is1904 }: WorkbookTraits,
): Scalar {
  const value = columns[at]?.values.get(row) ?? null;
  const isShifted =
    is1904 && !hasIsoDates && typeof value === 'number' && styles.get(columns[at]?.styles.get(row) as number)?.dateType;
  return isShifted ? value + DAYS_TO_1904 : value;
}

async function gather(
  { file, placement }: PlacedSheet,
  at: number,
  traits: WorkbookTraits,
  job: ReadJob,
): Promise<GatheredColumn> {
  const writer = Vector.EMPTY.write();
  const styles: FileStyle[] = [];
  const uses = new Map<FileStyle, number>();
  const textSlots: number[] = [];
  let [numbers, dates, hasTime] = [0, 0, false];
  for (const [slot, row] of placement.rows.kept.entries()) {
    const value = valueAt(file, row, at, traits);
    const style = (styles[slot] = file.styles.get(file.columns[at]?.styles.get(row) as number) ?? NO_STYLE);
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
  const mayRead = !traits.hasFormulas && usual.format !== '@';
  const typedAsText: string[] = [];
  for (const slot of mayRead && (isDates || numbers >= textSlots.length) ? textSlots : []) {
    const text = writer.get(slot) as string;
    const value = valueIn(text, Boolean(isDates));
    if (value === undefined) continue;
    writer.set(slot, value);
    typedAsText.push(text);
  }
  return {
    name: placement.header?.cells[at] ?? '',
    vector: writer.finish(),
    dateType: isDates ? (hasTime ? 'datetime' : 'date') : undefined,
    text: mayRead ? 'tidy' : 'keep',
    typedAsText,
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
  traits: WorkbookTraits,
  job: ReadJob,
): Promise<{ sheet: Sheet; view: Partial<ViewSpec>; notes: Note[] }> {
  const { file, placement } = placed;
  const rowCount = placement.rows.kept.length;
  checkSheetSize(rowCount, placement.columns.kept.length, placement.columns.kept.length);
  const gathered: GatheredColumn[] = [];
  for (const at of placement.columns.kept) gathered.push(await gather(placed, at, traits, job));
  const { sheet: plain, notes } = await sheetOfTyped(file.about.name, gathered, rowCount, job);
  const columns: Column[] = [];
  for (const [at, column] of plain.columns.entries()) {
    const digits = file.about.columns?.[placement.columns.kept[at]]?.width;
    columns.push({
      ...styled(column, gathered[at]),
      width: digits ? pixelsOf(digits) : undefined,
    });
    const { typedAsText } = gathered[at];
    if (typedAsText.length > 0) {
      const message = `Column ${quote(column.header)} had text that was read as a ${column.type}: ${listOf(typedAsText)}.`;
      notes.push({ kind: 'changed', columnId: column.id, message });
    }
    await job.pause();
  }
  const sheet = { ...plain, columns };
  return { sheet, view: viewOf(placed, sheet), notes: [...surroundingNotes(placement.surroundings), ...notes] };
}
