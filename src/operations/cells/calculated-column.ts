import { tokenize } from '../../formula/syntax/tokenize.js';
import { hasFilledCells } from '../../store/filled-cells.js';
import { tablesOf } from '../../store/tables/table.js';
import { overlaps } from '../../values/address.js';
import { FIRST_CELL, type AreaReference } from '../../formula/syntax/area-reference.js';
import { areaOfBlock, blockOfRange, type SheetBlock } from './blocks.js';

/**
 * The cells that a formula which is typed in one cell goes into. As in Excel, one that computes from its own record fills a
 * blank column of a table, or a new one beside it. A found table is only cells to Excel, so there it takes `[@name]`.
 */
export function calculatedColumn(text: string, cell: SheetBlock): SheetBlock | undefined {
  if (!text.startsWith('=')) return undefined;
  const { sheet } = cell;
  const { top: row, left } = areaOfBlock(cell);
  const table = tablesOf(sheet).find(
    ({ records }) => row >= records.top && row < records.bottom && left >= records.left && left <= records.right,
  );
  if (!table || sheet.remote) return undefined;
  const area = { ...table.records, left, right: left + 1 };
  if (hasFilledCells(sheet, area) || tablesOf(sheet).some((other) => other !== table && overlaps(other.area, area)))
    return undefined;
  const tokens = tokenize(text, { ...FIRST_CELL, row });
  const isOwnRow = ({ sheet: other, top, bottom }: AreaReference): boolean =>
    other === undefined && [top, bottom].every((end) => end?.isAbsolute === false && end.index === 0);
  const namesRecord = tokens.some(({ kind, text: written }) => kind === 'columns' && written.includes('@'));
  const readsRow = tokens.some((token) => token.kind === 'area' && isOwnRow(token.reference));
  return namesRecord || (readsRow && table.def.origin !== 'found') ? blockOfRange({ sheet, area }) : undefined;
}
