import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { downloaded } from '../../base/loading.js';
import { isSameData } from '../../base/same.js';
import { quote } from '../../values/names.js';
import { targetBlocks } from '../cells/blocks.js';
import { formatBlock } from '../cells/restyle.js';
import { defineWrite } from '../define.js';
import { protectionInput } from './inputs.js';

const passwords = (): Promise<typeof import('../../rules/password.js')> =>
  downloaded('The code for passwords', import('../../rules/password.js'));

export const protectSheet = defineWrite({
  name: 'protectSheet',
  kind: 'write',
  effects: ['grid.set_format'],
  description:
    'Protect a sheet, so that only cells unlocked by grid_lock_cells can be edited. Only the person can lift that.',
  guide: 'allows lists what stays possible all the same. Only the person can set a password.',
  input: protectionInput,
  async prepare({ password }, { byAgent }) {
    if (password && byAgent) fail('denied', "Agents can't set a password. Protect the sheet without one.");
    return password ? (await passwords()).hashPassword(password) : undefined;
  },
  run({ allows = [] }, { sheet, edit }, password): undefined {
    if (sheet.settings.protection) fail('conflict', `Sheet ${quote(sheet.name)} is protected already.`);
    const protection = { allows: [...new Set(allows)], ...(password && { password }) };
    edit.apply({ kind: 'sheetSettings', sheetId: sheet.id, changes: { protection } });
  },
});

export const unprotectSheet = defineWrite({
  name: 'unprotectSheet',
  kind: 'write',
  effects: ['grid.set_format'],
  description: "Lift a sheet's protection, with its password if it has one. It is refused to agents: ask the person.",
  input: v.strictObject({ password: v.optional(v.string()) }),
  async prepare({ password }, { sheet, byAgent }) {
    // The guard refuses an agent, which must not learn whether a guess was right.
    const stored = byAgent ? undefined : sheet.settings.protection?.password;
    if (stored && !(password && (await (await passwords()).isPasswordOf(stored, password))))
      fail(
        'denied',
        password ? "That isn't the sheet's password." : `Sheet ${quote(sheet.name)} has a password. Give it.`,
      );
    return stored;
  },
  run(_, { sheet, edit, byAgent }, checked): undefined {
    const { protection } = sheet.settings;
    if (!byAgent && !isSameData(protection?.password, checked))
      fail('conflict', "The sheet's password has just been changed. Try again.");
    if (protection) edit.apply({ kind: 'sheetSettings', sheetId: sheet.id, changes: { protection: undefined } });
  },
});

export const lockCells = defineWrite({
  name: 'lockCells',
  kind: 'write',
  effects: ['grid.set_format'],
  description:
    'Say whether an A1 range, or else the selection, is locked once its sheet is protected. All cells start locked.',
  input: v.strictObject({ range: v.optional(v.string()), locked: v.boolean() }),
  run({ range, locked }, context): undefined {
    for (const block of targetBlocks(context, range))
      formatBlock(context.edit, block, { fields: { locked }, isCleared: false });
  },
});
