import { css } from 'lit';

/** Dialogs and their fields, the find bar and the history. */
export const formStyles = css`
  .sp-dialog {
    width: 340px;
    max-height: none;
    overflow: visible;
    &::backdrop {
      background: light-dark(#1b1f271f, #0000004d);
    }
    form {
      display: flex;
      flex-direction: column;
      max-height: min(680px, 100dvh - 14px);
    }
  }
  .sp-wide {
    width: 440px;
  }
  .sp-anchored::backdrop {
    background: none;
  }
  .sp-outcome {
    display: grid;
    gap: 6px;
    padding: 0 16px;
    overflow-wrap: anywhere;
    /* Room is kept, so that a preview that arrives doesn't move the buttons from under the pointer. */
    .sp-hint {
      min-height: 2lh;
      margin-top: 4px;
    }
    b {
      color: var(--_text);
      font-weight: 600;
    }
  }
  .sp-other {
    margin-inline: -8px auto;
    color: var(--_muted);
  }
  .sp-field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 5px;
  }
  .sp-caption {
    color: var(--_muted);
    font-size: 0.925em;
    font-weight: 500;
  }
  .sp-control {
    box-sizing: border-box;
    width: 100%;
    min-width: 0;
    min-height: 30px;
    margin: 0;
    padding: 4px 8px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.75);
    background: var(--_background);
    color: inherit;
    font: inherit;
    text-overflow: ellipsis;
    &:focus-visible {
      border-color: var(--_accent);
      outline: 1px solid var(--_accent);
    }
    &::placeholder {
      color: var(--_muted);
      opacity: 0.85;
    }
  }
  /* The arrow is drawn with gradients, since a strict content security policy allows no image from a data address. */
  @media (forced-colors: none) {
    select.sp-control {
      --_stroke: transparent 42%, var(--_muted) 42% 58%, transparent 58%;
      --_side: right;
      --_first: 14px;
      --_second: 9px;
      padding-inline-end: 24px;
      appearance: none;
      background:
        linear-gradient(45deg, var(--_stroke)) var(--_side) var(--_first) center / 5px 5px no-repeat,
        linear-gradient(-45deg, var(--_stroke)) var(--_side) var(--_second) center / 5px 5px no-repeat
          var(--_background);
      &:dir(rtl) {
        --_side: left;
        --_first: 9px;
        --_second: 14px;
      }
    }
  }
  textarea.sp-control {
    padding-block: 5px;
    white-space: pre;
    resize: vertical;
  }
  .sp-control[type='color'] {
    height: 40px;
    padding: 2px 4px;
  }
  .sp-code {
    font-family: var(--_font-mono);
    direction: ltr;
  }
  .sp-list {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  .sp-row {
    display: flex;
    align-items: center;
    gap: 6px;
    > .sp-control {
      flex: 1 1 0;
    }
    > .sp-button {
      margin-inline: -2px -6px;
      color: var(--_muted);
    }
  }
  .sp-add {
    justify-self: start;
    height: 26px;
    margin-inline-start: -6px;
    padding-inline: 4px 8px;
    gap: 4px;
    color: var(--_accent);
    font-weight: 500;
  }
  .sp-checklist {
    box-sizing: border-box;
    max-height: 204px;
    padding: 3px;
    overflow: hidden auto;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.75);
    background: var(--_background);
    > * {
      padding: 0 6px;
      border-radius: 4px;
    }
    > .sp-hint {
      padding: 6px;
    }
    > .sp-check:hover {
      background: var(--_hover);
    }
    > .sp-check:first-child {
      font-weight: 500;
    }
  }
  .sp-values {
    height: 204px;
  }

  .sp-facts {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(90px, 1fr));
    gap: 10px;
    margin: 0;
    padding: 10px 12px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    dd {
      margin: 0;
      font-weight: 600;
      overflow-wrap: anywhere;
    }
  }
  .sp-bars {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    margin: 0;
    div {
      display: flex;
      align-items: center;
      position: relative;
      padding: 2px 8px;
    }
    div::after {
      content: '';
      position: absolute;
      inset-block: 0;
      inset-inline-start: 0;
      width: var(--_share);
      border-radius: 4px;
      background: var(--_accent-soft);
    }
  }

  .sp-find {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    position: absolute;
    top: 6px;
    inset-inline-end: 20px;
    z-index: 2;
    width: min(400px, 100% - 26px);
    padding: 6px;
    > .sp-line:first-child {
      gap: 0;
    }
    .sp-sought {
      flex: 1;
    }
    .sp-hint {
      padding: 0 6px;
      white-space: nowrap;
    }
    .sp-control {
      min-height: 28px;
      padding-block: 3px;
    }
  }
  .sp-low {
    top: auto;
    bottom: 20px;
  }
  .sp-find-options {
    gap: 12px;
    padding-inline-end: 4px;
    .sp-check {
      flex: none;
      gap: 6px;
    }
  }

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

  /* Smaller text would make iOS zoom the page when a field gets the focus. */
  @media (pointer: coarse) {
    .sp-control {
      font-size: max(16px, 1em);
    }
  }
  @media (forced-colors: active) {
    .sp-bars div::after {
      border-bottom: 2px solid Highlight;
      border-radius: 0;
    }
  }
`;
