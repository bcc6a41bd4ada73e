import { countOf } from '../../../src/values/names.js';

/** The words of the agents' badge, its panel and the pairing dialog. */
export const AGENT_STRINGS = {
  agents: 'Agents',
  closeAgents: 'Close',
  connectAgent: 'Connect an agent',
  waitingForAgent: 'Waiting for an agent',
  agentChanges: (count: number): string => countOf(count, 'change'),
  agentStates: { connected: 'Connected', available: 'Can use this grid', away: 'Not connected', off: 'Turned off' },
  waitsForReview: 'Waiting for your review',
  alwaysAccept: "Always accept this client's edits",
  allowAgent: 'Allow',
  dontAllowAgent: "Don't allow",
  revokeAgent: 'Revoke',
  mcpClients: 'MCP clients',
  mcpSession: (id: string): string => `Session ${id}`,
  connectAgents: 'Connect',
  disconnectAgents: 'Disconnect',
  notConnected: 'No program on this computer can reach the grid.',
  askYourAgent: 'Ask your agent to use the spreadsheet. You decide here whether to allow it.',
  noBridge: (origin: string): string =>
    `Start the app in which you set up “agent-sheet mcp”. If it is running, check that it allows ${origin}, and that the browser lets this page reach this computer.`,
  safariBlocksBridge: 'Safari may block that from an HTTPS page. If so, use Chrome, Edge or Firefox.',
  bridgeOfOtherVersion: 'The agent-sheet command and this page have different versions. Update the older one.',
  allowClient: (client: string): string => `Allow “${client}” to use this grid?`,
  clientWillEdit: 'It will be able to read and edit the grids that you connect on this site, until you revoke it.',
  clientWillRead:
    'It will be able to read this grid, and to use others that you connect on this site, until you revoke it.',
  clientNamesItself:
    'A program on this computer gave this name. Allow it only if you have just asked it to use the grid.',
  clientReplacesAnother: 'You have already allowed a client of this name. Allowing this one takes that access away.',
};
