import type {
  JSONValue,
  LanguageModelV4FilePart,
  LanguageModelV4Message,
  LanguageModelV4Prompt,
} from '@ai-sdk/provider';
import type { Block, ModelRequest, Replay, ToolCall, ToolResult } from '../agent/loop/messages.js';
import type { Media } from '../base/media.js';

type Parts<Role> = Extract<LanguageModelV4Message, { role: Role }>['content'];

const PORTABLE_CALL_ID = /^[\w-]{1,40}$/;
const HANDOVER = 'Over to you.';
const PICTURES = 'These are the pictures that your calls took. Go on with the request.';

/**
 * Turns a conversation into an AI SDK prompt for `model`. Opaque fields and reasoning go back only to the model that
 * made them, so a conversation can move between providers. Unless `takesPicturesInResults`, tools' pictures follow in a
 * user message, since Chat Completions has only text in a result.
 */
export function toPrompt(
  { messages, systemPrompt }: ModelRequest,
  model: string,
  takesPicturesInResults = false,
): LanguageModelV4Prompt {
  const prompt: LanguageModelV4Prompt = systemPrompt ? [{ role: 'system', content: systemPrompt }] : [];
  const calls = new CallRegister();
  const own = (block: Block | undefined): Replay | undefined =>
    block?.replay?.model === model ? block.replay : undefined;

  for (const message of messages) {
    if (message.role === 'user') addUserMessage(prompt, message.content, message.files);
    else if (message.role === 'tool') {
      const results = message.content.map((result) =>
        takesPicturesInResults ? result : { ...result, image: undefined },
      );
      prompt.push({ role: 'tool', content: results.map(calls.resultPart) });
      const pictures = takesPicturesInResults ? [] : message.content.flatMap(({ image }) => image ?? []);
      if (pictures.length > 0) addUserMessage(prompt, PICTURES, pictures);
    } else {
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
function addUserMessage(prompt: LanguageModelV4Prompt, text: string, files: readonly Media[] = []): void {
  const last = prompt.at(-1);
  if (last?.role === 'tool') prompt.push({ role: 'assistant', content: [{ type: 'text', text: HANDOVER }] });
  const parts: Parts<'user'> = last?.role === 'user' ? last.content : [];
  if (last?.role !== 'user') prompt.push({ role: 'user', content: parts });
  const open = parts.at(-1);
  if (open?.type === 'text') open.text += `\n\n${text}`;
  else parts.push({ type: 'text', text });
  parts.push(...files.map(filePart));
}

function filePart({ mediaType, data, name }: Media): LanguageModelV4FilePart {
  return { type: 'file', mediaType, filename: name, data: { type: 'data', data } };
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

  readonly resultPart = ({ tool_use_id: id, output, image }: ToolResult): Parts<'tool'>[number] => {
    const index = this.#unanswered.findIndex((call) => call.originalId === id);
    if (index < 0) throw new Error(`The result for "${id}" follows no call with that id.`);
    const [{ toolCallId, toolName }] = this.#unanswered.splice(index, 1);
    if (image) {
      const value = [{ type: 'text', text: JSON.stringify(output) } as const, filePart(image)];
      return { type: 'tool-result', toolCallId, toolName, output: { type: 'content', value } };
    }
    const type = output.ok === false ? 'error-json' : 'json';
    return { type: 'tool-result', toolCallId, toolName, output: { type, value: output as JSONValue } };
  };
}
