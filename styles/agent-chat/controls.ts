import { css } from 'lit';

/** Buttons and icons, shared by the chat and its panels. */
export const controlStyles = css`
  * {
    box-sizing: border-box;
  }
  [hidden] {
    display: none !important;
  }
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 1px;
  }

  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    min-height: 28px;
    padding: 3px 11px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) - 1px);
    background: var(--_background);
    color: inherit;
    font: inherit;
    font-weight: 500;
    cursor: pointer;
  }
  button:hover {
    background: var(--_hover);
  }
  button.primary {
    border-color: transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }
  button.primary:hover {
    filter: brightness(1.08);
  }
  button.primary:disabled {
    background: var(--_hover);
    color: var(--_muted);
    filter: none;
    cursor: default;
  }
  .quiet,
  .icon-button {
    border-color: transparent;
    background: none;
    color: var(--_muted);
  }
  .quiet {
    padding-inline: 6px;
    font-size: 0.92em;
  }
  .icon-button {
    width: 28px;
    padding: 0;
  }
  .chip {
    max-width: 100%;
    border-radius: 14px;
    font-weight: 400;
    text-align: start;
    overflow-wrap: anywhere;
  }
  .chip:hover,
  .chip[aria-pressed='true'] {
    border-color: var(--_accent);
    background: var(--_accent-soft);
  }

  .icon {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .icon.stop,
  .icon.spark {
    fill: currentColor;
  }

  @media (pointer: coarse) {
    button {
      min-height: 36px;
    }
    .icon-button {
      width: 36px;
    }
    /* iOS zooms the page when a smaller field takes focus. */
    input,
    select,
    .field {
      font-size: 16px !important;
    }
  }
`;
