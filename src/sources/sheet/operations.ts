import type * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { StillLoading } from '../../base/loading.js';
import { listValues } from '../../operations/analysis/list-values.js';
import { pivot } from '../../operations/analysis/pivot.js';
import { profile } from '../../operations/analysis/profile.js';
import { query } from '../../operations/analysis/query.js';
import { clearRange, enterText } from '../../operations/cells/enter.js';
import { fillRange } from '../../operations/cells/fill.js';
import { pasteRange } from '../../operations/clipboard/paste.js';
import { setCell, setCells, writeCells } from '../../operations/cells/write-cells.js';
import { replaceText } from '../../operations/clean-up/clean-up.js';
import type { Context, Operation, WriteContext } from '../../operations/define.js';
import { batch, redo, undo } from '../../operations/history.js';
import { ROWS_FOR_AN_AGENT, getCell, getData, queryRows } from '../../operations/rows/reads.js';
import { addRow, addRows, deleteRow, deleteRows } from '../../operations/rows/rows.js';
import type { Target } from '../../operations/rows/target-rows.js';
import { updateRow, updateRows } from '../../operations/rows/update-rows.js';
import { describe, getSchema, getWorkbook } from '../../operations/sheets/schema.js';
import { exportFile } from '../../operations/sheets/export.js';
import { activateSheet, deleteSheet } from '../../operations/sheets/sheets.js';
import { applyView, deleteView, listViews, saveView } from '../../operations/view/saved-views.js';
import { getSelection, select } from '../../operations/view/select.js';
import { clearSort, setFilter, setSort, setView } from '../../operations/view/view.js';
import { addChart, moveDrawing, updateChart } from '../../operations/visuals/charts.js';
import { listVisuals, removeVisual } from '../../operations/visuals/visuals.js';
import type { RowId } from '../../store/rows/row-ids.js';
import { isDefined } from '../../store/tables/range-table.js';
import { checkRowFormula } from './row-formula.js';
import { listTableValues, profileTable, queryTable } from './summaries.js';
import type { TableLink } from './table-link.js';
import { loadMissing, loadTarget } from './targets.js';
import type { RowAdder } from './write/add-rows.js';

/** Operations that need no remote version, since they reach rows only through the view or `RemoteTable`. */
const UNCHANGED = [
  ...[describe, getSchema, getWorkbook, activateSheet, deleteSheet, pivot],
  ...[addChart, updateChart, moveDrawing, listVisuals, removeVisual],
  ...[setView, setSort, clearSort, setFilter, saveView, applyView, deleteView, listViews],
];

interface Local<Schema extends v.GenericSchema> {
  readonly input: Schema;
  run(input: v.InferOutput<Schema>, context: WriteContext, prepared: undefined): unknown;
}

/** How an operation works on the table: what it asks the database, and what it then does. */
interface Remote<Input, Prepared> {
  prepare?(input: Input, context: Context): Promise<Prepared>;
  run(input: Input, context: WriteContext, prepared: Prepared): unknown;
}

/** Hides the table from an operation on another sheet, such as a pivot, which would take the fetched rows for all. */
function withoutTable(link: TableLink, context: WriteContext): WriteContext {
  link.waitForPivots();
  const { workbook } = context;
  return context.withWorkbook({ ...workbook, sheets: workbook.sheets.filter(({ remote }) => !remote) });
}

function refuseAddress(address: unknown): void {
  if (address !== undefined)
    fail('unsupported', "A database's rows have no A1 addresses. Name rows by id or by a condition.");
}

/** Has an operation refuse a range as its `table`, which would stand for whichever rows have been fetched. */
function withoutRanges(operation: Operation): Operation {
  if (!operation.takesTable) return operation;
  const run = (input: object, context: WriteContext, prepared: unknown): unknown => {
    if (context.sheet.remote && !isDefined(context.table)) refuseAddress(context.table.name);
    return operation.run(input, context, prepared);
  };
  return { ...operation, run } as Operation;
}

/** The operations that work on a table in a database, with the names and inputs of the local ones. */
export function tableOperations(link: TableLink, isWritable: boolean, adder: RowAdder | undefined): Operation[] {
  const isTable = ({ sheet }: Context): boolean => sheet.remote === link;

  function onTable<Schema extends v.GenericSchema, Prepared>(
    local: Local<Schema>,
    { prepare, run }: Remote<v.InferOutput<Schema>, Prepared>,
  ): Operation {
    type Input = v.InferOutput<Schema>;
    const swapped: Remote<Input, Prepared | undefined> = {
      prepare: prepare && (async (input, context) => (isTable(context) ? prepare(input, context) : undefined)),
      run: (input, context, prepared) =>
        isTable(context)
          ? run(input, context, prepared as Prepared)
          : local.run(input, withoutTable(link, context), undefined),
    };
    return { ...local, ...swapped } as unknown as Operation;
  }

  /** The database gives the whole answer. */
  const answered = <Schema extends v.GenericSchema>(
    local: Local<Schema>,
    answer: (link: TableLink, context: Context, input: v.InferOutput<Schema>) => Promise<unknown>,
  ): Operation =>
    onTable(local, {
      prepare: (input, context) => answer(link, context, input),
      run: (_input, _context, result) => result,
    });

  /** The local operation, once the rows that it names are here. */
  const byIds = <Schema extends v.GenericSchema>(
    local: Local<Schema>,
    idsOf: (input: v.InferOutput<Schema>) => RowId[],
  ): Operation =>
    onTable(local, {
      prepare: (input, context) => loadMissing(link, context, idsOf(input)),
      run: (input, context) => local.run(input, context, undefined),
    });

  /** The local operation, on the rows that the database finds for its target. */
  const byTarget = <Schema extends v.GenericSchema<object, Target>>(
    local: Local<Schema>,
    check?: (input: v.InferOutput<Schema>) => void,
  ): Operation =>
    onTable(local, {
      prepare: (input, context) => (check?.(input), loadTarget(link, context, input)),
      run: (input, context, { rowIds }) =>
        local.run({ ...input, rowIds, where: undefined, scope: undefined }, context, undefined),
    });

  /** The local operation on the selection, which loads its own rows. */
  const bySelection = <Schema extends v.GenericSchema<object, { range?: string }>>(local: Local<Schema>): Operation =>
    onTable(local, { run: (input, context) => (refuseAddress(input.range), local.run(input, context, undefined)) });

  async function loadPage(
    context: Context,
    target: Target,
    from = 0,
    to = Infinity,
  ): Promise<{ rowIds: RowId[]; total: number; truncated?: true }> {
    const end = context.byAgent ? Math.min(to, from + ROWS_FOR_AN_AGENT) : to;
    const page = await loadTarget(link, context, target, from, end);
    return end < Math.min(to, page.total) ? { ...page, truncated: true } : page;
  }

  const reads = [
    answered(query, queryTable),
    answered(profile, profileTable),
    answered(listValues, listTableValues),
    onTable(getData, {
      prepare: (input, context) => loadPage(context, input, input.range?.fromRow, input.range?.toRow),
      run: ({ columnIds }, context, { rowIds, ...counts }) => ({
        ...getData.run({ columnIds, rowIds }, context, undefined),
        ...counts,
      }),
    }),
    onTable(queryRows, {
      prepare: (input, context) => loadPage(context, input),
      run: (_, context, page) => ({ ...getData.run({ rowIds: page.rowIds }, context, undefined), ...page }),
    }),
    onTable(getCell, {
      prepare: ({ rowId }, context) => loadTarget(link, context, { rowIds: [rowId] }),
      run: (input, context) => getCell.run(input, context, undefined),
    }),
    onTable(getSelection, {
      run(input, context) {
        const selection = getSelection.run(input, context, undefined);
        return selection && { ...selection, ranges: [] };
      },
    }),
    onTable(select, {
      prepare({ range, rowId, rowIds, where }, context) {
        refuseAddress(range);
        return loadTarget(link, context, { rowIds: rowId === undefined ? rowIds : [rowId], where });
      },
      run: ({ columnId }, context, { rowIds }) => select.run({ columnId, rowIds }, context, undefined),
    }),
  ];

  const writes = [
    byIds(setCell, ({ rowId }) => [rowId]),
    byIds(updateRow, ({ rowId }) => [rowId]),
    byIds(setCells, ({ patches }) => patches.map(({ rowId }) => rowId)),
    {
      ...byIds(writeCells, ({ cells }) => cells.flatMap(({ cell, rowId }) => (refuseAddress(cell), rowId ?? []))),
      description: 'Write a few cells, each by rowId+columnId, with a value or clear.',
      guide: 'To change many rows, use grid_update_rows.',
    },
    byTarget(updateRows, ({ set }) => set.forEach(({ formula }) => formula === undefined || checkRowFormula(formula))),
    byTarget(replaceText),
    bySelection(enterText),
    bySelection(clearRange),
    bySelection(fillRange),
    onTable(pasteRange, {
      run(input, context) {
        // The grid's own copy is addressed by row position, which loading would change, so a paste of it can't be retried.
        refuseAddress(
          input.range ?? (context.source.kind === 'user' && typeof input.from === 'object' ? undefined : input.from),
        );
        try {
          return pasteRange.run(input, context, undefined);
        } catch (thrown) {
          if (input.from && thrown instanceof StillLoading)
            fail('conflict', 'The selected rows are still loading. Paste again.');
          throw thrown;
        }
      },
    }),
  ];

  const rowWrites = adder && [
    {
      ...onTable(addRows, {
        prepare: ({ rows, at }, context) => adder.reserve(context, rows, at),
        run: ({ rows }, context, ids) => ({ rowIds: adder.add(context, rows, ids) }),
      }),
      description: 'Add rows, each as {column: value}. The database fills in keys and defaults that are left out.',
      guide: 'A row may also be an array in column order. Rows take their places by their keys, so leave at out.',
    },
    onTable(addRow, {
      prepare: ({ values, opts: { at, id } }, context) =>
        adder.reserve(context, [id === undefined ? values : { ...values, id }], at),
      run: ({ values }, context, ids) => ({ rowId: adder.add(context, [values], ids)[0] }),
    }),
    byIds(deleteRow, ({ rowId }) => [rowId]),
    {
      ...onTable(deleteRows, {
        async prepare({ duplicatesBy, where, rowIds, scope }, context) {
          if (duplicatesBy)
            fail('unsupported', "Duplicates can't be found in a database's table. Give where or rowIds.");
          // Rows that the caller has picked stay as it saw them, so that a change by someone else is a conflict.
          if (where === undefined && (scope === 'selection' || scope === undefined))
            return void (await loadMissing(link, context, rowIds ?? []));
          return (await loadTarget(link, context, { where, rowIds, scope })).rowIds;
        },
        run: (input, context, rowIds) => deleteRows.run(rowIds ? { rowIds } : input, context, undefined),
      }),
      description: 'Delete the rows that match where or rowIds.',
      guide: undefined,
    },
  ];

  return [
    ...[...UNCHANGED, undo, redo, ...reads],
    ...(link.source.scan ? [exportFile] : []),
    ...(isWritable ? writes : []),
    ...(rowWrites ?? []),
    ...(isWritable || adder ? [batch] : []),
  ].map(withoutRanges);
}
