import { fail, toOpError } from '../../base/failure.js';
import { checkLimit } from '../../base/limits.js';
import { groupCells, intersect } from '../../query/group/grouping.js';
import { findColumn, requireColumn } from '../../store/lookup.js';
import type { RowIds } from '../../store/rows/row-ids.js';
import { filterSlots, indexesWhere, pickSlots, type Slots } from '../../store/rows/slots.js';
import { insertFields } from '../../store/tables/fields.js';
import { fieldOf } from '../../store/tables/range-table.js';
import { columnOf, type Column } from '../../store/tables/table.js';
import { buildCells, cellAt } from '../../store/vectors/cells.js';
import { createSheetColumn } from '../../store/workbook.js';
import { toValue } from '../../values/convert.js';
import { countOf, quote } from '../../values/names.js';
import type { Scalar } from '../../values/scalar.js';
import { readForCopy } from '../cells/private-cells.js';
import { columnToClean } from '../clean-up/column-checks.js';
import { idFromHeader } from '../columns/columns.js';
import type { Context, WriteContext } from '../define.js';
import { targetRows } from '../rows/target-rows.js';
import { writeRecords } from '../rows/write-records.js';
import type { AiColumnInput } from './input.js';
import { intoBatches, readAnswers, requestFor } from './request.js';

export interface Asked {
  /** By input. */
  readonly answers: ReadonlyMap<string, Scalar>;
  /** In a dry run, how many it would take. */
  readonly requests: number;
  /** Why it ended early, if it did. */
  readonly stopped?: string;
}

export interface AiColumnReport {
  readonly columnId: string;
  readonly rowsAffected: number;
  readonly requests: number;
  /** Rows that are still to be filled: the run was stopped, or their answers were missing or didn't fit. */
  readonly rowsLeft: number;
  readonly stopped?: string;
}

/** The rows to fill, and for each its place among the distinct inputs. An input that is all blank is `undefined`. */
interface Job {
  readonly target: Column;
  readonly isNew: boolean;
  readonly slots: Slots;
  readonly inputOfRow: Uint32Array;
  readonly inputs: readonly (string | undefined)[];
}

const REQUESTS_AT_ONCE = 3;

/** For each sheet, the answers of a run that was cancelled, so that running it again pays for none twice. */
const unusedAnswers = new WeakMap<RowIds, { readonly task: string; readonly answers: Map<string, Scalar> }>();

function targetOf({ into, type, options }: AiColumnInput, { table }: Context): Pick<Job, 'target' | 'isNew'> {
  if (!findColumn(table.columns, into)) {
    return {
      target: columnOf(createSheetColumn(into), {
        id: idFromHeader(table, into),
        header: into,
        type: options ? 'select' : (type ?? 'text'),
        options,
      }),
      isNew: true,
    };
  }
  const target = columnToClean(table, into);
  if (target.agentWritable === false)
    fail('read_only', `Column ${quote(target.id)} is locked: agents can't change it. Fill another column.`);
  return { target, isNew: false };
}

function jobOf(input: AiColumnInput, context: Context): Job {
  const { target, isNew } = targetOf(input, context);
  const columns = input.columns.map((name) => requireColumn(context.table, name));
  const rows = targetRows(context, input);
  const slots = input.overwrite ? rows : filterSlots(rows, (slot) => target.values.get(slot) === null);
  const cells = columns.map((column) => readForCopy(column, slots));
  const { ids, firsts } = cells.map((one) => groupCells(one, null)).reduce((a, b) => intersect(a, b));
  checkLimit('inputsInAiColumn', firsts.length, 'Narrow the rows with where.');
  const inputs = Array.from(firsts, (first) => {
    const values = columns.map(({ header, type }, i) => [header, toValue(cellAt(cells[i], first), type)] as const);
    return values.every(([, value]) => value === null || value === '')
      ? undefined
      : JSON.stringify(Object.fromEntries(values));
  });
  return { target, isNew, slots, inputOfRow: ids, inputs };
}

async function confirmCost(
  { ports, signal }: Context,
  { target, slots }: Job,
  batches: readonly string[][],
): Promise<void> {
  if (!ports.confirm)
    fail('denied', "An AI column spends the person's key, and there is nobody to ask. Connect a confirm port.");
  const sent = countOf(batches.flat().length, 'distinct value');
  const question = `Fill ${quote(target.header)} in ${countOf(slots.length, 'row')}? This sends ${sent} to the model, in ${countOf(batches.length, 'request')}.`;
  if (!(await ports.confirm(question, signal))) fail('denied', 'The person declined to send the requests.');
}

/** Asks the model about each distinct input that has no answer yet. Stopping, or a failed request, keeps what has come. */
export async function askForAnswers(input: AiColumnInput, context: Context): Promise<Asked> {
  const { ports, table } = context;
  const job = jobOf(input, context);
  const kind = { type: job.target.type, options: job.target.options ?? input.options };
  const task = JSON.stringify([input.prompt, kind]);
  const unused = unusedAnswers.get(table.sheet.rowIds);
  const answers = unused?.task === task ? unused.answers : new Map<string, Scalar>();
  const batches = intoBatches(job.inputs.flatMap((one) => (one === undefined || answers.has(one) ? [] : one)));
  if (context.isDryRun) return { answers: new Map(), requests: batches.length };
  if (batches.length === 0) return { answers, requests: 0 };
  await confirmCost(context, job, batches);
  unusedAnswers.set(table.sheet.rowIds, { task, answers });

  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(context.signal ? [context.signal] : [])]);
  const progress = ports.progress?.(job.target.header, () => stop.abort('The person stopped it.'));
  let [sent, done] = [0, 0];
  const work = async (): Promise<void> => {
    while (sent < batches.length && !signal.aborted) {
      const batch = batches[sent++];
      const reply = (await ports.model?.({ ...requestFor(input.prompt, kind, batch), signal })) ?? '';
      readAnswers(reply, kind, batch).forEach((answer, i) => answer === undefined || answers.set(batch[i], answer));
      progress?.update(++done / batches.length);
    }
  };
  const workers = Array.from({ length: REQUESTS_AT_ONCE }, () =>
    work().catch((thrown: unknown) => stop.abort(toOpError(thrown).message)),
  );
  await Promise.all(workers);
  progress?.finish();
  const stopped = stop.signal.aborted ? String(stop.signal.reason) : undefined;
  if (stopped !== undefined && answers.size === 0) fail('cancelled', `No answer came, so nothing changed. ${stopped}`);
  return { answers, requests: sent, stopped };
}

/** Gives each row the answer to what it holds now, so a row that was edited or moved during the wait gets no wrong one. */
export function fillWithAnswers(
  input: AiColumnInput,
  context: WriteContext,
  { answers, requests, stopped }: Asked,
): AiColumnReport {
  const { edit, table, refusalOf } = context;
  const { target, isNew, slots, inputOfRow, inputs } = jobOf(input, context);
  const fitting = inputs.map((one) => {
    const answer = one === undefined ? undefined : answers.get(one);
    return answer === undefined || refusalOf(target, answer) ? undefined : answer;
  });
  const answered = indexesWhere(slots, (_, i) => fitting[inputOfRow[i]] !== undefined);
  const rowsLeft = indexesWhere(slots, (_, i) => inputs[inputOfRow[i]] !== undefined).length - answered.length;
  if (isNew) insertFields(edit, table, table.columns.length, [{ field: fieldOf(target) }]);
  writeRecords(
    edit,
    table,
    isNew ? requireColumn(edit.table(table), target.id) : target,
    pickSlots(slots, answered),
    buildCells(answered.length, (i) => fitting[inputOfRow[answered[i]]] ?? null),
  );
  if (!context.isDryRun) unusedAnswers.delete(table.sheet.rowIds);
  return {
    columnId: target.id,
    rowsAffected: answered.length,
    requests,
    rowsLeft,
    ...(stopped !== undefined && { stopped }),
  };
}
