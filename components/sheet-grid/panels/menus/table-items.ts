// Making, changing, moving and unmaking tables.

import type { TableReport } from '../../../../src/operations/tables/table-changes.js';
import { tableIn } from '../../../../src/store/tables/range-table.js';
import { areaAddress, cellAddress } from '../../../../src/values/address.js';
import { addressed, currentRange, isOneCell } from '../../ranges.js';
import { tableStyleItem } from '../formats/layout-items.js';
import type { PanelContext } from '../panel-context.js';
import { bind, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import type { Menu, MenuItem } from '../widgets/menu-item.js';
import { selectedArea } from './range-items.js';

const reportPlace =
  ({ strings }: PanelContext) =>
  ({ table, range }: TableReport): string =>
    strings.tableIsAt(table, range);

function makeTableForm(context: PanelContext): Form<TableReport> {
  const { strings, screen } = context;
  const isOne = isOneCell(currentRange(screen.selection));
  const values = { range: (isOne ? undefined : selectedArea(screen)?.range) ?? '', name: '' };
  return {
    title: strings.makeTable,
    submit: strings.create,
    hasPreview: true,
    fields: () => [
      textField(strings.tableRange, bind(values, 'range'), {
        placeholder: strings.cellsAround,
        hint: strings.tableRangeHint,
      }),
      textField(strings.name, bind(values, 'name')),
    ],
    call: () => ['grid_make_table', { range: values.range.trim() || undefined, name: values.name.trim() || undefined }],
    report: reportPlace(context),
  };
}

function changeTableForm(context: PanelContext): Form<TableReport> {
  const { strings, screen } = context;
  const { def, area } = tableIn(addressed(screen), context.table);
  const present = { name: def.name ?? '', range: areaAddress(area) };
  const values = { ...present };
  const changed = (field: keyof typeof values): string | undefined =>
    values[field].trim() === present[field] ? undefined : values[field].trim();
  return {
    title: strings.changeTable,
    submit: strings.save,
    fields: () => [
      textField(strings.name, bind(values, 'name'), {
        isRequired: def.name !== undefined,
        placeholder: context.table.name,
      }),
      textField(strings.tableRange, bind(values, 'range'), { isRequired: true, hint: strings.tableRangeHint }),
    ],
    call() {
      const [name, range] = [changed('name'), changed('range')];
      // A call has to give something, and the present range changes nothing.
      return ['grid_update_table', { name, range: range ?? (name === undefined ? present.range : undefined) }];
    },
  };
}

function moveTableForm(context: PanelContext): Form<TableReport> {
  const { strings, screen } = context;
  const { top, left } = tableIn(addressed(screen), context.table).area;
  const values = { to: cellAddress(top, left) };
  return {
    title: strings.moveTable,
    fields: () => textField(strings.moveTableTo, bind(values, 'to'), { isRequired: true, hint: strings.moveTableHint }),
    call: () => ['grid_move_table', { to: values.to.trim() }],
    report: reportPlace(context),
  };
}

/** Makes the active cell's row the header, where that is one of the table's records or lies above it. */
function headerRowItem(context: PanelContext): MenuItem | false {
  const { strings, screen, table, activeCell } = context;
  const row = activeCell && table.id in activeCell.column.fields ? screen.storedRowOf(activeCell.slot) : -1;
  const { area, records } = tableIn(addressed(screen), table);
  const tool = 'grid_update_table';
  const run = (): unknown => context.run(tool, { headerRow: row + 1 });
  return row >= 0 && row !== area.top && row < records.bottom && { label: strings.useAsHeader(row + 1), tool, run };
}

function changeItems(context: PanelContext): Menu {
  const { strings, table } = context;
  const hasTotals = table.def.hasTotals === true;
  const tool = 'grid_update_table';
  return [
    [
      {
        label: `${strings.changeTable}…`,
        icon: ICONS.edit,
        tool,
        run: () => context.openForm(changeTableForm(context)),
      },
      headerRowItem(context),
      tableStyleItem(context),
      {
        label: strings.tableTotals,
        tool,
        isChecked: hasTotals,
        run: () => context.run(tool, { hasTotals: !hasTotals }),
      },
      { label: `${strings.moveTable}…`, tool: 'grid_move_table', run: () => context.openForm(moveTableForm(context)) },
    ],
    [
      {
        label: strings.unmakeTable,
        icon: ICONS.erase,
        tool: 'grid_unmake_table',
        run: () => context.run('grid_unmake_table'),
      },
    ],
  ];
}

/** All that can be done to the table as a whole, as one item with a menu. */
export function tableMenuItem(given: PanelContext): MenuItem {
  const { strings, screen, table } = given;
  const context = given.on(table);
  const isCommitted = addressed(screen).tables.some(({ id }) => id === table.id);
  const make: MenuItem | false = screen.activeTable?.def.origin !== 'declared' && {
    label: `${strings.makeTable}…`,
    icon: ICONS.add,
    tool: 'grid_make_table',
    run: () => context.openForm(makeTableForm(context)),
  };
  return {
    label: strings.table,
    icon: ICONS.table,
    detail: isCommitted ? table.name : undefined,
    menu: () => (context.isInDatabase() ? [] : [[make], ...(isCommitted ? changeItems(context) : [])]),
  };
}
