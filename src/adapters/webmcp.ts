import type { GridTool, ToolOptions } from '../agent/tools.js';
import type { CallOptions } from '../controller/pipeline/caller.js';
import type { GridController } from '../controller/types.js';
import type { OpResult } from '../base/failure.js';
import { unusedName } from '../values/names.js';
import { watchTools } from './offered-tools.js';

export interface WebMcpOptions extends ToolOptions {
  /** Goes in front of each tool's name. A grid whose names are taken gets a number instead of colliding. */
  readonly prefix?: string;
  /** Ends the registration. */
  readonly signal?: AbortSignal;
  /** Asked at each call. What it gives takes the place of the policy's `approval`. */
  readonly approval?: () => CallOptions['approval'];
  /** Hears of each call once it is answered. */
  readonly onCall?: (tool: string, result: OpResult) => void;
}

/** The subset of the browser's API that is used here. */
interface ModelContext {
  registerTool(tool: object, options: { signal: AbortSignal }): Promise<void>;
  /** Shared by every copy of this package on the page. */
  [PREFIXES]?: Set<string>;
}

const PREFIXES = Symbol.for('agent-sheet.webmcp-prefixes');
const LONGEST_PREFIX = 48;
export const WEBMCP_AGENT = 'Browser agent';

function modelContext(): ModelContext | undefined {
  return (globalThis.document as { modelContext?: ModelContext } | undefined)?.modelContext;
}

/** Whether this browser offers tools to an agent. */
export function hasWebMcp(): boolean {
  return modelContext() !== undefined;
}

function claimPrefix(taken: Set<string>, wanted = ''): string {
  const clean = wanted.replace(/[^\w.-]/g, '_').slice(0, LONGEST_PREFIX);
  const prefix = taken.has(clean)
    ? unusedName(clean || 'sheet', (name) => name === 'sheet' || taken.has(name), '')
    : clean;
  taken.add(prefix);
  return prefix;
}

function toWebMcpTool(tool: GridTool, prefix: string, { approval, onCall }: WebMcpOptions, ended: AbortSignal): object {
  const { title, readOnlyHint, destructiveHint, untrustedContentHint } = tool.annotations;
  return {
    name: prefix ? `${prefix}_${tool.name}` : tool.name,
    title: prefix ? `${title} (${prefix})` : title,
    description: tool.description,
    inputSchema: tool.input_schema,
    annotations: { readOnlyHint, untrustedContentHint, consequentialHint: destructiveHint },
    // The browser would replace a throw by a message of its own, so a refusal goes back as a value.
    async execute(input: unknown, { signal = ended }: { signal?: AbortSignal } = {}): Promise<OpResult> {
      const result = await tool.execute(input, { signal: AbortSignal.any([signal, ended]), approval: approval?.() });
      onCall?.(tool.name, result);
      return result;
    },
  };
}

/**
 * Offers a grid's tools to the browser's agent, and keeps them in step with the policy, until the returned function
 * is called. Where the browser has no WebMCP it does nothing.
 */
export function registerWebMcpTools(controller: GridController, options: WebMcpOptions = {}): () => void {
  const context = modelContext();
  if (!context || options.signal?.aborted) return () => undefined;
  const taken = (context[PREFIXES] ??= new Set());
  const prefix = claimPrefix(taken, options.prefix);
  // The browser lets a running call finish when its tool is taken away, so one that waits is cancelled here.
  const ended = new AbortController();
  let registration = new AbortController();
  const stopWatching = watchTools(controller, { name: WEBMCP_AGENT, ...options }, (tools) => {
    registration.abort();
    const { signal } = (registration = new AbortController());
    for (const tool of tools) {
      context
        .registerTool(toWebMcpTool(tool, prefix, options, ended.signal), { signal })
        .catch((error: unknown) => signal.aborted || console.error(error));
    }
  });
  const end = (): void => {
    if (ended.signal.aborted) return;
    ended.abort();
    stopWatching();
    registration.abort();
    taken.delete(prefix);
    options.signal?.removeEventListener('abort', end);
  };
  options.signal?.addEventListener('abort', end);
  return end;
}
