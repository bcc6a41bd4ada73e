// The panels that the header opens. Each loads on first use.

import { html } from 'lit';
import type { UserMessage } from '../../src/agent/loop/messages.js';
import type { ChatSession } from './session.js';
import type { ProviderSettings } from './settings/provider-settings.js';
import type { ChatText } from './text.js';

export type Panel = 'settings' | 'conversations' | 'recipes';

/** What the header and its panels show. `settings` is missing where the page supplies the model. */
export interface HeaderContext {
  text: ChatText;
  session: ChatSession | undefined;
  settings: ProviderSettings | undefined;
}

interface PanelContext extends HeaderContext {
  storageKey: string;
  /** The request whose turn is offered as a recipe. */
  request: UserMessage | undefined;
  close(): void;
}

export const LOADERS: Record<Panel, () => Promise<unknown>> = {
  settings: () => import('./settings/settings-panel.js'),
  conversations: () => import('./conversations-panel.js'),
  recipes: () => import('./recipes/recipes-panel.js'),
};

export function renderPanel(
  panel: Panel,
  { text, session, settings, storageKey, request, close }: PanelContext,
): unknown {
  if (panel === 'settings') {
    return (
      settings &&
      html`<agent-chat-settings
        exportparts="button"
        .settings=${settings}
        .text=${text}
        .onSaved=${close}
      ></agent-chat-settings>`
    );
  }
  if (panel === 'recipes') {
    return (
      session &&
      html`<agent-chat-recipes
        exportparts="button"
        .session=${session}
        .text=${text}
        .storageKey=${storageKey}
        .request=${request}
        .onRan=${close}
      ></agent-chat-recipes>`
    );
  }
  return (
    session &&
    html`<agent-chat-conversations
      exportparts="button"
      .session=${session}
      .text=${text}
      .onOpened=${close}
    ></agent-chat-conversations>`
  );
}
