import type { LitElement } from 'lit';
import type { Message } from '../../src/agent/loop/messages.js';
import type { LoopOptions } from '../../src/agent/loop/options.js';
import type { ProviderKind } from '../../src/providers/kinds.js';
import type { Transcribe } from './composer/dictation.js';
import type { Hooks } from './hooks.js';
import type { ChatTextOverrides } from './text.js';

/** What the chat's body reads of its element. */
export interface ChatHost extends LitElement, Hooks, Partial<Omit<LoopOptions, 'historyBudget'>> {
  readonly for?: string;
  readonly provider?: ProviderKind;
  readonly model?: string;
  readonly baseUrl?: string;
  readonly storageKey?: string;
  readonly transcribe?: Transcribe;
  readonly suggestions?: readonly string[];
  readonly text?: ChatTextOverrides;
  readonly messages: readonly Message[];
  ask(text: string, options?: { files?: Iterable<File> }): Promise<void>;
}
