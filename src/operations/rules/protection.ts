import * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { lazyModule } from '../../base/loading.js';
import { quote } from '../../values/names.js';
import { targetBlocks } from '../cells/blocks.js';
import { formatBlock } from '../cells/restyle.js';
import { defineWrite } from '../define.js';
import { protectionInput } from './inputs.js';

const passwords = lazyModule('The code for passwords', () => import('../../rules/password.js'));

export const protectSheet = defineWrite({
  name: 'protectSheet',
  kind: 'write',
  effects: ['grid.set_format'],
  description:
    'Protect a sheet, so that only cells unlocked by grid_lock_cells can be edited. Only the person can lift that.',
  guide: 'allows lists what stays possible all the same. Only the person can set a password.',
  input: protectionInput,
  run({ allows = [], password }, { sheet, edit, byAgent }): undefined {
    if (password && byAgent) fail('denied', "Agents can't set a password. Protect the sheet without one.");
    if (sheet.settings.protection) fail('conflict', `Sheet ${quote(sheet.name)} is protected already.`);
    const protection = {
      allows: [...new Set(allows)],
      ...(password && { password: passwords.get().hashPassword(password) }),
    };
    edit.apply({ kind: 'sheetSettings', sheetId: sheet.id, changes: { protection } });
  },
});

export const unprotectSheet = defineWrite({
  name: 'unprotectSheet',
  kind: 'write',
  effects: ['grid.set_format'],
  description: "Lift a sheet's protection, with its password if it has one. It is refused to agents: ask the person.",
  input: v.strictObject({ password: v.optional(v.string()) }),
  run({ password }, { sheet, edit, byAgent }): undefined {
    const { protection } = sheet.settings;
    // The guard refuses an agent, which must not learn whether a guess was right.
    const stored = byAgent ? undefined : protection?.password;
    if (stored && !(password && passwords.get().isPasswordOf(stored, password)))
      fail(
        'denied',
        password ? "That isn't the sheet's password." : `Sheet ${quote(sheet.name)} has a password. Give it.`,
      );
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
    for (const block of targetBlocks(context, range)) {
      const { name, settings } = block.sheet;
      const advice = context.byAgent ? 'Ask the person to lift the protection.' : 'Lift the protection first.';
      if (settings.protection)
        fail('read_only', `Sheet ${quote(name)} is protected, and doesn't allow locking or unlocking cells. ${advice}`);
      formatBlock(context.edit, block, { fields: { locked }, isCleared: false });
    }
  },
});
