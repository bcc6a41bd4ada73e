import { fail } from '../../base/failure.js';
import type { Source } from '../../operations/define.js';
import type { RowId } from '../../store/rows/row-ids.js';
import type { Row, RowOf } from '../../store/workbook.js';
import type { Save } from '../saving/types.js';
import { quote } from '../../values/names.js';
import type { Change, ChangeSummary } from '../../operations/change-types.js';
import type { Effect } from '../../operations/define.js';
import { checkFeatureNames, type Features } from './features.js';

/** What a waiting call would do. */
export interface Preview {
  readonly source: Source;
  readonly label: string;
  readonly summary: ChangeSummary;
  readonly effects: readonly Effect[];
  readonly rowsAffected: number;
  readonly sample: readonly Change[];
  /** For a host's operation that acts outside the grid: what it was called with. */
  readonly input?: object;
  /** For a host's operation that has `confirm`: its sentence. */
  readonly question?: string;
  /** Aborts when the call is cancelled, so that a dialog can close. */
  readonly signal?: AbortSignal;
  changes(limit?: number): Change[];
}

export type Verdict = boolean | { readonly rowIds: readonly RowId[] };
export type Approver = (preview: Preview) => Verdict | Promise<Verdict>;

/** `true`, the reason for refusing a row, or the reasons by column id. */
export type RowVerdict = true | string | Readonly<Record<string, string | undefined>>;

/** What may be done, and by whom. The host can change it at any time; no tool can. */
export interface Policy<R = Row> {
  /** Nobody changes data. Views still work, and so do setting `rows` and `feed`. */
  readonly readOnly: boolean;
  /** `deny` is `readOnly` for agents alone. */
  readonly writePolicy: 'allow' | 'deny';
  /** Which of an agent's changes need approval. */
  readonly approval: 'writes' | 'destructive' | 'never';
  /** How approval is asked for: on a draft, or while the call waits. */
  readonly commit: 'stage' | 'immediate';
  /** Answers `true` or a reason. */
  readonly authorize?: (effect: Effect) => boolean | string;
  readonly approve?: Approver;
  /** What the person and agents may use. */
  readonly features?: Features;
  /** Judges each record that a change adds or alters. `before` is `undefined` for a new one. */
  validateRow?(
    this: unknown,
    after: RowOf<R>,
    before: RowOf<R> | undefined,
    place: { readonly sheet: string },
  ): RowVerdict;
  /** Sends each committed change of the host's records to its server, in order. */
  readonly save?: Save;
}

const DEFAULTS = { readOnly: false, writePolicy: 'allow', approval: 'writes', commit: 'stage' } as const;
const CHOICES = {
  writePolicy: ['allow', 'deny'],
  approval: ['writes', 'destructive', 'never'],
  commit: ['stage', 'immediate'],
} as const;

/** The policy with some options changed. `undefined` gives an option its default; a misspelt choice is refused. */
export function changePolicy(current: Policy | undefined, changes: Partial<Policy>): Policy {
  const { readOnly, writePolicy, approval, commit, authorize, approve, features, validateRow, save } = {
    ...current,
    ...changes,
  };
  checkFeatureNames(features);
  const policy: Policy = {
    readOnly: Boolean(readOnly),
    writePolicy: writePolicy ?? DEFAULTS.writePolicy,
    approval: approval ?? DEFAULTS.approval,
    commit: commit ?? DEFAULTS.commit,
    authorize,
    approve,
    ...(features && { features: { ...features } }),
    validateRow,
    save,
  };
  for (const [option, choices] of Object.entries<readonly string[]>(CHOICES)) {
    const choice = policy[option as keyof typeof CHOICES];
    if (!choices.includes(choice))
      fail('invalid_argument', `${option} is ${quote(choice)}. Use one of: ${choices.join(', ')}.`);
  }
  return policy;
}

/** Why `authorize` refuses an effect, or `undefined` if it doesn't. Anything but `true` is a refusal, a throw too. */
export function objectionTo(effect: Effect, { authorize }: Policy): string | undefined {
  if (!authorize) return undefined;
  try {
    const answer = authorize(effect);
    if (answer === true) return undefined;
    return typeof answer === 'string' && answer !== '' ? answer : `The host doesn't allow ${effect.type}.`;
  } catch (error) {
    console.error(error);
    return `The host's authorize function failed on ${effect.type}.`;
  }
}

export function checkAuthorized(effect: Effect, policy: Policy): void {
  const reason = objectionTo(effect, policy);
  if (reason !== undefined) fail('denied', reason, { effect: effect.type });
}

export function mayWrite(source: Source, { readOnly, writePolicy }: Policy): boolean {
  return !readOnly && (source.kind !== 'agent' || writePolicy === 'allow');
}

export function checkMayWrite(source: Source, policy: Policy): void {
  if (policy.readOnly) fail('read_only', 'The grid is read-only. It can still be read, sorted and filtered.');
  if (!mayWrite(source, policy))
    fail('denied', "Agents can't change this grid. They can still read, sort and filter it.");
}

export function isSameSource(a: Source, b: Source): boolean {
  return a.kind === b.kind && a.name === b.name;
}

/** The options of a policy that are plain data, and so can be told to an agent or sent to a view. */
export type PolicySettings = Pick<Policy, keyof typeof DEFAULTS>;

export function settingsOf({ readOnly, writePolicy, approval, commit }: Policy): PolicySettings {
  return { readOnly, writePolicy, approval, commit };
}
