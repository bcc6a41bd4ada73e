import { css } from 'lit';

/** The list of undo steps. */
export const historyStyles = css`
  .sp-history {
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    width: min(232px, 60cqw);
    border-inline-start: 1px solid var(--_border);
    outline: none;
    background: var(--_surface);
    > .sp-line {
      justify-content: space-between;
      padding: 4px;
      padding-inline-start: 12px;
    }
    strong {
      font-weight: 600;
    }
    > .sp-hint {
      padding: 4px 12px;
    }
    ol {
      margin: 0;
      padding: 0 6px 6px;
      overflow: auto;
      list-style: none;
    }
  }
  .sp-step {
    display: grid;
    grid-template-columns: 8px minmax(0, 1fr);
    align-items: center;
    gap: 0 10px;
    width: 100%;
    padding: 5px 8px;
    border: none;
    border-radius: calc(var(--_radius) * 0.75);
    background: none;
    color: inherit;
    font: inherit;
    text-align: start;
    cursor: pointer;
    &::before {
      content: '';
      box-sizing: border-box;
      height: 8px;
      border: 4px solid var(--_border);
      border-radius: 50%;
    }
    .sp-label {
      grid-column: 2;
      justify-self: start;
      max-width: 100%;
    }
    &:hover {
      background: var(--_hover);
    }
    &:focus-visible {
      outline: 2px solid var(--_accent);
      outline-offset: -2px;
    }
    &[aria-current] {
      background: var(--_accent-soft);
      font-weight: 600;
    }
    &[aria-current]::before {
      border-color: var(--_accent);
    }
    .sp-hint {
      font-weight: 400;
    }
  }
  .sp-undone {
    color: var(--_muted);
    &::before {
      border-width: 1px;
      border-color: var(--_muted);
    }
  }
`;
