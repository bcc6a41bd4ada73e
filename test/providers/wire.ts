// Writes one reply as the server-sent events of each provider's protocol.
export interface Scripted {
  thinking?: string;
  signature?: string;
  text?: string;
  /** `args` is sent as it is, so it may be empty or broken. */
  calls?: { id: string; name: string; args: string }[];
  ending?: 'length' | 'refusal';
}

const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

function anthropic({ thinking, signature, text, calls = [], ending }: Scripted) {
  const blocks = [
    thinking !== undefined && [
      { type: 'thinking', thinking: '' },
      { type: 'thinking_delta', thinking },
      { type: 'signature_delta', signature },
    ],
    text && [{ type: 'text', text: '' }, ...halves(text).map((text) => ({ type: 'text_delta', text }))],
    ...calls.map(({ id, name, args }) => [
      { type: 'tool_use', id, name, input: {} },
      ...halves(args).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
    ]),
  ].filter(Array.isArray);
  const stop_reason = ending === 'length' ? 'max_tokens' : (ending ?? (calls.length ? 'tool_use' : 'end_turn'));
  const usage = { input_tokens: 20, cache_read_input_tokens: 80 };
  return [
    { type: 'message_start', message: { id: 'msg_1', role: 'assistant', content: [], usage } },
    ...blocks.flatMap(([content_block, ...deltas], index) => [
      { type: 'content_block_start', index, content_block },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 7 } },
    { type: 'message_stop' },
  ];
}

function openai({ thinking, signature, text, calls = [], ending }: Scripted) {
  const events: object[] = [{ type: 'response.created', response: { id: 'resp_1', created_at: 1, model: 'm' } }];
  const add = (item: { id: string; [field: string]: unknown }, deltas: object[], finished: object) => {
    const at = { output_index: events.length, item_id: item.id };
    events.push({ type: 'response.output_item.added', ...at, item }, ...deltas.map((delta) => ({ ...at, ...delta })));
    events.push({ type: 'response.output_item.done', ...at, item: { ...item, ...finished } });
  };
  if (thinking !== undefined) {
    const summary = [
      { type: 'response.reasoning_summary_part.added', summary_index: 0 },
      { type: 'response.reasoning_summary_text.delta', summary_index: 0, delta: thinking },
      { type: 'response.reasoning_summary_part.done', summary_index: 0 },
    ];
    add({ type: 'reasoning', id: 'rs_1', encrypted_content: 'provisional' }, summary, { encrypted_content: signature });
  }
  if (text) {
    const deltas = halves(text).map((delta) => ({ type: 'response.output_text.delta', delta }));
    add({ type: 'message', id: 'msg_1' }, deltas, {});
  }
  for (const { id, name, args } of calls) {
    const deltas = halves(args).map((delta) => ({ type: 'response.function_call_arguments.delta', delta }));
    const item = { type: 'function_call', id: `fc_${id}`, call_id: id, name, arguments: '' };
    add(item, deltas, { arguments: args, status: 'completed' });
  }
  const usage = { input_tokens: 100, input_tokens_details: { cached_tokens: 80 }, output_tokens: 7 };
  const incomplete_details = ending && { reason: ending === 'length' ? 'max_output_tokens' : 'content_filter' };
  const type = ending ? 'response.incomplete' : 'response.completed';
  return [...events, { type, response: { usage, incomplete_details } }];
}

function gemini({ thinking, signature, text, calls = [], ending }: Scripted) {
  // Gemini sends whole calls, and reports broken ones only as a reason for finishing.
  const broken = calls.some(({ args }) => args && !args.endsWith('}'));
  const parts = [
    ...(thinking ? [{ text: thinking, thought: true }] : []),
    ...(text ? halves(text).map((text) => ({ text })) : []),
    ...(broken ? [] : calls).map(({ name, args }, index) => ({
      functionCall: { name, args: JSON.parse(args || '{}') },
      thoughtSignature: index === 0 ? signature : undefined,
    })),
  ];
  const stop = broken ? 'MALFORMED_FUNCTION_CALL' : 'STOP';
  const finishReason = ending ? { length: 'MAX_TOKENS', refusal: 'SAFETY' }[ending] : stop;
  const usageMetadata = { promptTokenCount: 100, cachedContentTokenCount: 80, candidatesTokenCount: 7 };
  return [
    ...parts.map((part) => ({ candidates: [{ content: { role: 'model', parts: [part] } }] })),
    { candidates: [{ content: { role: 'model', parts: [{ text: '' }] }, finishReason }], usageMetadata },
  ];
}

function compatible({ thinking, signature, text, calls = [], ending }: Scripted) {
  const detail = { type: 'reasoning.text', index: 0 };
  const deltas = [
    ...(thinking ? halves(thinking) : []).map((text) => ({
      reasoning: text,
      reasoning_details: [{ ...detail, text }],
    })),
    ...(signature ? [{ reasoning_details: [{ ...detail, signature }] }] : []),
    ...(text ? halves(text).map((content) => ({ content })) : []),
    // Calls interleave, and their later fragments carry an empty id and name.
    ...calls.map(({ id, name, args }, index) => ({
      tool_calls: [{ index, id, type: 'function', function: { name, arguments: halves(args)[0] } }],
    })),
    ...calls.map(({ args }, index) => ({
      tool_calls: [{ index, id: '', function: { name: '', arguments: halves(args)[1] } }],
    })),
  ];
  const finish_reason = ending === 'refusal' ? 'content_filter' : (ending ?? 'stop');
  const usage = { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 80 }, completion_tokens: 7 };
  return [...deltas.map((delta) => ({ choices: [{ delta }] })), { choices: [{ delta: {}, finish_reason }], usage }];
}

function vercel({ thinking, signature, text, calls = [], ending }: Scripted) {
  const prose = (kind: string, words: string, providerMetadata?: object) => [
    { type: `${kind}-start`, id: '0' },
    ...halves(words).map((delta) => ({ type: `${kind}-delta`, id: '0', delta })),
    { type: `${kind}-end`, id: '0', providerMetadata },
  ];
  const unified = ending === 'refusal' ? 'content-filter' : (ending ?? (calls.length ? 'tool-calls' : 'stop'));
  const usage = { inputTokens: { total: 100, cacheRead: 80 }, outputTokens: { total: 7 } };
  return [
    ...(thinking ? prose('reasoning', thinking, { anthropic: { signature } }) : []),
    ...(text ? prose('text', text) : []),
    ...calls.map(({ id, name, args }) => ({ type: 'tool-call', toolCallId: id, toolName: name, input: args })),
    { type: 'finish', finishReason: { unified }, usage },
  ];
}

export const protocols = { anthropic, openai, gemini, 'openai-compatible': compatible, vercel };
export type Kind = keyof typeof protocols;
export const kinds = Object.keys(protocols) as Kind[];

export function frame(events: object[]): string {
  return events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
}
