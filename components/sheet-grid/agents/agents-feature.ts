import { html, nothing, type LitElement } from 'lit';
import { DEFAULT_PORT } from '../../../src/adapters/bridge/protocol.js';
import { hasWebMcp } from '../../../src/adapters/webmcp.js';
import type { GridController } from '../../../src/controller/types.js';
import { agentStyles } from '../../../styles/sheet-grid/agents.js';
import type { GridHost } from '../../context.js';
import type { Grid, GridFeature, Region } from '../grid.js';
import { AgentActivity } from './activity.js';
import { BrowserAgent } from './browser-agent.js';
import { McpSession } from './mcp-session.js';
import { renderBadge, renderPanel, type Roster } from './panel.js';

/** Keeps something started for as long as the controller and an attribute's value stay the same. */
class Binding {
  value?: string;
  #controller?: GridController;
  #end?: AbortController;

  constructor(private readonly start: (controller: GridController, value: string, signal: AbortSignal) => void) {}

  update(controller: GridController, value: string | undefined): void {
    if (value === this.value && controller === this.#controller) return;
    this.#end?.abort();
    [this.#controller, this.value, this.#end] = [controller, value, new AbortController()];
    if (value !== undefined) this.start(controller, value, this.#end.signal);
  }
}

/** The `webmcp` and `mcp` attributes, and the badge that shows who is connected through them. */
class AgentsFeature implements GridFeature {
  readonly styles = agentStyles;
  readonly #activity = new AgentActivity();
  readonly #browserAgent = new BrowserAgent(() => this.grid.element.requestUpdate());
  readonly #session: McpSession;
  readonly #log = new Binding((controller, _, signal) => this.#activity.follow(controller, signal));
  readonly #webmcp = new Binding((controller, prefix, signal) => this.#browserAgent.offer(controller, prefix, signal));
  readonly #mcp = new Binding((controller, port, signal) => this.#offerMcp(controller, port, signal));
  #isOpen = false;

  constructor(private readonly grid: Grid) {
    this.#session = new McpSession(grid);
  }

  hostConnected(): void {
    this.hostUpdated();
  }

  hostDisconnected(): void {
    this.hostUpdated();
  }

  hostUpdated(): void {
    // The element's own controller. The grid's is that of the preview while a file loads.
    const { controller, isConnected } = this.grid.element as LitElement & GridHost;
    this.#log.update(controller, isConnected ? '' : undefined);
    this.#webmcp.update(controller, isConnected && hasWebMcp() ? this.#setting('webmcp') : undefined);
    this.#mcp.update(controller, isConnected ? this.#setting('mcp') : undefined);
  }

  render(region: Region): unknown {
    if (this.#webmcp.value === undefined && this.#mcp.value === undefined) return nothing;
    if (region === 'overlay') return this.#isOpen ? renderPanel(this.#roster, () => this.#close()) : nothing;
    // The badge shows even when the footer is hidden, so that the person always sees who is connected.
    if (region !== (this.grid.element.hasAttribute('hide-footer') ? 'belowCells' : 'footer')) return nothing;
    return html`<div class="sa-region">${renderBadge(this.#roster, this.#isOpen, () => void this.#toggle())}</div>`;
  }

  get #roster(): Roster {
    const session = this.#mcp.value === undefined ? undefined : this.#session;
    const agents = [...(session?.clients ?? []), ...(this.#webmcp.value === undefined ? [] : [this.#browserAgent])];
    return { grid: this.grid, activity: this.#activity, agents, session };
  }

  /** Frameworks write a boolean property as "true" or "false". */
  #setting(attribute: string): string | undefined {
    const value = this.grid.element.getAttribute(attribute);
    if (value === null || value === 'false') return undefined;
    return value === 'true' ? '' : value;
  }

  #offerMcp(controller: GridController, value: string, signal: AbortSignal): void {
    const port = Number(value || DEFAULT_PORT);
    try {
      if (!Number.isInteger(port) || port < 1 || port > 65_535) throw new Error(`"${value}" isn't a port number.`);
      this.#session.offer(controller, port, signal);
    } catch (error) {
      // Storage is refused in a sandboxed frame, and credentials can't be kept without it.
      this.#mcp.value = undefined;
      this.grid.element.removeAttribute('mcp');
      console.error(`<sheet-grid>: mcp is off. ${(error as Error).message}`);
    }
  }

  async #toggle(): Promise<void> {
    if (this.#isOpen) return this.#close();
    const { element } = this.grid;
    const { session, agents } = this.#roster;
    if (session && !session.id && !agents.some(({ state }) => state === 'connected')) session.connect();
    this.#isOpen = true;
    element.requestUpdate();
    await element.updateComplete;
    this.#find('.sa-panel')?.focus();
  }

  #close(): void {
    this.#isOpen = false;
    this.grid.element.requestUpdate();
    this.#find('.sa-badge')?.focus();
  }

  #find(selector: string): HTMLElement | null | undefined {
    return this.grid.element.shadowRoot?.querySelector(selector);
  }
}

export function createFeature(grid: Grid): GridFeature {
  return new AgentsFeature(grid);
}
