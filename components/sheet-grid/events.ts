import type { Change } from '../../src/controller/change-types.js';
import type { Source } from '../../src/operations/define.js';

export interface GridChangeDetail {
  readonly source: Source;
  readonly revision: number;
  /** Lists what changed. Nothing is built until this is called. */
  changes(limit?: number): Change[];
}

/** Follows each committed change of data. */
export class GridChangeEvent extends Event {
  constructor(readonly detail: GridChangeDetail) {
    super('grid-change', { bubbles: true, composed: true });
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'grid-change': GridChangeEvent;
  }
}
