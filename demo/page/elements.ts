import { AgentChat } from '../../components/agent-chat/index.js';
import { SheetGrid } from '../../components/sheet-grid/index.js';

function find<Found>(selector: string, kind: new () => Found): Found {
  const element = document.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`The page has no ${kind.name} at ${selector}.`);
}

export const grid = find('sheet-grid', SheetGrid);
export const chat = find('agent-chat', AgentChat);
export const sampleButtons = find('#samples', HTMLFieldSetElement);
export const filePicker = find('#file', HTMLInputElement);
export const caption = find('#caption', HTMLElement);
export const progress = find('#progress', HTMLProgressElement);
export const afreshButton = find('#afresh', HTMLButtonElement);
export const optionsForm = find('#options', HTMLFormElement);
export const embedCode = find('#embed', HTMLElement);
