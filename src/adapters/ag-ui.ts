import { ChatError } from '../agent/loop/chat-error.js';
import {
  textOf,
  toolCallsIn,
  type Block,
  type Message,
  type ModelRequest,
  type Reply,
  type TextBlock,
  type ToolOutput,
  type ToolSpec,
} from '../agent/loop/messages.js';
import type { ToolOptions } from '../agent/tools.js';
import type { GridController } from '../controller/types.js';
import { isRecord, unquoted } from '../operations/input/lenient.js';
import type { Provider } from '../providers/create-provider.js';
import { randomId } from '../base/random-id.js';
import { postForEvents, type EndpointOptions } from './event-stream.js';
import { callTool, offeredTools } from './offered-tools.js';

export interface AgUiTool {
  name: string;
  description: string;
  parameters: object;
}

export interface AgUiToolMessage {
  id: string;
  role: 'tool';
  toolCallId: string;
  content: string;
  error?: string;
}

export interface AgUiOptions extends EndpointOptions {
  /** The default is a new thread for each conversation. */
  readonly threadId?: string;
  readonly forwardedProps?: object;
}

/** The fields of the protocol's events that are read here. */
interface AgUiEvent {
  type: string;
  delta?: string;
  messageId?: string;
  toolCallId?: string;
  toolCallName?: string;
  message?: string;
  outcome?: { type?: string };
}

const PROTOCOL_VERSION = '1.0';

function toAgUiTool({ name, description, input_schema }: ToolSpec): AgUiTool {
  return { name, description, parameters: input_schema };
}

function toToolMessage(toolCallId: string, output: ToolOutput): AgUiToolMessage {
  return {
    id: `result-${toolCallId}`,
    role: 'tool',
    toolCallId,
    content: JSON.stringify(output),
    ...(!output.ok && { error: output.message }),
  };
}

/** The grid's tools, as a run's frontend tools. */
export function toAgUiTools(controller: GridController, options?: ToolOptions): AgUiTool[] {
  return offeredTools(controller, options).map(toAgUiTool);
}

/** Runs one of an assistant message's `toolCalls`, and gives the message that answers it in the next run. */
export async function executeAgUiCall(
  controller: GridController,
  call: { id: string; function: { name: string; arguments: string } },
  options?: ToolOptions,
): Promise<AgUiToolMessage> {
  return toToolMessage(
    call.id,
    await callTool(offeredTools(controller, options), call.function.name, call.function.arguments),
  );
}

function toAgUiMessages(message: Message, id: string): object[] {
  if (message.role === 'tool')
    return message.content.map(({ tool_use_id, output }) => toToolMessage(tool_use_id, output));
  if (message.role === 'user') return [{ id, role: 'user', content: message.content }];
  const toolCalls = toolCallsIn(message.content).map((call) => ({
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.input) },
  }));
  return [{ id, role: 'assistant', content: textOf(message.content), ...(toolCalls.length > 0 && { toolCalls }) }];
}

/** Gathers a run's events into a reply. */
class RunReader {
  readonly #texts = new Map<string | undefined, TextBlock>();
  readonly #calls = new Map<string, { name: string; json: string }>();
  #thinking = '';
  /** A chunk may leave out its id, and then goes on with the one before. */
  #messageId?: string;
  #callId = '';

  constructor(private readonly request: ModelRequest) {}

  read({ type, delta = '', messageId, toolCallId, toolCallName = '' }: AgUiEvent): void {
    if (/^TEXT_MESSAGE_(CONTENT|CHUNK)$/.test(type)) {
      this.#messageId = messageId ?? this.#messageId;
      this.#texts.set(this.#messageId, { type: 'text', text: (this.#texts.get(this.#messageId)?.text ?? '') + delta });
      this.request.onDelta?.({ type: 'text', text: delta });
    } else if (/^REASONING_MESSAGE_(CONTENT|CHUNK)$/.test(type)) {
      this.#thinking += delta;
      this.request.onDelta?.({ type: 'thinking', text: delta });
    } else if (/^TOOL_CALL_(START|ARGS|CHUNK)$/.test(type)) {
      this.#callId = toolCallId ?? this.#callId;
      const call = this.#calls.get(this.#callId) ?? { name: toolCallName, json: '' };
      this.#calls.set(this.#callId, { ...call, json: call.json + delta });
    } else if (type === 'TOOL_CALL_RESULT') {
      // The agent ran that one itself.
      this.#calls.delete(toolCallId ?? '');
    }
  }

  get reply(): Reply {
    const calls = Array.from(this.#calls, ([id, { name, json }]): Block => {
      const input = json.trim() === '' ? {} : unquoted(json);
      return isRecord(input)
        ? { type: 'tool_use', id, name, input }
        : { type: 'tool_use', id, name, input: {}, brokenInput: json };
    });
    const thinking: Block[] = this.#thinking ? [{ type: 'thinking', thinking: this.#thinking }] : [];
    return {
      content: [...thinking, ...this.#texts.values(), ...calls],
      stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn',
    };
  }
}

/** A `send` that runs the chat or the loop on an AG-UI agent. Each request is one run. */
export function createAgUiSend(options: AgUiOptions): Provider {
  let ownThread = randomId();
  return async (request) => {
    const { messages, tools = [], systemPrompt, signal } = request;
    if (messages.every(({ role }) => role === 'user')) ownThread = randomId();
    const run = {
      threadId: options.threadId ?? ownThread,
      runId: randomId(),
      protocolVersion: PROTOCOL_VERSION,
      messages: messages.flatMap((message, index) => toAgUiMessages(message, `${ownThread}-${index}`)),
      tools: tools.map(toAgUiTool),
      context: systemPrompt ? [{ description: 'How to work with the spreadsheet', value: systemPrompt }] : [],
      state: {},
      forwardedProps: options.forwardedProps ?? {},
    };
    const reader = new RunReader(request);
    for await (const event of postForEvents<AgUiEvent>(options, run, signal)) {
      if (event.type === 'RUN_ERROR') throw new ChatError('failed', event.message);
      if (event.type !== 'RUN_FINISHED') reader.read(event);
      else if ((event.outcome?.type ?? 'success') === 'success') return reader.reply;
      else throw new ChatError('interrupted', `The agent ended its run with "${event.outcome?.type}".`);
    }
    throw new ChatError('interrupted');
  };
}
