import { traceFrom, type Region, type Trace, type TraceDirection } from '../../../../src/formula/graph/trace.js';
import type { Slot } from '../../../../src/store/rows/slots.js';
import type { Workbook } from '../../../../src/store/workbook.js';

/** A trace as the person asked for it. Its cell is named so that it follows inserts and moves. */
export interface TraceRequest {
  readonly sheetId: string;
  readonly columnKey: string;
  readonly slot: Slot;
  readonly direction: TraceDirection;
  readonly depth: number;
}

export interface ShownTrace extends Trace {
  readonly request: TraceRequest;
  readonly start: Region;
}

/** What the panel beside the cells looks into. */
export class Inspection {
  subject?: TraceRequest | 'mistakes';
  #latest?: { readonly workbook: Workbook; readonly trace: ShownTrace };

  /** The trace that is asked for, unless its cell is gone. */
  traceIn(workbook: Workbook): ShownTrace | undefined {
    const request = this.subject;
    if (typeof request !== 'object') return (this.#latest = undefined);
    if (this.#latest?.workbook === workbook && this.#latest.trace.request === request) return this.#latest.trace;
    const sheet = workbook.sheets.findIndex(({ id }) => id === request.sheetId);
    if (sheet < 0) return undefined;
    const { order, columns } = workbook.sheets[sheet];
    const [top, left] = [order.rowOf(request.slot), columns.findIndex(({ key }) => key === request.columnKey)];
    if (top < 0 || left < 0) return undefined;
    const start = { sheet, top, left, bottom: top + 1, right: left + 1 };
    const trace = { ...traceFrom(workbook, start, request.direction, request.depth), request, start };
    this.#latest = { workbook, trace };
    return trace;
  }
}
