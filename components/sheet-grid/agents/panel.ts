import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Grid } from '../grid.js';
import { button } from '../panels/widgets/button.js';
import { checkbox } from '../panels/widgets/checkbox.js';
import { ICONS } from '../panels/widgets/icons.js';
import { changeCounts } from '../panels/review/wording.js';
import type { GridStrings } from '../strings.js';
import type { AgentActivity } from './activity.js';
import { canTrust, type OutsideAgent } from './agent.js';
import type { McpSession } from './mcp-session.js';

/** What the badge and its panel show. */
export interface Roster {
  readonly grid: Grid;
  readonly agents: readonly OutsideAgent[];
  readonly activity: AgentActivity;
  /** Absent without the `mcp` attribute. */
  readonly session?: McpSession;
}

const dot = (state: string): TemplateResult => html`<span class="sa-dot sa-${state}"></span>`;

/** Names who is connected and counts their changes. */
export function renderBadge(
  { grid: { strings }, agents, activity, session }: Roster,
  isOpen: boolean,
  toggle: () => void,
): TemplateResult {
  const connected = agents.filter(({ state }) => state === 'connected').map(({ name }) => name);
  const changes = connected.reduce((sum, name) => sum + activity.of(name).total, 0);
  const [state, label] =
    connected.length > 0
      ? ['connected', connected.join(', ')]
      : session?.id
        ? ['available', strings.waitingForAgent]
        : ['off', session ? strings.connectAgent : strings.agents];
  return html`<button
    type="button"
    class="sp-button sa-badge"
    part="agents-badge"
    aria-expanded=${isOpen}
    @click=${toggle}
  >
    ${dot(state)}<bdi>${label}</bdi>
    ${changes > 0 ? html`<span class="sa-tally">${strings.agentChanges(changes)}</span>` : nothing}
  </button>`;
}

export function renderPanel(roster: Roster, close: () => void): TemplateResult {
  const { grid, agents, session } = roster;
  return html`<section
    class="sp-card sa-panel"
    part="agents"
    tabindex="-1"
    aria-label=${grid.strings.agents}
    @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && close()}
  >
    <header class="sp-line">
      <h2>${grid.strings.agents}</h2>
      ${button(grid.strings.closeAgents, close, { icon: ICONS.close })}
    </header>
    ${repeat(
      agents,
      ({ name }) => name,
      (agent) => renderAgent(agent, roster),
    )}
    ${session ? renderSession(session, grid.strings) : nothing}
  </section>`;
}

function renderAgent(agent: OutsideAgent, { grid: { strings, controller, screen }, activity }: Roster): TemplateResult {
  const { name, state, isTrusted } = agent;
  const { latest } = activity.of(name);
  const draft = controller.draft?.source.name === name ? controller.draft : undefined;
  const isOff = state === 'off';
  return html`<div class="sa-section" role="group" aria-label=${name}>
    <div class="sp-line">
      ${dot(state)}<strong><bdi>${name}</bdi></strong
      ><span class="sp-hint">${strings.agentStates[state]}</span>
      ${button(isOff ? strings.allowAgent : strings.revokeAgent, () => (isOff ? agent.allow?.() : agent.revoke()), { className: 'sp-outlined' })}
    </div>
    ${!isOff && canTrust(controller) ? checkbox(strings.alwaysAccept, isTrusted, (isOn) => agent.setTrusted(isOn)) : nothing}
    <ul>
      ${draft ? html`<li><span>${strings.waitsForReview}</span> ${changeCounts(draft.summary, strings)}</li>` : nothing}
      ${latest.map(
        ({ label, summary, time }) =>
          html`<li>
            <time>${time.toLocaleTimeString(screen.locale, { timeStyle: 'short' })}</time> <span>${label}</span>
            ${changeCounts(summary, strings)}
          </li>`,
      )}
    </ul>
  </div>`;
}

function renderSession(session: McpSession, strings: GridStrings): TemplateResult {
  const { id, bridges } = session;
  const hint = (): string => {
    if (!bridges) return strings.notConnected;
    if (bridges.hasOtherVersion) return strings.bridgeOfOtherVersion;
    if (bridges.clients.length > 0) return '';
    if (bridges.isAnyRunning) return strings.askYourAgent;
    const advice = strings.noBridge(location.origin);
    return location.protocol === 'https:' ? `${advice} ${strings.safariBlocksBridge}` : advice;
  };
  return html`<div class="sa-section">
    <div class="sp-line">
      <span>${id ? strings.mcpSession(id) : strings.mcpClients}</span>
      ${button(id ? strings.disconnectAgents : strings.connectAgents, () => (id ? session.disconnect() : session.connect()), { className: 'sp-outlined' })}
    </div>
    <p class="sp-hint" role="status">${hint()}</p>
  </div>`;
}
