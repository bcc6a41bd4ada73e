import { fail } from '../../base/failure.js';
import type { Source } from '../../operations/define.js';
import type { Edit } from '../../store/edit.js';
import { findSheet } from '../../store/lookup.js';
import type { Table } from '../../store/tables/table.js';
import type { Workbook } from '../../store/workbook.js';
import { overlaps } from '../../values/address.js';
import { quote } from '../../values/names.js';
import { ChangeSet } from '../changes/change-set.js';
import { checkHostTablesKept } from '../changes/host-tables.js';
import { isStructural } from '../changes/shifts.js';
import { checkLocks } from '../policy/check-locks.js';
import { checkComputedSheetsUntouched } from '../policy/computed-sheets.js';
import type { DeletedValidators } from '../policy/deleted-validators.js';
import { checkDeclaredTypes } from '../policy/declared-types.js';
import { checkEditable } from '../policy/editable.js';
import { effectsOf } from '../policy/effects.js';
import { checkFeatures, withEffect } from '../policy/features.js';
import { ruleCodeFor } from '../policy/load-rule-code.js';
import type { Origin } from '../policy/locks.js';
import { checkAuthorized, checkMayWrite, type Policy } from '../policy/policy.js';
import { visibleTo } from '../policy/redact.js';
import { checkEnteredValues } from '../policy/validation.js';

/** A recalculated edit, and the changes that it makes. */
export interface Plan {
  readonly edit: Edit;
  readonly changes: ChangeSet;
  readonly origin: Origin;
}

/** What a plan is judged by. */
interface Rules {
  readonly policy: Policy;
  readonly deletedValidators: DeletedValidators;
  readonly hostSheetIds: readonly string[];
}

export function planOf(edit: Edit, origin: Origin): Plan {
  return { edit, changes: new ChangeSet(edit.base, edit.workbook, edit.patches), origin };
}

/** A draft or an old step can bring a name that has been given to another sheet since. */
function checkSheetNames({ workbook: { sheets }, patches }: Edit): void {
  if (!patches.some(({ kind }) => kind === 'addSheet' || kind === 'renameSheet')) return;
  const twin = sheets.find((sheet) => findSheet(sheets, sheet.name) !== sheet);
  if (twin) fail('conflict', `There is already a sheet called ${quote(twin.name)}. Rename that one first.`);
}

/** A step that is taken back from under later ones can bring a column whose name has been given to another since. */
export function checkColumnNames({ tables }: ChangeSet): void {
  for (const { before, after } of tables) {
    if (!before || !after || before.columns === after.columns) continue;
    const known = repeatedNames(before);
    const twin = repeatedNames(after).find((name) => !known.includes(name));
    if (twin !== undefined)
      fail('conflict', `There is already a column called ${quote(twin)}. Rename or delete that one first.`);
  }
}

function repeatedNames({ columns }: Table): string[] {
  const [ids, headers] = [new Set<string>(), new Set<string>()];
  const isRepeat = (seen: Set<string>, name: string): boolean => seen.size === seen.add(name).size;
  return columns.flatMap(({ id, header }) =>
    [isRepeat(ids, id) ? [id] : [], isRepeat(headers, header) ? [header] : []].flat(),
  );
}

/** Moving rows or columns can make one table's cells another's too. */
function checkTablesApart({ tables }: ChangeSet): void {
  const lasting = tables.flatMap(({ after }) => after ?? []);
  for (const [index, table] of lasting.entries()) {
    const other = lasting
      .slice(0, index)
      .find(({ sheet, area }) => sheet === table.sheet && overlaps(area, table.area));
    if (other)
      fail(
        'conflict',
        `The tables ${quote(other.name)} and ${quote(table.name)} would overlap. Move or unmake one of them first.`,
      );
  }
}

/** Refuses a plan that its source may not carry out. It judges the patches, so no operation can get round it. */
export function guard({ edit, changes, origin }: Plan, source: Source, rules: Rules): void {
  const { policy, deletedValidators } = rules;
  checkMayWrite(source, policy);
  if (origin !== 'fresh') checkSheetNames(edit);
  if (origin === 'fresh') checkComputedSheetsUntouched(edit);
  if (origin === 'fresh' && edit.patches.some(isStructural)) checkTablesApart(changes);
  if (source.kind === 'agent')
    checkLocks(edit, changes, { origin, deleted: deletedValidators, seen: visibleTo(source, edit.base, policy) });
  if (policy.features && source.kind !== 'system') {
    for (const { type } of effectsOf(changes, source)) checkFeatures(policy, source, withEffect(type));
    checkFeatures(
      policy,
      source,
      (_, name) => name === 'looseCells' && changes.loose.some(({ cells }) => cells.size > 0),
    );
  }
  if (policy.authorize) for (const effect of effectsOf(changes, source)) checkAuthorized(effect, policy);
  if (policy.save) checkHostTablesKept(changes, rules);
  const byAgent = source.kind === 'agent';
  const sheetRules = ruleCodeFor(changes.before, changes.after);
  if (byAgent) sheetRules?.checkProtectionKept(changes, origin === 'fresh');
  if (origin !== 'replayed' && source.kind !== 'system') checkEditable(changes);
  if (origin !== 'fresh') return;
  const enterer = { byAgent, see: (workbook: Workbook) => visibleTo(source, workbook, policy) };
  if (source.kind !== 'system') checkDeclaredTypes(changes.tables, policy.save !== undefined);
  sheetRules?.checkProtection(changes, byAgent);
  checkEnteredValues(edit, changes, source);
  sheetRules?.checkHiddenAttachments(changes, enterer);
  sheetRules?.checkSheetValidations(changes, enterer);
}
