import { css } from 'lit';

/** The icons, buttons and cards that every panel is made of. */
export const widgetStyles = css`
  .sp-icon {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.35;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .sp-line {
    display: flex;
    align-items: center;
    gap: 4px;
    min-width: 0;
  }
  .sp-button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    box-sizing: border-box;
    height: 28px;
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 0.75);
    background: none;
    color: inherit;
    font: inherit;
    white-space: nowrap;
    cursor: pointer;
  }
  .sp-square {
    width: 28px;
    padding: 0;
  }
  .sp-outlined {
    border-color: var(--_border);
    background: var(--_background);
    font-weight: 500;
  }
  .sp-button:hover,
  .sp-button[aria-expanded='true'] {
    background: var(--_hover);
  }
  .sp-primary,
  .sp-primary:hover {
    background: var(--_accent);
    color: var(--_on-accent);
    font-weight: 600;
  }
  .sp-primary:hover {
    filter: brightness(1.08);
  }
  .sp-button[aria-disabled='true'] {
    opacity: 0.38;
    cursor: default;
    &:not(.sp-primary) {
      background: none;
    }
  }
  :is(.sp-button, .sp-check input, .sp-body):focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 1px;
  }
  .sp-body:focus-visible {
    outline-offset: -2px;
  }
  .sp-check {
    display: flex;
    align-items: center;
    gap: 8px;
    min-width: 0;
    min-height: 26px;
    cursor: pointer;
    input {
      flex: none;
      width: 14px;
      height: 14px;
      margin: 0;
      accent-color: var(--_accent);
    }
  }
  .sp-hint {
    margin: 0;
    color: var(--_muted);
    font-size: 0.925em;
  }
  .sp-error {
    margin: 0;
    padding: 6px 10px;
    border-radius: calc(var(--_radius) * 0.75);
    background: var(--_removed-soft);
    color: var(--_removed);
    overflow-wrap: anywhere;
    unicode-bidi: plaintext;
  }

  .sp-card {
    box-sizing: border-box;
    padding: 0;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.25);
    outline: none;
    background: light-dark(var(--_background), var(--_surface));
    color: var(--_text);
    box-shadow: var(--_shadow);
    h2 {
      margin: 0;
      padding: 14px 16px 4px;
      font-size: 1.08em;
      font-weight: 600;
      overflow-wrap: anywhere;
    }
  }
  .sp-body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    padding: 8px 16px;
    overflow: auto;
    > p {
      margin: 0;
    }
  }
  .sp-actions {
    display: flex;
    justify-content: end;
    gap: 8px;
    padding: 8px 16px 14px;
  }

  @media (forced-colors: active) {
    .sp-button:not(.sp-outlined, .sp-primary, .sp-flag, :hover) {
      border-color: Canvas;
    }
    .sp-primary {
      border-width: 2px;
    }
    .sp-button[aria-disabled='true'] {
      color: GrayText;
      opacity: 1;
    }
  }
`;
