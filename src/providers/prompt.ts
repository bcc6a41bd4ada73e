import type { JSONValue, LanguageModelV4Message, LanguageModelV4Prompt } from '@ai-sdk/provider';
import type { Block, ModelRequest, Replay, ToolCall, ToolResult } from '../agent/loop/messages.js';

type Parts<Role> = Extract<LanguageModelV4Message, { role: Role }>['content'];

const PORTABLE_CALL_ID = /^[\w-]{1,40}$/;
const HANDOVER = 'Over to you.';

/**
 * Turns a conversation into an AI SDK prompt for `model`. Opaque fields and reasoning go back only to the model that
 * made them, so a conversation can move between providers.
 */
export function toPrompt({ messages, systemPrompt }: ModelRequest, model: string): LanguageModelV4Prompt {
  const prompt: LanguageModelV4Prompt = systemPrompt ? [{ role: 'system', content: systemPrompt }] : [];
  const calls = new CallRegister();
  const own = (block: Block | undefined): Replay | undefined =>
    block?.replay?.model === model ? block.replay : undefined;

  for (const message of messages) {
    if (message.role === 'user') addUserText(prompt, message.content);
    else if (message.role === 'tool') prompt.push({ role: 'tool', content: message.content.map(calls.resultPart) });
    else {
      const content = message.content.flatMap((block) => assistantParts(block, own(block), calls));
      // Reasoning that led to nothing, as in a reply that was cut off, is rejected when sent back.
      while (content.at(-1)?.type === 'reasoning') content.pop();
      const providerOptions = own(message.content[0])?.message;
      if (content.length > 0) prompt.push({ role: 'assistant', content, providerOptions });
    }
  }
  return prompt;
}

/**
 * Mistral and many local models' chat templates demand that roles alternate. So neighbouring user messages become one,
 * and the model gets a line between its tools' results and a request, where a question or Stop left it none.
 */
function addUserText(prompt: LanguageModelV4Prompt, text: string): void {
  const last = prompt.at(-1);
  if (last?.role === 'tool') prompt.push({ role: 'assistant', content: [{ type: 'text', text: HANDOVER }] });
  if (last?.role === 'user' && last.content[0]?.type === 'text') last.content[0].text += `\n\n${text}`;
  else prompt.push({ role: 'user', content: [{ type: 'text', text }] });
}

function assistantParts(block: Block, replay: Replay | undefined, calls: CallRegister): Parts<'assistant'> {
  const providerOptions = replay?.block;
  switch (block.type) {
    case 'text':
      return block.text.trim() || providerOptions ? [{ type: 'text', text: block.text, providerOptions }] : [];
    case 'thinking':
      return replay ? [{ type: 'reasoning', text: block.thinking, providerOptions }] : [];
    case 'tool_use':
      return [{ type: 'tool-call', ...calls.add(block), input: block.input, providerOptions }];
    default:
      return [];
  }
}

interface CallIdentity {
  toolCallId: string;
  toolName: string;
}

/** Gives each call an id that every provider accepts: some servers repeat ids, or put dots and colons in them. */
class CallRegister {
  readonly #used = new Set<string>();
  readonly #unanswered: (CallIdentity & { originalId: string })[] = [];

  add({ id, name }: ToolCall): CallIdentity {
    const usable = PORTABLE_CALL_ID.test(id) && !this.#used.has(id);
    const toolCallId = usable ? id : `call${String(this.#used.size).padStart(5, '0')}`;
    this.#used.add(toolCallId);
    this.#unanswered.push({ toolCallId, toolName: name, originalId: id });
    return { toolCallId, toolName: name };
  }

  readonly resultPart = ({ tool_use_id: id, output }: ToolResult): Parts<'tool'>[number] => {
    const index = this.#unanswered.findIndex((call) => call.originalId === id);
    if (index < 0) throw new Error(`The result for "${id}" follows no call with that id.`);
    const [{ toolCallId, toolName }] = this.#unanswered.splice(index, 1);
    const type = output.ok === false ? 'error-json' : 'json';
    return { type: 'tool-result', toolCallId, toolName, output: { type, value: output as JSONValue } };
  };
}
