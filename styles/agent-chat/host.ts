import { css } from 'lit';

/** The chat's box, which has its size before its contents have loaded. */
export const hostStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    min-width: 0;
    height: var(--agent-chat-height, 480px);
    overflow: hidden;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    color: var(--_text);
    font: var(--_font-size) / 1.55 var(--_font);
  }
  :host([hidden]) {
    display: none;
  }
`;
