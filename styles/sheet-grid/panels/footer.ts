import { css } from 'lit';

/** The chips, the sheet tabs, the status bar and the pager. */
export const footerStyles = css`
  .sp-quiet {
    color: var(--_muted);
  }
  .sp-scroller {
    min-width: 0;
    overflow: auto hidden;
    scrollbar-width: none;
  }

  .sp-chips {
    display: flex;
    align-items: center;
    gap: 4px;
    height: 33px;
    padding: 0 4px;
    border-top: 1px solid var(--_border);
    > .sp-button {
      height: 24px;
      padding: 0 8px;
    }
    .sp-scroller {
      gap: 6px;
      padding: 3px;
    }
  }
  .sp-chip {
    display: flex;
    flex: none;
    align-items: center;
    max-width: 300px;
    border-radius: 12px;
    background: var(--_accent-soft);
    color: light-dark(color-mix(in srgb, var(--_accent) 85%, black), var(--_accent));
    font-size: 0.96em;
    font-weight: 500;
    > * {
      height: 24px;
      border-radius: 12px;
    }
    > :first-child {
      flex: initial;
      gap: 4px;
      min-width: 0;
      padding: 0;
      padding-inline: 7px 0;
    }
    .sp-square {
      width: 24px;
    }
    .sp-icon {
      width: 14px;
      height: 14px;
    }
    .sp-button:hover {
      background: none;
    }
    .sp-square:hover {
      background: var(--_accent-soft);
    }
  }

  .sp-tabs {
    display: flex;
    height: 100%;
  }
  .sp-tabs + .sp-button {
    width: 26px;
    height: 26px;
    margin-inline: 3px;
  }
  .sp-tab[data-drop='before'] {
    border-inline-start: 3px solid var(--_accent);
  }
  .sp-tab[data-drop='after'] {
    border-inline-end: 3px solid var(--_accent);
  }
  .sp-tab::after {
    content: '';
    position: absolute;
    inset: auto 4px 3px;
    height: 3px;
    border-radius: 2px;
    background: var(--_tab-color, none);
  }
  .sp-tab {
    position: relative;
    display: flex;
    flex: none;
    align-items: center;
    gap: 4px;
    max-width: 200px;
    padding: 0 12px;
    border: none;
    border-inline-end: 1px solid var(--_border);
    background: none;
    color: var(--_muted);
    font: inherit;
    font-weight: 500;
    cursor: pointer;
    &:hover {
      background: var(--_hover);
    }
    &:focus-visible {
      outline: 2px solid var(--_accent);
      outline-offset: -2px;
    }
    &[aria-selected='true'] {
      background: var(--_background);
      color: var(--_text);
      box-shadow: inset 0 -2px var(--_accent);
    }
    .sp-icon {
      width: 14px;
      margin-inline-end: -5px;
      color: var(--_muted);
    }
    &[data-mark]::before {
      content: '';
      margin-inline-end: 2px;
      border: 3.5px solid var(--_accent);
      border-radius: 50%;
    }
    &[data-mark='added']::before {
      border-color: var(--_added);
    }
    &[data-mark='removed']::before {
      border-color: var(--_removed);
    }
    &[data-mark='removed'] .sp-label {
      text-decoration: line-through;
    }
  }
  .sp-status {
    display: flex;
    flex: none;
    gap: 14px;
    margin-inline-start: auto;
    padding: 0 12px;
    color: var(--_muted);
    font-size: 0.925em;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
    b {
      color: var(--_text);
      font-weight: 600;
    }
  }
  .sp-pager {
    display: flex;
    flex: none;
    align-items: center;
    padding-inline: 3px;
    border-inline-start: 1px solid var(--_border);
    font-size: 0.925em;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
    .sp-button {
      height: 24px;
    }
    .sp-square {
      width: 24px;
    }
    > bdi {
      padding: 0 4px;
    }
  }

  .sg-footer .sp-chips {
    display: none;
    min-width: 0;
    height: 100%;
    border: none;
  }
  @container (width >= 920px) {
    .sg-footer .sp-chips {
      display: flex;
    }
    :host(:not([hide-footer])) .sg-notices .sp-chips {
      display: none;
    }
  }

  @container (width < 610px) {
    .sp-first-page,
    .sp-last-page,
    .sp-figure-avg {
      display: none;
    }
  }
  @container (width < 420px) {
    .sp-page-size,
    .sp-figure-sum ~ .sp-figure-count,
    .sp-status:has(+ .sp-pager) {
      display: none;
    }
    .sp-pager {
      margin-inline-start: auto;
    }
  }

  @media (forced-colors: active) {
    .sp-chip {
      outline: 1px solid;
    }
    .sp-tab[aria-selected='true'] {
      border-bottom: 3px solid Highlight;
    }
  }
`;
