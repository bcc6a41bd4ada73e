// What moves the cells of one selected range, and no others.

import type { Screen } from '../../../../src/controller/view/screen.js';
import type { SortKey } from '../../../../src/query/view/view-types.js';
import { headerText } from '../../../../src/store/tables/range-table.js';
import { columnLetters, parseArea, type Area } from '../../../../src/values/address.js';
import { addressOfRange } from '../../input/formula-text.js';
import { addressed, columnLabel, currentRange } from '../../ranges.js';
import { headedBy } from '../../table-columns.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checkField, listField, selectField, type Choices } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import { choicesOf, type MenuItem } from '../widgets/menu-item.js';
import { selectInserted } from './select-inserted.js';

interface RangeKey {
  column: string;
  direction: SortKey['direction'];
}

/** The selection's address and stored area, if it is one rectangle of the sheet. */
export function selectedArea(screen: Screen): { range: string; area: Area } | undefined {
  const { ranges } = screen.selection;
  const range = ranges.length === 1 ? addressOfRange(screen, ranges[0]) : undefined;
  const area = range === undefined ? undefined : parseArea(range);
  return range !== undefined && area ? { range, area } : undefined;
}

function isWholeLines({ selection }: Screen): boolean {
  return selection.ranges.some(({ bottom, right }) => bottom === Infinity || right === Infinity);
}

/** Acts on the selected range, or says why its cells aren't one. */
function runOnRange({ screen, grid, strings }: PanelContext, act: (range: string) => unknown): unknown {
  const range = selectedArea(screen)?.range;
  return range === undefined ? grid.notify(strings.notOneRange) : act(range);
}

export function insertCellsItem(context: PanelContext): MenuItem | false {
  const { strings, screen } = context;
  const tool = 'grid_insert_cells';
  const item = (shift: 'down' | 'right'): MenuItem => ({
    label: strings.shifts[shift],
    run: () => runOnRange(context, (range) => selectInserted(context, {}, () => context.run(tool, { range, shift }))),
  });
  return (
    !isWholeLines(screen) && {
      label: strings.insertCells,
      icon: ICONS.add,
      tool,
      menu: () => [[item('down'), item('right')]],
    }
  );
}

export function deleteCellsItem(context: PanelContext): MenuItem | false {
  const { strings, screen } = context;
  const tool = 'grid_delete_cells';
  const item = (shift: 'up' | 'left'): MenuItem => ({
    label: strings.shifts[shift],
    run: () => runOnRange(context, (range) => context.run(tool, { range, shift })),
  });
  return (
    !isWholeLines(screen) && {
      label: strings.deleteCells,
      icon: ICONS.trash,
      tool,
      menu: () => [[item('up'), item('left')]],
    }
  );
}

function sortRangeForm({ strings, screen }: PanelContext, range: string, { top, left, right }: Area): Form {
  const sheet = addressed(screen);
  const shown = sheet.columns.slice(left, right);
  const slot = top < sheet.order.count ? sheet.order.slotAt(top) : undefined;
  const startsAtHeader = slot !== undefined && shown.some((column) => headedBy(screen, slot, column));
  const values: { hasHeader?: boolean } = { hasHeader: startsAtHeader };
  const choices = (): Choices<string> =>
    shown.map((column, i) => {
      const letters = columnLetters(left + i);
      const name = values.hasHeader && slot !== undefined ? headerText(column, slot, screen.locale) : '';
      return [letters, name ? `${letters}: ${name}` : letters];
    });
  const by: RangeKey[] = [{ column: columnLabel(screen, screen.selection.active.column), direction: 'asc' }];
  const next = (): RangeKey | undefined => {
    const free = choices().find(([letters]) => !by.some(({ column }) => column === letters));
    return free && { column: free[0], direction: 'asc' };
  };
  const row = (key: RangeKey): unknown => [
    selectField(strings.column, bind(key, 'column'), choices(), { isBare: true }),
    selectField(strings.sortDirection, bind(key, 'direction'), choicesOf(strings.sortDirections), { isBare: true }),
  ];
  return {
    title: strings.sortRangeAt(range),
    fields: () => [
      listField(strings, strings.columns, { items: by, row, addLabel: strings.addSortKey, next }),
      checkField(strings.firstRowIsHeader, bind(values, 'hasHeader')),
    ],
    call: () => ['grid_sort_range', { range, by, ...values }],
  };
}

export function sortRangeItem(context: PanelContext): MenuItem | false {
  const { strings, screen, grid } = context;
  const { top, bottom } = currentRange(screen.selection);
  const open = (): void => {
    const selected = selectedArea(screen);
    if (selected) context.openForm(sortRangeForm(context, selected.range, selected.area));
    else grid.notify(strings.notOneRange);
  };
  return bottom - top > 1 && { label: `${strings.sortRange}…`, icon: ICONS.sort, tool: 'grid_sort_range', run: open };
}
