// A pack imports only types from the elements, so that a page can load it by its URL, and it adds nothing to theirs.

import type { ChatText, ChatTextOverrides } from '../agent-chat/text.js';
import type { ChartStrings } from '../chart/strings.js';
import type { GridStrings } from '../sheet-grid/strings.js';
import { actionNames, type ActionWords } from './actions.js';
import { explain, type RefusalWords } from './refusals.js';

/** A language's words for the grid. One that is left out stays English. */
export type GridWords = Partial<GridStrings>;

interface Words {
  readonly grid: GridWords;
  readonly chat: ChatTextOverrides;
  readonly charts: Partial<ChartStrings>;
  readonly actions: ActionWords;
  readonly refusals: RefusalWords;
}

/** Puts a language's words together as the grid's `strings` and the chat's `text`. */
export function createPack({ grid, chat, charts, actions, refusals }: Words): {
  strings: Partial<GridStrings>;
  text: ChatTextOverrides;
} {
  const names = actionNames(grid, actions);
  const refusal: ChatText['refusal'] = (error) => explain(error, refusals);
  const stepName = (label: string): string => names.get(label.toLowerCase().replaceAll(' ', '_')) ?? label;
  const toolTitle = (name: string): string => {
    const tool = name.replace(/^grid_/, '');
    return names.get(tool) ?? tool.charAt(0).toUpperCase() + tool.slice(1).replaceAll('_', ' ');
  };
  return {
    strings: { ...charts, ...grid, refusal, stepName },
    text: { ...charts, ...chat, refusal, toolTitle },
  };
}
