import type { GridTool } from '../../agent/tools.js';
import { isWrite } from '../../controller/pipeline/call.js';
import type { CallOptions } from '../../controller/pipeline/caller.js';
import { internalsOf } from '../../controller/controller.js';
import type { GridState } from '../../controller/state.js';
import { IdempotencyKeys } from '../../controller/pipeline/idempotency.js';
import type { WriteReport } from '../../operations/write-report.js';
import { operationsOf } from '../../controller/listing.js';
import { toolNameOf } from '../../controller/tool-names.js';
import type { GridController } from '../../controller/types.js';
import { fail, toOpError, type OpResult } from '../../base/failure.js';
import { callTool } from '../offered-tools.js';
import { Bounds } from './call-limits.js';
import { bridgedTools } from './catalog.js';
import { randomHex } from './credential-proof.js';
import type { CallMessage } from './protocol.js';

const SHARED = new WeakMap<GridState, SharedGrid>();

/** One workbook as all bridged clients meet it. What has to hold across connections is kept here. */
export class SharedGrid {
  readonly instance = randomHex(8);
  readonly bounds = new Bounds();
  /** By call id, which leaves the client's own idempotency keys to the controller. */
  readonly #writes = new IdempotencyKeys();
  readonly #tools = new Map<string, GridTool[]>();

  private constructor(readonly controller: GridController) {
    controller.on('catalog.changed', () => this.#tools.clear());
  }

  static of(controller: GridController): SharedGrid {
    const { state } = internalsOf(controller);
    const shared = SHARED.get(state) ?? new SharedGrid(controller.as({ kind: 'system' }));
    SHARED.set(state, shared);
    return shared;
  }

  /** Runs a call of a client that has proved itself. A write that arrives twice runs once. Never rejects. */
  async answer(client: string, call: CallMessage, options: CallOptions): Promise<OpResult> {
    const isWriting = this.#mayWrite(call);
    const run = (): Promise<OpResult> => this.#run(client, call, options, isWriting).catch(toOpError);
    try {
      // Before any bound: a write that has run must never be told to try again.
      return await (isWriting ? this.#writes.once({ kind: 'agent', name: client }, call.id, null, run) : run());
    } catch (thrown) {
      return toOpError(thrown);
    }
  }

  toolsOf(client: string): GridTool[] {
    const tools = this.#tools.get(client) ?? bridgedTools(this.controller, client);
    this.#tools.set(client, tools);
    return tools;
  }

  async #run(client: string, call: CallMessage, options: CallOptions, isWriting: boolean): Promise<OpResult> {
    if (Date.now() > call.expiresAt) fail('cancelled', 'The call reached the page too late, and nothing changed.');
    this.bounds.admit(client);
    const tools = this.toolsOf(client);
    const endWrite = isWriting ? this.bounds.beginWrite(client) : undefined;
    const result = await callTool(tools, call.tool, call.input, options);
    endWrite?.(result.ok && (result.value as Partial<WriteReport> | null)?.status !== 'preview');
    return result;
  }

  #mayWrite({ tool, input }: CallMessage): boolean {
    const operations = operationsOf(internalsOf(this.controller).state);
    const isGateway = tool === 'grid_execute';
    const operation = operations.get(isGateway ? toolNameOf(String((input as { name?: unknown })?.name)) : tool);
    return operation ? isWrite(operation) : isGateway;
  }
}
