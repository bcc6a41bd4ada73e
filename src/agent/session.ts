import type { GridController } from '../controller/types.js';
import { toOpError, type OpResult } from '../base/failure.js';
import type { Operation } from '../operations/define.js';
import { settingsOf, type PolicySettings } from '../controller/policy/policy.js';
import type { InputSchema } from './json-schema.js';
import type { ToolAnnotations } from './annotations.js';
import { Toolbox, type ToolOptions } from './tools.js';

/** The version of the manifest and of the envelope. */
export const SCHEMA_VERSION = 1;

export interface Capability {
  /** The tool's name. */
  readonly key: string;
  readonly kind: 'read' | 'view' | 'write' | 'destructive';
  readonly description: string;
}

export interface CapabilityGuide extends Capability {
  readonly guide?: string;
  readonly input_schema: InputSchema;
  readonly annotations: ToolAnnotations;
}

export interface Manifest {
  readonly schemaVersion: number;
  readonly tableId: string;
  readonly revision: number;
  readonly policy: PolicySettings;
  readonly capabilities: Capability[];
}

/** One agent's session with a grid, for any transport. */
export interface AgentSession {
  readonly tableId: string;
  /** What is enabled and allowed now. */
  catalog(): Capability[];
  describe(key: string): OpResult<CapabilityGuide>;
  manifest(): Manifest;
  /** Pass the revision that the agent last saw, and the same key when retrying the same action. */
  execute(
    key: string,
    args?: unknown,
    expectedRevision?: number,
    idempotencyKey?: string,
    signal?: AbortSignal,
  ): Promise<OpResult>;
  /** Calls back when the catalog may have changed, until the returned function is called. */
  onCatalogChanged(listener: () => void): () => void;
}

export interface SessionOptions extends Omit<ToolOptions, 'profile'> {
  /** What envelopes call this grid. The default is `grid`. */
  readonly tableId?: string;
}

export function createAgentSession(
  controller: GridController,
  { tableId = 'grid', ...options }: SessionOptions = {},
): AgentSession {
  const box = new Toolbox(controller, options);
  const guideTo = (operation: Operation): CapabilityGuide => {
    const { name: key, description, input_schema, annotations } = box.toolFor(operation, 'full');
    return { key, kind: operation.kind, description, guide: operation.guide, input_schema, annotations };
  };
  const catalog = (): Capability[] =>
    box.operations.map(guideTo).map(({ key, kind, description }) => ({ key, kind, description }));
  return {
    tableId,
    catalog,
    describe(key) {
      try {
        return { ok: true, value: guideTo(box.require(key)), revision: controller.revision };
      } catch (thrown) {
        return toOpError(thrown);
      }
    },
    manifest() {
      const policy = settingsOf(controller.policy);
      return { schemaVersion: SCHEMA_VERSION, tableId, revision: controller.revision, policy, capabilities: catalog() };
    },
    execute: (key, args, expectedRevision, idempotencyKey, signal) =>
      box.run(key, args, {
        expectedRevision: expectedRevision ?? undefined,
        idempotencyKey: idempotencyKey ?? undefined,
        signal,
      }),
    onCatalogChanged: (listener) => controller.on('catalog.changed', listener),
  };
}
