import type {
  LanguageModelV4FinishReason,
  LanguageModelV4StreamPart,
  LanguageModelV4ToolCall,
  LanguageModelV4Usage,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import { ChatError } from '../agent/loop/chat-error.js';
import type { Block, Delta, Reply, TextBlock, ThinkingBlock, ToolCall, Usage } from '../agent/loop/messages.js';
import type { ModelSetup } from './backend.js';

type Finish = Extract<LanguageModelV4StreamPart, { type: 'finish' }>;
type ProsePart = Extract<LanguageModelV4StreamPart, { type: `${'text' | 'reasoning'}-${'start' | 'delta' | 'end'}` }>;

/** Names a model in `Replay`. */
export function modelKey({ model }: ModelSetup): string {
  return `${model.provider}/${model.modelId}`;
}

/** Assembles a stream into a reply. Tool calls survive only a good finish: a cut stream emits half-made ones. */
export async function readReply(
  stream: ReadableStream<LanguageModelV4StreamPart>,
  setup: ModelSetup,
  onDelta: (delta: Delta) => void,
): Promise<Reply> {
  const blocks = new BlockBuilder(modelKey(setup), onDelta);
  let finish: Finish | undefined;
  await stream.pipeTo(
    new WritableStream({
      write(part) {
        if (part.type === 'error') throw part.error;
        if (part.type === 'finish') finish = part;
        else if (part.type === 'tool-call') blocks.addCall(part);
        else if (isProse(part)) blocks.addProse(part);
      },
    }),
  );
  if (!finish) throw new ChatError('interrupted');

  const ending = endingOf(finish.finishReason);
  const complete = ending === 'end_turn' || ending === 'pause_turn';
  const content = blocks.list.filter((block) =>
    block.type === 'tool_use' ? complete : block.type === 'thinking' || block.text || block.replay,
  );
  const message = setup.messageReplay?.(finish.providerMetadata ?? {});
  if (message && content[0]) content[0].replay = { ...content[0].replay, model: modelKey(setup), message };
  // Gemini and several compatible servers report a plain stop after calling tools.
  const calls = content.some((block) => block.type === 'tool_use');
  return { content, stop_reason: calls ? 'tool_use' : ending, usage: usageOf(finish.usage) };
}

function isProse(part: LanguageModelV4StreamPart): part is ProsePart {
  return /^(text|reasoning)-(start|delta|end)$/.test(part.type);
}

class BlockBuilder {
  readonly list: Block[] = [];
  readonly #open = new Map<string, TextBlock | ThinkingBlock>();

  constructor(
    private readonly model: string,
    private readonly onDelta: (delta: Delta) => void,
  ) {}

  addProse(part: ProsePart): void {
    const type = part.type.startsWith('text') ? 'text' : 'thinking';
    const key = `${type} ${part.id}`;
    let block = this.#open.get(key);
    if (!block || part.type.endsWith('start')) {
      block = type === 'text' ? { type, text: '' } : { type, thinking: '', replay: { model: this.model } };
      this.#open.set(key, block);
      this.list.push(block);
    }
    this.#remember(block, part.providerMetadata);
    if (!('delta' in part) || !part.delta) return;
    if (block.type === 'text') block.text += part.delta;
    else block.thinking += part.delta;
    this.onDelta({ type, text: part.delta });
  }

  addCall(part: LanguageModelV4ToolCall): void {
    if (part.providerExecuted) return;
    const call: ToolCall = { type: 'tool_use', id: part.toolCallId, name: part.toolName, ...parseInput(part.input) };
    this.#remember(call, part.providerMetadata);
    this.list.push(call);
  }

  /** Later metadata wins: OpenAI's final encrypted reasoning comes with the end of the block. */
  #remember(block: Block, metadata: SharedV4ProviderMetadata | undefined): void {
    for (const [provider, fields] of Object.entries(metadata ?? {})) {
      const known = block.replay?.block;
      block.replay = { model: this.model, block: { ...known, [provider]: { ...known?.[provider], ...fields } } };
    }
  }
}

function parseInput(text: string): Pick<ToolCall, 'input' | 'brokenInput'> {
  const broken = { input: {}, brokenInput: text };
  try {
    const input: unknown = JSON.parse(text.trim() || '{}') ?? {};
    return typeof input === 'object' && !Array.isArray(input) ? { input } : broken;
  } catch {
    return broken;
  }
}

function endingOf({ unified, raw }: LanguageModelV4FinishReason): Reply['stop_reason'] {
  if (raw === 'pause_turn') return raw;
  if (unified === 'length' || raw === 'CONTINUATION') return 'max_tokens';
  if (unified === 'content-filter') return 'refusal';
  if (unified === 'stop' || unified === 'tool-calls') return 'end_turn';
  // Self-hosted servers have their own words for a normal end. Any other unknown reason is not to be trusted.
  if (unified === 'other' && /^(eos|eos_token|end_turn|stop_sequence|tool_use)$/.test(raw ?? '')) return 'end_turn';
  throw new ChatError('interrupted', raw);
}

function usageOf({ inputTokens: input, outputTokens: output }: LanguageModelV4Usage): Usage | undefined {
  if (input.total === undefined && output.total === undefined) return undefined;
  const [read, written] = [input.cacheRead ?? 0, input.cacheWrite ?? 0];
  return {
    input_tokens: (input.total ?? 0) - read - written,
    output_tokens: output.total ?? 0,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: written,
  };
}
