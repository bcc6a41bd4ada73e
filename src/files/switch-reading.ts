import * as v from 'valibot';
import { fail, type OpResult } from '../base/failure.js';
import { runOperation } from '../controller/controller.js';
import type { GridController } from '../controller/types.js';
import { defineWrite, type Context } from '../operations/define.js';
import { setValues } from '../store/edits.js';
import { requireColumn } from '../store/lookup.js';
import { SlotSet, filterSlots } from '../store/rows/slots.js';
import { updateField } from '../store/tables/fields.js';
import { quote } from '../values/names.js';
import { READINGS } from '../values/reading/readings.js';
import { pacer } from './pace.js';
import { openQuestions, type OpenQuestion } from './table/infer.js';
import { readColumn } from './table/read-column.js';
import type { Reading } from './types.js';

function questionOn({ sheet, table }: Context, name: string): OpenQuestion {
  const { id } = requireColumn(table, name);
  const advice = 'Only a column that a note on an opened file names can be switched; change the type of any other.';
  return (
    openQuestions.get(sheet.rowIds)?.get(id) ??
    fail('not_found', `The file's text for column ${quote(id)} isn't at hand. ${advice}`)
  );
}

const readAgain = defineWrite({
  name: 'switchReading',
  kind: 'write',
  description: '',
  input: v.strictObject({ columnId: v.string(), reading: v.picklist(READINGS) }),
  prepare: ({ columnId, reading }, context) =>
    readColumn(questionOn(context, columnId).text, reading, pacer(context.signal)),
  run({ columnId: name }, context, { type, format, vector }) {
    const { sheet, table, edit } = context;
    const column = requireColumn(table, name);
    const { text, given } = questionOn(context, name);
    // A cell that holds what no reading gave it was edited since, and the edit stands.
    const editedSince = given.map((values) => SlotSet.of(column.input.changedSlots(values)));
    const slots = filterSlots(
      table.order.slots,
      (slot) =>
        slot >= text.firstRecord &&
        slot < text.firstRecord + text.rowCount &&
        editedSince.some((edited) => !edited.has(slot)),
    );
    updateField(edit, table, column, { type, format });
    setValues(edit, { sheetId: sheet.id, columnKey: column.key, slots }, vector.gather(slots));
    given.push(vector);
    return undefined;
  },
});

/** Reads a column that a note names in another way, from the file's own text. It is one undo step, and spares edited cells. */
export function switchReading(
  controller: GridController,
  target: { sheet?: string; columnId: string; reading: Reading },
): Promise<OpResult> {
  return runOperation(controller, readAgain, target);
}
