import * as v from 'valibot';
import { ChatError } from '../agent/loop/chat-error.js';
import type { Message, Reply, Send } from '../agent/loop/messages.js';
import { systemPrompt } from '../agent/loop/system-prompt.js';
import { MEDIA_TYPES } from '../base/media.js';
import { readBody } from '../sources/read-body.js';
import type { ChatEvent } from './http-send.js';

export interface ChatHandlerOptions {
  /** Asks the model, with the key: what `createProvider` gives. */
  readonly send: Send;
  /** Whether the request may spend the key. Only `true` allows it. There is no default, as that would be an open relay. */
  readonly authorize: (request: Request) => boolean | Promise<boolean>;
  /** Added to the system prompt, which the server sets and the page can't. */
  readonly instructions?: string;
  /** The largest request body. The default is 2 MB. */
  readonly maxBytes?: number;
  /** Hears why a reply failed. The page is told only the kind, since a provider's words can be about the account. */
  readonly onError?: (error: ChatError) => void;
}

const DEFAULT_MAX_BYTES = 2_000_000;

const blocks = v.array(v.looseObject({ type: v.string() }));
const files = v.array(v.object({ mediaType: v.picklist(MEDIA_TYPES), data: v.string(), name: v.optional(v.string()) }));
const requestSchema = v.object({
  messages: v.array(
    v.variant('role', [
      v.object({ role: v.literal('user'), content: v.string(), files: v.optional(files) }),
      v.object({ role: v.literal('assistant'), content: blocks }),
      v.object({ role: v.literal('tool'), content: blocks }),
    ]),
  ),
  tools: v.optional(
    v.array(v.object({ name: v.string(), description: v.string(), input_schema: v.looseObject({}) })),
    [],
  ),
});

const refuse = (status: number, message: string): Response => Response.json({ error: { message } }, { status });

function streamReply(
  options: ChatHandlerOptions,
  { messages, tools }: v.InferOutput<typeof requestSchema>,
  left: AbortSignal,
): Response {
  const cancelled = new AbortController();
  const signal = AbortSignal.any([left, cancelled.signal]);
  const events = new ReadableStream<string>({
    async start(stream) {
      const emit = (event: ChatEvent): void =>
        void (cancelled.signal.aborted || stream.enqueue(`data: ${JSON.stringify(event)}\n\n`));
      try {
        const request = {
          messages: messages as Message[],
          tools,
          systemPrompt: systemPrompt(options.instructions),
          signal,
        };
        emit({ reply: (await options.send({ ...request, onDelta: (delta) => emit({ delta }) })) as Reply });
      } catch (thrown) {
        const error = ChatError.from(thrown);
        emit({ error: error.code });
        if (!signal.aborted) (options.onError ?? console.error)(error);
      }
      if (!cancelled.signal.aborted) stream.close();
    },
    cancel: () => cancelled.abort(),
  });
  const headers = { 'content-type': 'text/event-stream', 'cache-control': 'no-store' };
  return new Response(events.pipeThrough(new TextEncoderStream()), { headers });
}

/** The endpoint for `createHttpSend`, as a function from a `Request` to a `Response`. The tools still run in the page. */
export function createChatHandler(options: ChatHandlerOptions): (request: Request) => Promise<Response> {
  if (typeof options.authorize !== 'function')
    throw new TypeError('createChatHandler needs an authorize function, or anyone could spend the key.');
  return async (request) => {
    if (request.method !== 'POST') return refuse(405, 'Use POST.');
    // Another site can't send this type without a preflight, so it can't ride on the person's cookies.
    if (!request.headers.get('content-type')?.startsWith('application/json'))
      return refuse(415, 'Send application/json.');
    if ((await options.authorize(request)) !== true) return refuse(403, "This request isn't allowed.");
    const text = await readBody(request, options.maxBytes ?? DEFAULT_MAX_BYTES);
    if (text === undefined) return refuse(413, 'The conversation is too large.');
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), requestSchema), text);
    return parsed.success
      ? streamReply(options, parsed.output, request.signal)
      : refuse(400, v.summarize(parsed.issues).slice(0, 400));
  };
}
