/** Each way that a turn can end badly, with its cause and the next step. */
export const chatErrorMessages = {
  auth: 'The provider did not accept the API key. Check the key in the settings.',
  forbidden:
    'The provider does not allow this request. Check that the account may use this model, and from this place.',
  quota: 'The account has no credit or quota left. Check its billing with the provider, or choose another provider.',
  rate_limited: 'The provider is limiting requests. Wait a moment, then retry.',
  not_found: 'The provider does not know this model or address. Check the model and the base URL in the settings.',
  too_long: 'The request is too long for this model. Start a new conversation, or give the model a larger context.',
  rejected: 'The provider rejected the request. Check the settings, or choose another model.',
  file_refused: 'The model could not take the attached picture or PDF. Choose another model, or ask without it.',
  server: 'The provider had a server error. Retry in a moment.',
  cors: 'The server does not allow requests from this page (CORS). Allow this origin on the server, or use a proxy.',
  local_network:
    'The local server could not be reached. Start it, and allow local network access for this site in the browser.',
  offline: 'This device is offline. Reconnect, then retry.',
  unreachable:
    "The provider could not be reached. Check the base URL, the network and the page's Content Security Policy.",
  disconnected: 'The connection closed before the provider answered. Retry, or check the server and the network.',
  timeout: 'The provider stopped answering. Retry, or check that the server is running.',
  settings: 'The provider is not fully set up. Complete the settings.',
  interrupted: 'The reply was interrupted before it was complete. Retry to go on.',
  refusal: 'The model declined to answer. Rephrase the request, or choose another model.',
  cut_off: 'The reply reached the output limit and was cut off. Continue, or ask for less at once.',
  empty: 'The model sent an empty reply. Retry, or choose another model.',
  step_limit: 'The assistant reached its limit of steps for one request. Continue to let it go on.',
  other_document: 'This request was about another document. Open that one to go on, or ask anew.',
  failed: 'The request failed. Retry, or check the settings.',
};

/** Names the cause of a `ChatError`. */
export type ChatErrorCode = keyof typeof chatErrorMessages;

/** Why a turn ended early. `detail` holds the provider's own words; it never holds the API key. */
export class ChatError extends Error {
  override readonly name = 'ChatError';
  /** With `too_long`: the tokens that the model can hold, if that is known. */
  readonly contextWindow?: number;

  constructor(
    readonly code: ChatErrorCode,
    readonly detail: string = '',
    options?: ErrorOptions & { contextWindow?: number },
  ) {
    super(detail ? `${chatErrorMessages[code]} (${detail})` : chatErrorMessages[code], options);
    this.contextWindow = options?.contextWindow;
  }

  /** Wraps whatever a host's function threw. */
  static from(thrown: unknown): ChatError {
    return thrown instanceof ChatError ? thrown : new ChatError('failed', messageOf(thrown), { cause: thrown });
  }
}

/** The message of anything that can be thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

const BAD_ENDINGS: Partial<Record<string, ChatErrorCode>> = {
  max_tokens: 'cut_off',
  length: 'cut_off',
  model_context_window_exceeded: 'cut_off',
  refusal: 'refusal',
  content_filter: 'refusal',
  schema_enforcement_failed: 'interrupted',
};

/** Why a reply with this stop reason, in Anthropic's or OpenAI's words, can't be trusted; `undefined` if it can. */
export function faultOfEnding(stopReason: string | null | undefined): ChatErrorCode | undefined {
  return BAD_ENDINGS[stopReason ?? ''];
}
