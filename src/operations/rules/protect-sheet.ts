import type * as v from 'valibot';
import { fail } from '../../base/failure.js';
import { lazyModule } from '../../base/loading.js';
import { quote } from '../../values/names.js';
import { targetBlocks } from '../cells/blocks.js';
import { formatBlock } from '../cells/restyle.js';
import type { WriteContext } from '../define.js';
import type { protectionInput } from './inputs.js';

const passwords = lazyModule('The code for passwords', () => import('../../rules/password.js'));

export function runProtectSheet(
  { allows = [], password }: v.InferOutput<typeof protectionInput>,
  { sheet, edit, byAgent }: WriteContext,
): undefined {
  if (password && byAgent) fail('denied', "Agents can't set a password. Protect the sheet without one.");
  if (sheet.settings.protection) fail('conflict', `Sheet ${quote(sheet.name)} is protected already.`);
  const protection = {
    allows: [...new Set(allows)],
    ...(password && { password: passwords.get().hashPassword(password) }),
  };
  edit.apply({ kind: 'sheetSettings', sheetId: sheet.id, changes: { protection } });
}

export function runUnprotectSheet(
  { password }: { password?: string },
  { sheet, edit, byAgent }: WriteContext,
): undefined {
  const { protection } = sheet.settings;
  // The guard refuses an agent, which must not learn whether a guess was right.
  const stored = byAgent ? undefined : protection?.password;
  if (stored && !(password && passwords.get().isPasswordOf(stored, password)))
    fail(
      'denied',
      password ? "That isn't the sheet's password." : `Sheet ${quote(sheet.name)} has a password. Give it.`,
    );
  if (protection) edit.apply({ kind: 'sheetSettings', sheetId: sheet.id, changes: { protection: undefined } });
}

export function runLockCells({ range, locked }: { range?: string; locked: boolean }, context: WriteContext): undefined {
  for (const block of targetBlocks(context, range)) {
    const { name, settings } = block.sheet;
    const advice = context.byAgent ? 'Ask the person to lift the protection.' : 'Lift the protection first.';
    if (settings.protection)
      fail('read_only', `Sheet ${quote(name)} is protected, and doesn't allow locking or unlocking cells. ${advice}`);
    formatBlock(context.edit, block, { fields: { locked }, isCleared: false });
  }
}
