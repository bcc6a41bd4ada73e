import { chatErrorMessages, type ChatErrorCode } from '../../src/agent/loop/chat-error.js';
import { countOf } from '../../src/values/names.js';
import { CHART_STRINGS } from '../chart/strings.js';
import type { RecipeText } from './recipes/text.js';

/** Every word of the chat's interface. Set the element's `text` property to replace any of it. */
export const chatText = {
  ...CHART_STRINGS,
  title: 'Assistant',
  demoBadge: 'Demo, not a model',
  noModel: 'No model chosen',
  newConversation: 'New conversation',
  conversations: 'Conversations',
  recipes: 'Recipes',
  settings: 'Settings',
  close: 'Close',

  welcome: 'Ask about this sheet',
  welcomeHint: 'Get answers from the data, or describe a change and see it in the grid.',
  demoHint: 'The demo follows a few fixed rules. It is not a language model.',
  connectModel: 'Connect a model',
  noGrid: 'No grid was found. Put a <sheet-grid> on the page, or name one in the “for” attribute.',
  suggestDescribe: 'Describe this sheet',
  suggestTotal: (measure: string, category: string): string => `Total ${measure} by ${category}`,
  suggestCount: (category: string): string => `Count rows by ${category}`,
  suggestTop: (measure: string): string => `Top 5 rows by ${measure}`,
  suggestChart: (measure: string, category: string): string => `Chart ${measure} by ${category}`,
  suggestPivot: (measure: string, category: string): string => `Pivot ${measure} by ${category} and year`,
  suggestScale: (measure: string): string => `Colour scale on ${measure}`,
  suggestRaise: (measure: string): string => `Raise ${measure} by 5%`,
  suggestDeduplicate: 'Remove duplicates',

  transcript: 'Conversation',
  you: 'You:',
  thinking: 'Working…',
  waitingForModel: 'Waiting for the model to answer…',
  waitingToRetry: (cause: ChatErrorCode, seconds: number): string =>
    `${cause === 'rate_limited' ? 'The provider is limiting requests' : 'The request failed'}. Trying again in ${countOf(seconds, 'second')}…`,
  smallContext: (tokens: number): string =>
    `This model has a context of only ${tokens.toLocaleString()} tokens, so it got fewer tools and less of the conversation. Raise the context length on its server for better answers.`,
  reasoning: 'Reasoning',
  unfinished: 'This request was not finished.',
  jumpToEnd: 'Jump to the latest message',
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'The browser did not allow copying. Select the text and copy it instead.',
  askAgain: 'Ask again',
  retry: 'Retry',
  openSettings: 'Open settings',
  continue: 'Continue',
  saveAsRecipe: 'Save as recipe',
  revert: 'Revert this turn',
  notFinished: 'Not finished',
  accepted: 'Accepted',
  rejected: 'Rejected',
  superseded: 'Superseded',
  reverted: 'Reverted',
  partlyAccepted: 'Turn partly accepted',
  partlyReverted: 'Turn partly reverted',
  tokens: (input: number, cached: number, output: number): string =>
    `${input.toLocaleString()} tokens in${cached ? ` (${cached.toLocaleString()} cached)` : ''}, ${output.toLocaleString()} out`,
  errors: chatErrorMessages,
  /** Words a refusal of the controller or of a tool, whose `message` is in English. */
  refusal: (error: { code: string; message: string }): string => error.message,

  /** A tool's title in its receipt. */
  toolTitle: (name: string): string =>
    name
      .replace(/^grid_/, '')
      .replaceAll('_', ' ')
      .replace(/^./, (first) => first.toUpperCase()),
  toolRunning: 'Running',
  toolFailed: 'Failed',
  toolDenied: 'Denied',
  toolCancelled: 'Not run',
  toolDone: 'Done',
  toolInput: 'Input',
  toolResult: 'Result',
  rowsRead: (rows: number): string => countOf(rows, 'row'),
  rowsChanged: (rows: number, status: 'applied' | 'staged' | 'preview'): string =>
    `${{ applied: 'Applied', staged: 'Proposed', preview: 'Preview' }[status]}${rows ? `: ${countOf(rows, 'row')}` : ''}`,
  /** A change that has since been accepted, rejected or reverted. */
  rowsSettled: (rows: number, outcome: string): string => `${outcome}${rows ? `: ${countOf(rows, 'row')}` : ''}`,
  /** For a change from before the page was loaded, of which the workbook can't tell what became of it. */
  proposedEarlier: 'Proposed earlier',
  appliedEarlier: 'Applied earlier',
  column: 'Column',
  before: 'Before',
  after: 'After',
  nothingChanged: 'Nothing to change',
  moreRows: (shown: number, total: number): string => `First ${shown} of ${countOf(total, 'row')}`,
  draftWaiting: 'Changes are waiting for your review',
  halfDraftWaiting: 'These changes may be incomplete: their request was not finished',
  accept: 'Accept',
  reject: 'Reject',

  message: 'Message',
  placeholder: 'Ask, or describe a change',
  send: 'Send',
  stop: 'Stop',
  dictate: 'Dictate',
  stopDictating: 'Stop dictating',
  dictationFailed: (cause: string): string =>
    `Dictation failed (${cause}). Check that this site may use the microphone.`,

  attach: 'Attach files',
  attaching: 'Reading the files…',
  removeFile: (name: string): string => `Remove ${name}`,
  addedAs: (sheets: readonly string[]): string =>
    `Added as ${sheets.length > 1 ? 'sheets' : 'sheet'} ${sheets.join(', ')}`,
  notAttached: (name: string, cause: string): string => `${name} can't be attached. ${cause}`,
  cannotSee: 'Choose a model that can read pictures and PDFs.',
  pictureUnreadable: "The browser can't read this picture. Save it as PNG or JPEG.",
  fileTooLarge: (megabytes: number): string => `The limit for its kind is ${megabytes} MB.`,
  tooManyFiles: (count: number, megabytes: number): string =>
    `A request takes at most ${count} pictures and PDFs, of ${megabytes} MB together.`,

  noConversations: 'No saved conversations about this sheet yet.',
  deleteConversation: (title: string): string => `Delete “${title}”`,
  confirmDelete: 'Delete',
  deletedElsewhere: 'That conversation was deleted in another tab, so this is a new one.',
  notSaved: 'The browser is not letting this page store data, so this conversation ends when the page closes.',

  provider: 'Provider',
  providers: {
    demo: 'Demo (no key, not a model)',
    anthropic: 'Anthropic',
    openai: 'OpenAI',
    gemini: 'Google Gemini',
    vercel: 'Vercel AI Gateway',
    'openai-compatible': 'OpenAI-compatible',
  },
  baseUrl: 'Base URL',
  baseUrlInvalid: 'Enter a base URL that starts with https:// or http://.',
  apiKey: 'API key',
  keyPlaceholder: 'Paste your key',
  keyOptional: 'Paste your key, if the server needs one',
  keySaved: 'Saved. Paste another to replace it',
  keyOnDevice: (origin: string): string => `A key for ${origin} is stored encrypted in this browser.`,
  keyInMemory: (origin: string): string => `A key for ${origin} is held in memory until this page closes.`,
  rememberKey: 'Remember the key on this device',
  cannotRemember: 'This page is on plain HTTP or its storage is blocked, so a key is kept only until the page closes.',
  forgetKey: 'Forget key',
  model: 'Model',
  loadModels: 'Load models',
  modelsLoaded: (count: number): string => `${countOf(count, 'model')} found. Pick one in the Model field.`,
  testConnection: 'Test connection',
  connecting: 'Connecting…',
  connected: (model: string): string => `Connected. ${model} answered.`,
  save: 'Save',
  whatIsSent: (origin: string): string =>
    `Sent to ${origin}: your key, your messages and their pictures and PDFs, the sheet’s columns, view, selection and recent edits, and any cells that the assistant reads. Scripts on this page can use a saved key, so choose one with a spending limit.`,
  nothingIsSent: 'The demo runs inside this page and sends nothing anywhere.',
};

/** The shape of the chat's text. */
export type ChatText = typeof chatText & Partial<RecipeText>;

/** Replacements for any part of the chat's text. */
export type ChatTextOverrides = {
  [Key in keyof ChatText]?: Key extends 'errors' | 'providers' ? Partial<ChatText[Key]> : ChatText[Key];
};

/** The built-in text with a host's replacements laid over it. */
export function withOverrides(overrides: ChatTextOverrides = {}): ChatText {
  const errors = { ...chatText.errors, ...overrides.errors };
  return { ...chatText, ...overrides, errors, providers: { ...chatText.providers, ...overrides.providers } };
}
