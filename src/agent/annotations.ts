import type { Operation } from '../operations/define.js';

export interface ToolAnnotations {
  readonly title: string;
  readonly readOnlyHint: boolean;
  /** As in MCP, `false` promises that the tool only adds: it neither deletes nor overwrites. */
  readonly destructiveHint: boolean;
  readonly idempotentHint: boolean;
  readonly openWorldHint: boolean;
  /** Results hold cell text, which anyone may have written. */
  readonly untrustedContentHint: boolean;
}

/** Any other write may overwrite, the host's own among them. */
const WRITES_THAT_ONLY_ADD = new Set([
  'addRow',
  'addRows',
  'insertRows',
  'addColumn',
  'insertColumns',
  'addSheet',
  'addChart',
  'addHighlight',
]);
/** Other changes of the view lose nothing that is stored. */
const VIEW_CHANGES_THAT_OVERWRITE = new Set(['saveView', 'deleteView']);

function isDestructive({ name, kind }: Operation): boolean {
  if (kind === 'read') return false;
  return kind === 'view' ? VIEW_CHANGES_THAT_OVERWRITE.has(name) : !WRITES_THAT_ONLY_ADD.has(name);
}

/** The hints for a tool that can run any of these operations. */
export function annotationsOf(tool: string, operations: readonly Operation[]): ToolAnnotations {
  const words = tool.replace(/^grid_/, '').replaceAll('_', ' ');
  return {
    title: words[0].toUpperCase() + words.slice(1),
    readOnlyHint: operations.every(({ kind }) => kind === 'read'),
    destructiveHint: operations.some(isDestructive),
    idempotentHint: operations.every(({ kind }) => kind === 'read' || kind === 'view'),
    openWorldHint: operations.some(({ needs }) => needs === 'model'),
    untrustedContentHint: true,
  };
}
