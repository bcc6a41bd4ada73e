import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { ChatError, faultOfEnding } from '../../src/agent/loop/chat-error.js';
import { textOf, type Block, type Send } from '../../src/agent/loop/messages.js';
import type { GridController } from '../../src/controller/types.js';
import { Screen, connectPorts } from '../../src/controller/view/screen.js';
import { findSheet } from '../../src/store/lookup.js';
import { parseArea } from '../../src/values/address.js';
import { registryFor, type GridHost, type GridRegistry } from '../context.js';
import type { CellLinks } from './transcript/markdown.js';

type Chat = ReactiveControllerHost & HTMLElement & { for?: string; controller?: GridController };

const EVENTS = [
  'transaction.committed',
  'draft.changed',
  'draft.accepted',
  'draft.rejected',
  'catalog.changed',
  'sheet.activated',
] as const;

/** Finds a chat's grid, hears of its changes and lends it the chat's model, for as long as the chat is on the page. */
export class GridLink implements ReactiveController {
  /** The grid's element, unless the chat was handed a controller. */
  grid?: GridHost;
  controller?: GridController;
  /** Rises with each change of the grid's data, draft or permissions. */
  changes = 0;

  #registry?: GridRegistry;
  #leaveRegistry?: () => void;
  #undo: (() => void)[] = [];
  #lent?: Send;
  #cells?: CellLinks & { hasRows: boolean };

  constructor(private readonly chat: Chat) {
    chat.addController(this);
  }

  hostConnected(): void {
    this.#registry = registryFor(this.chat);
    this.#leaveRegistry = this.#registry.subscribe(() => this.chat.requestUpdate());
    this.chat.requestUpdate();
  }

  hostDisconnected(): void {
    this.#leaveRegistry?.();
    this.#release();
  }

  /** Looks for the grid again. With a `send`, the grid's AI column can use it. */
  refresh(send: Send | undefined): void {
    if (!this.chat.isConnected) return;
    this.grid = this.chat.controller ? undefined : this.#registry?.find(this.chat, this.chat.for);
    const controller = this.chat.controller ?? this.grid?.controller;
    if (controller === this.controller && send === this.#lent && this.#undo.length > 0) return;
    this.#release();
    [this.controller, this.#lent, this.#cells] = [controller, send, undefined];
    if (!controller) return;
    const onChange = (): void => {
      this.changes++;
      this.chat.requestUpdate();
    };
    this.#undo = EVENTS.map((type) => controller.on(type, onChange));
    if (send) this.#undo.push(lendModel(controller, send));
  }

  /** What conversations are stored under: the grid's name within the host's storage key, or else within the page. */
  scopeFor(storageKey: string | undefined): string {
    const { grid } = this;
    const name = grid?.id || grid?.getAttribute('persist') || grid?.getAttribute('src')?.split('?')[0] || '';
    return JSON.stringify([storageKey ?? location.pathname, name]);
  }

  /** Stays the same object until data first arrives, which decides what counts as a cell. */
  cellLinks(controller: GridController): CellLinks {
    const hasRows = this.#cells?.hasRows || controller.getSchema().rowCount > 0;
    if (this.#cells?.hasRows !== hasRows) this.#cells = { hasRows, ...cellLinksOf(controller) };
    return this.#cells;
  }

  #release(): void {
    for (const undo of this.#undo.splice(0)) undo();
  }
}

function lendModel(controller: GridController, send: Send): () => void {
  return connectPorts(controller, {
    async model({ system, prompt, signal = new AbortController().signal }) {
      const messages = [{ role: 'user', content: prompt } as const];
      const reply = await send({ messages, tools: [], systemPrompt: system, signal, onDelta: () => undefined });
      const fault = faultOfEnding(reply.stop_reason);
      if (fault) throw new ChatError(fault);
      return textOf(reply.content as Block[]);
    },
  });
}

function cellLinksOf(controller: GridController): CellLinks {
  return {
    exists(reference) {
      const area = parseArea(reference);
      const screen = new Screen(controller);
      const sheet = area?.sheet === undefined ? screen.sheet : findSheet(screen.drafted.sheets, area.sheet);
      return !!area && !!sheet && area.bottom <= sheet.order.count && area.right <= sheet.columns.length;
    },
    select(reference) {
      const range = reference.slice(reference.lastIndexOf('!') + 1);
      const sheet = parseArea(reference)?.sheet;
      const person = controller.as({ kind: 'user' });
      if (sheet) person.activateSheet(sheet);
      person.select({ range });
    },
  };
}
