import { css } from 'lit';

/** Dialogs and their fields. */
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
    text-overflow: clip;
    resize: vertical;
  }
  .sp-control[type='color'] {
    height: 40px;
    padding: 2px 4px;
  }
  .sp-optional {
    justify-content: space-between;
    min-height: 30px;
    > .sp-control[type='color'] {
      flex: none;
      width: 50%;
      height: 30px;
    }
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
    > .sp-check {
      content-visibility: auto;
      contain-intrinsic-height: 26px;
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
