import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import { messageOf } from '../../../src/agent/loop/chat-error.js';
import type { ToolCall, ToolOutput } from '../../../src/agent/loop/messages.js';
import { innerCall } from '../../../src/controller/tool-names.js';
import { isWriteStatus } from '../../../src/agent/loop/history/turn-steps.js';
import { wordRefusal } from '../../../src/base/for-person.js';
import { shortened } from '../../../src/base/shortened.js';
import type { TurnStatus } from '../../../src/controller/history/turn-log.js';
import type { GridController } from '../../../src/controller/types.js';
import type { Hooks } from '../hooks.js';
import { chatIcon, type IconName } from '../icons.js';
import type { ChatText } from '../text.js';
import { receiptBodies, standardBody, type ResultFields } from './receipt-bodies.js';

/** What a receipt needs of the transcript around it. */
interface ReceiptContext {
  readonly text: ChatText;
  readonly hooks: Hooks;
  readonly controller: GridController;
  /** What has become of the changes of the call's turn, if the workbook can tell. */
  readonly status: TurnStatus | undefined;
}

/** Says what a call did. It is built from the tool's result, never from the model's account of it. */
export function renderReceipt(call: ToolCall, output: ToolOutput | undefined, context: ReceiptContext): TemplateResult {
  const { text } = context;
  const { name, input } = innerCall(call);
  const [symbol, outcome] = outcomeOf(output, context);
  const draw = context.hooks.receipts?.[name] ?? receiptBodies[name] ?? standardBody;
  const body = (): unknown => {
    if (!output?.ok) return output && output.code !== 'cancelled' ? html`<p>${wordRefusal(output, text)}</p>` : nothing;
    const failed = (error: unknown): TemplateResult => html`<p>${messageOf(error)}</p>`;
    try {
      const drawn = draw({ input, value: output.value, controller: context.controller, text });
      return drawn instanceof Promise ? until(drawn.catch(failed)) : drawn;
    } catch (error) {
      return failed(error);
    }
  };
  return html`<div class="receipt" part="receipt" data-tool=${name}>
    <details>
      <summary title=${name}>
        ${chatIcon(symbol)}<b>${text.toolTitle(name)}</b><span class="outcome">${outcome}</span>${chatIcon('chevron')}
      </summary>
      ${guard([call, output, text], () => [json(text.toolInput, call.brokenInput ?? input), output && json(text.toolResult, output)])}
    </details>
    ${guard([call, output, text, draw], body)}
  </div>`;
}

/** A picture's base64 would drown the rest. */
const briefly = (_key: string, value: unknown): unknown => shortened(value, 4000);

function json(label: string, value: unknown): TemplateResult {
  return html`<pre tabindex="0"><b>${label}</b>${JSON.stringify(value, briefly, 2)}</pre>`;
}

function outcomeOf(output: ToolOutput | undefined, context: ReceiptContext): [IconName, string] {
  const { text } = context;
  if (!output) return ['pending', text.toolRunning];
  if (!output.ok) {
    const known: Partial<Record<string, string>> = { denied: text.toolDenied, cancelled: text.toolCancelled };
    return ['close', known[output.code] ?? text.toolFailed];
  }
  const { status, rowsAffected, rowsChanged, rows, total } = (output.value ?? {}) as ResultFields;
  if (status && rowsChanged === 0) return ['check', text.nothingChanged];
  if (status && rowsAffected !== undefined) {
    const count = rowsChanged ?? rowsAffected;
    return isWriteStatus(status) ? outcomeOfWrite(status, count, context) : ['edit', text.rowsChanged(count, status)];
  }
  return ['check', Array.isArray(rows) ? text.rowsRead(total ?? rows.length) : text.toolDone];
}

/** A result says what a write was at the time. What it is now follows from its turn. */
function outcomeOfWrite(was: 'applied' | 'staged', rows: number, { status, text }: ReceiptContext): [IconName, string] {
  const isStaged = was === 'staged';
  switch (status) {
    case undefined:
      return ['edit', text.rowsSettled(rows, isStaged ? text.proposedEarlier : text.appliedEarlier)];
    case 'no change':
      return ['check', text.nothingChanged];
    case 'reverted':
      return ['undo', text.rowsSettled(rows, text.reverted)];
    case 'partly reverted':
      return ['undo', text.partlyReverted];
    case 'rejected':
      return ['close', text.rowsSettled(rows, text.rejected)];
    case 'superseded':
      return ['close', text.rowsSettled(rows, text.superseded)];
    case 'accepted':
      return ['edit', isStaged ? text.rowsSettled(rows, text.accepted) : text.rowsChanged(rows, was)];
    case 'partly accepted':
      return ['edit', isStaged ? text.partlyAccepted : text.rowsChanged(rows, was)];
    case 'proposed':
      return ['edit', text.rowsChanged(rows, was)];
  }
}
