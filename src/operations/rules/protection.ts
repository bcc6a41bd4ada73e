import * as v from 'valibot';
import { defineWrite } from '../define.js';
import { lazyBodies } from '../load-bodies.js';
import { protectionInput } from './inputs.js';

export const protectSheet = defineWrite({
  name: 'protectSheet',
  kind: 'write',
  effects: ['grid.set_format'],
  description:
    'Protect a sheet, so that only cells unlocked by grid_lock_cells can be edited. Only the person can lift that.',
  guide: 'allows lists what stays possible all the same. Only the person can set a password.',
  input: protectionInput,
  run: (input, context) => lazyBodies.get().runProtectSheet(input, context),
});

export const unprotectSheet = defineWrite({
  name: 'unprotectSheet',
  kind: 'write',
  effects: ['grid.set_format'],
  description: "Lift a sheet's protection, with its password if it has one. It is refused to agents: ask the person.",
  input: v.strictObject({ password: v.optional(v.string()) }),
  run: (input, context) => lazyBodies.get().runUnprotectSheet(input, context),
});

export const lockCells = defineWrite({
  name: 'lockCells',
  kind: 'write',
  effects: ['grid.set_format'],
  description:
    'Say whether an A1 range, or else the selection, is locked once its sheet is protected. All cells start locked.',
  input: v.strictObject({ range: v.optional(v.string()), locked: v.boolean() }),
  run: (input, context) => lazyBodies.get().runLockCells(input, context),
});
