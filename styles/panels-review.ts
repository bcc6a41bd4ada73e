import { css } from 'lit';

/** The review bar and the approval dialog, with the buttons and cards that the lazy panels use too. */
export const reviewStyles = css`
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

  .sp-review {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    padding: 6px 8px;
    padding-inline-start: 12px;
    border-bottom: 1px solid var(--_border);
    background: color-mix(in srgb, var(--_accent) 7%, var(--_background));
    .sp-proposal {
      flex: 1 1 auto;
    }
    .sp-check {
      gap: 6px;
      white-space: nowrap;
    }
    .sp-verdict {
      gap: 6px;
      margin-inline-start: auto;
    }
    .sp-error {
      flex-basis: 100%;
    }
    .sp-flag {
      height: 24px;
      border-radius: 12px;
      background: var(--_warning-soft);
      color: var(--_warning);
    }
  }
  .sp-proposal {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 6px;
    min-width: 0;
    margin: 0;
    overflow-wrap: anywhere;
    strong {
      font-weight: 600;
    }
  }
  .sp-count {
    padding: 1px 8px;
    border: 1px solid var(--_border);
    border-radius: 12px;
    background: var(--_background);
    font-size: 0.925em;
    white-space: nowrap;
    unicode-bidi: plaintext;
  }
  .sp-added {
    border-color: transparent;
    background: var(--_added-soft);
    color: var(--_added);
  }
  .sp-removed {
    border-color: transparent;
    background: var(--_removed-soft);
    color: var(--_removed);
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
  .sp-question {
    inset: 0;
    z-index: 3;
    width: min(420px, 100% - 16px);
    height: fit-content;
    max-height: calc(100% - 8px);
    margin: auto;
    &[open] {
      display: flex;
      flex-direction: column;
    }
    pre {
      margin: 0;
      font-family: var(--_font-mono);
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
  }
  .sp-sample {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 6px 14px;
    margin: 0;
    padding: 10px 12px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    > * {
      margin: 0;
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    dt {
      color: var(--_muted);
    }
    dd {
      white-space: normal;
      overflow-wrap: anywhere;
      max-height: 4.2em;
    }
    del {
      color: var(--_removed);
    }
    del + ins::before {
      content: '→';
      margin-inline: 2px 6px;
      color: var(--_muted);
    }
    ins {
      color: var(--_added);
      font-weight: 500;
      text-decoration: none;
    }
  }

  @container (width < 560px) {
    .sp-review {
      .sp-proposal {
        flex-basis: calc(100% - 70px);
      }
      .sp-verdict .sp-button {
        padding: 0 8px;
      }
    }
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
