import mitt from 'mitt';
import type { Source } from '../operations/define.js';
import type { ViewSpec } from '../query/view/view-types.js';
import type { ChangeSet } from './changes/change-set.js';
import type { CellChange, Change, ChangeSummary } from '../operations/change-types.js';
import type { Rejection, SaveStatus } from './saving/types.js';

interface Described {
  readonly label: string;
  readonly summary: ChangeSummary;
}

export type EventPayload =
  | Change
  | (Omit<CellChange, 'type'> & { readonly type: 'formula.changed' })
  | (Described & { readonly type: 'transaction.committed'; changes(limit?: number): Change[] })
  | { readonly type: 'transaction.rolledback'; readonly reason: string }
  | { readonly type: 'history.undone' | 'history.redone'; readonly label: string }
  | { readonly type: 'draft.changed' | 'draft.accepted' | 'draft.rejected'; readonly summary: ChangeSummary }
  | {
      readonly type: 'view.changed' | 'sort.changed' | 'filter.changed';
      readonly sheet: string;
      readonly view: ViewSpec;
    }
  | { readonly type: 'selection.changed' | 'sheet.activated'; readonly sheet: string }
  | { readonly type: 'save.changed'; readonly status: SaveStatus }
  | { readonly type: 'save.rejected'; readonly rejected: readonly Rejection[] }
  | { readonly type: 'catalog.changed' };

export type GridEvent = EventPayload & { readonly source: Source; readonly revision: number };
export type GridEventType = GridEvent['type'];

type Matching<Event, Type> = Event extends { type: infer Types } ? (Type extends Types ? Event : never) : never;
export type GridEventOf<Type extends GridEventType | '*'> = Type extends '*' ? GridEvent : Matching<GridEvent, Type>;

// mitt's types describe its CommonJS build, where the function is a `default` field; its ES build exports it directly.
const createEmitter = mitt as unknown as typeof mitt.default;

/** The controller's events. They are delivered in order, even if a listener makes a change or throws. */
export class Events {
  readonly #emitter = createEmitter<Record<string, GridEvent>>();
  readonly #queue: Iterable<GridEvent>[] = [];

  /** Listens, until the returned function is called. */
  on<Type extends GridEventType | '*'>(type: Type, handler: (event: GridEventOf<Type>) => void): () => void {
    const guarded = (first: unknown, second?: unknown): void => {
      try {
        handler((second ?? first) as GridEventOf<Type>);
      } catch (error) {
        console.error(error);
      }
    };
    this.#emitter.on<string>(type, guarded);
    return () => this.#emitter.off<string>(type, guarded);
  }

  emit(groups: readonly Iterable<EventPayload>[], source: Source, revision: number): void {
    function* stamped(): Generator<GridEvent> {
      for (const group of groups) for (const payload of group) yield { ...payload, source, revision };
    }
    if (this.#queue.push(stamped()) > 1) return;
    try {
      for (const events of this.#queue) for (const event of events) this.#emitter.emit(event.type, event);
    } finally {
      this.#queue.length = 0;
    }
  }

  /** The events of a committed change. Those for rows, cells and the summary are built only if someone listens. */
  *ofCommit(changes: ChangeSet, label: string): Generator<EventPayload> {
    yield* changes.structure();
    if (this.#isHeard('row.added', 'row.deleted')) yield* changes.rows();
    for (const change of this.#isHeard('cell.changed', 'formula.changed') ? changes.cells() : []) {
      yield change;
      if ('formula' in change) yield { ...change, type: 'formula.changed' };
    }
    if (!this.#isHeard('transaction.committed')) return;
    yield { type: 'transaction.committed', label, summary: changes.summary, changes: (limit) => changes.list(limit) };
  }

  #isHeard(...types: GridEventType[]): boolean {
    return [...types, '*'].some((type) => this.#emitter.all.get(type)?.length);
  }
}
