import { css } from 'lit';

/** Menus, and the suggestions under a formula. */
export const menuStyles = css`
  .sp-label {
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
    unicode-bidi: plaintext;
  }
  .sp-detail {
    flex: none;
    margin-inline-start: auto;
    padding-inline-start: 16px;
    color: var(--_muted);
    font-size: 0.925em;
    font-variant-numeric: tabular-nums;
  }
  .sp-mirrored:dir(rtl) {
    scale: -1 1;
  }
  .sp-menu,
  .sp-completion,
  .sp-dialog {
    position: fixed;
    inset: 0 auto auto 0;
    max-width: calc(100vw - 12px);
    margin: 0;
  }
  .sp-menu {
    min-width: 180px;
    max-width: min(340px, 100vw - 12px);
    max-height: calc(100dvh - 12px);
    padding: 4px;
    overflow: hidden auto;
    overscroll-behavior: contain;
    user-select: none;
    -webkit-user-select: none;
    hr {
      margin: 4px -4px;
      border: none;
      border-top: 1px solid var(--_line);
    }
  }
  .sp-item {
    display: flex;
    align-items: center;
    gap: 9px;
    box-sizing: border-box;
    width: 100%;
    height: 28px;
    padding: 0 8px;
    border: none;
    border-radius: calc(var(--_radius) * 0.75);
    outline: none;
    background: none;
    color: inherit;
    font: inherit;
    text-align: start;
    cursor: pointer;
    .sp-icon {
      color: var(--_muted);
    }
    .sp-label {
      flex: 1 1 auto;
      text-align: -webkit-match-parent;
      text-align: match-parent;
    }
    .sp-mirrored {
      margin-inline: -4px;
    }
    &:is(:focus, [aria-expanded='true'], [aria-selected='true'], [role='option']:hover) {
      background: var(--_hover);
    }
    &[aria-checked='true'] .sp-icon {
      color: var(--_accent);
      stroke-width: 1.8;
    }
    &[aria-disabled='true'] {
      cursor: default;
      > * {
        opacity: 0.42;
      }
    }
  }
  .sp-danger,
  .sp-danger .sp-icon {
    color: var(--_removed);
  }
  .sp-swatch {
    flex: none;
    width: 16px;
    height: 16px;
    border-radius: 4px;
    box-shadow: inset 0 0 0 1px #8885;
    forced-color-adjust: none;
  }

  .sp-completion {
    width: max-content;
    min-width: 200px;
    max-width: min(380px, 100vw - 12px);
    [role='listbox'] {
      padding: 4px;
    }
    [role='listbox'] + .sp-signature {
      border-top: 1px solid var(--_line);
    }
    /* A signature alone must not keep the pointer from the cells under it. */
    &:not(:has([role='listbox'])) {
      pointer-events: none;
    }
  }
  .sp-signature {
    display: grid;
    gap: 2px;
    padding: 7px 12px;
    code {
      font: 0.925em / 1.45 var(--_font-mono);
    }
    b {
      color: var(--_accent);
    }
  }

  @media (pointer: coarse) {
    .sp-item {
      height: 38px;
    }
  }
  @media (forced-colors: active) {
    .sp-item:is(:focus, [aria-selected='true']) {
      outline: 2px solid Highlight;
      outline-offset: -2px;
    }
    .sp-item[aria-disabled='true'] {
      color: GrayText;
      > * {
        opacity: 1;
      }
    }
  }
`;
