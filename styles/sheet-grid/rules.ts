import { css } from 'lit';

/** The arrow of a validation's list, and the card with a cell's note, link or prompt. */
export const ruleStyles = css`
  .sr-arrow,
  .sr-card {
    position: absolute;
    top: 0;
    left: 0;
    visibility: hidden;
  }

  .sr-arrow {
    display: grid;
    place-content: center;
    width: 20px;
    height: 20px;
    padding: 0;
    border: 1px solid var(--_border);
    border-radius: 4px;
    background: var(--_surface);
    color: var(--_text);
    cursor: pointer;
  }

  .sp-card.sr-card {
    width: max-content;
    max-width: min(320px, 90%);
    max-height: 70%;
    padding: 6px 10px;
    overflow: clip;
    overflow-wrap: anywhere;
    pointer-events: none;
    p {
      margin: 0 0 2px;
      white-space: pre-wrap;
    }
  }
`;
