import { css } from 'lit';

/** The toolbar, the formula bar, the chips and the footer. */
export const barStyles = css`
  .sp-quiet {
    color: var(--_muted);
  }
  .sp-scroller {
    min-width: 0;
    overflow: auto hidden;
    scrollbar-width: none;
  }
  .sp-active,
  .sp-active:hover,
  .sp-tool[aria-pressed='true'] {
    background: var(--_accent-soft);
    color: var(--_accent);
  }

  .sp-toolbar {
    display: flex;
    flex: 1;
    align-items: center;
    min-width: 0;
    height: 100%;
    padding-inline: 5px 2px;
    overflow: auto hidden;
    outline: none;
    scrollbar-width: none;
  }
  .sp-group {
    display: flex;
    align-items: center;
    gap: 1px;
  }
  .sp-group:is(.sp-travel, .sp-formats, .sp-views)::after {
    content: '';
    height: 16px;
    margin-inline: 4px 5px;
    border-inline-start: 1px solid var(--_border);
  }
  .sp-tool {
    gap: 5px;
    padding: 0 5px;
    span {
      display: none;
    }
  }
  .sp-travel .sp-icon:dir(rtl) {
    scale: -1 1;
  }
  .sp-last {
    margin-inline-start: auto;
  }
  .sp-format-menu,
  .sp-view-menu {
    display: none;
  }
  .sp-search {
    display: flex;
    flex: none;
    align-items: center;
    gap: 5px;
    box-sizing: border-box;
    width: 28px;
    height: 28px;
    margin-inline-end: 5px;
    padding: 0 5px;
    overflow: hidden;
    border: 1px solid transparent;
    border-radius: calc(var(--_radius) * 0.75);
    cursor: pointer;
    input {
      flex: 1;
      width: 0;
      padding: 0;
      border: none;
      outline: none;
      background: none;
      color: var(--_text);
      font: inherit;
    }
    input::placeholder {
      color: var(--_muted);
    }
    &:hover {
      background: var(--_hover);
    }
    &:focus-within {
      width: 170px;
      border-color: var(--_accent);
      outline: 1px solid var(--_accent);
      background: var(--_background);
    }
  }

  .sp-name-box {
    flex: none;
    box-sizing: border-box;
    width: 92px;
    height: 100%;
    padding: 0 10px;
    border: none;
    border-inline-end: 1px solid var(--_line);
    border-radius: 0;
    outline: none;
    background: none;
    color: var(--_muted);
    font: inherit;
    text-overflow: ellipsis;
    &:focus {
      box-shadow: inset 0 0 0 2px var(--_accent);
      color: var(--_text);
    }
  }
  :host(:dir(rtl)) .sp-name-box {
    border-right: none;
    border-left: 1px solid var(--_line);
    text-align: right;
  }
  .sp-formula-mark {
    margin-inline: 8px 2px;
    color: var(--_muted);
  }
  .sp-formula {
    flex: 1;
    position: relative;
    height: 100%;
  }
  /* The text lies behind the field, to colour it and to give it its height. With the focus, it grows over the cells. */
  .sp-formula-box {
    position: absolute;
    inset: 0 0 auto;
    min-height: 100%;
    background: var(--_background);
    > * {
      box-sizing: border-box;
      margin: 0;
      padding: 5px 6px;
      overflow: hidden;
      font: inherit;
      line-height: 19px;
      letter-spacing: inherit;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
    > div {
      max-height: 29px;
      visibility: hidden;
    }
    textarea {
      position: absolute;
      inset: 0;
      width: 100%;
      height: 100%;
      padding-bottom: 0;
      border: none;
      outline: none;
      background: none;
      color: inherit;
      caret-color: var(--_text);
      resize: none;
      scrollbar-width: none;
    }
    &:not(:focus-within) {
      clip-path: inset(0 0 5px);
    }
    &:focus-within {
      z-index: 4;
      outline: 2px solid var(--_accent);
      outline-offset: -2px;
      > div {
        max-height: 124px;
      }
      textarea {
        padding-bottom: 5px;
        overflow-y: auto;
      }
    }
  }
  .sp-colored .sp-formula-box {
    > div {
      visibility: visible;
    }
    textarea {
      color: transparent;
    }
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
  .sp-tab {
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
  @container (width >= 700px) {
    .sp-named .sp-tool {
      padding-inline: 6px 8px;
      span {
        display: inline;
      }
    }
  }
  /* From 1100 px on, the formula bar takes part of the toolbar's line. */
  @container (920px <= width < 1100px) or (width >= 1270px) {
    .sp-views .sp-tool {
      padding-inline: 6px 8px;
      span {
        display: inline;
      }
    }
  }
  @container (780px <= width < 920px) or (1040px <= width < 1100px) or (width >= 1420px) {
    .sp-search {
      width: 132px;
      border-color: var(--_border);
      cursor: text;
      &,
      &:hover {
        background: var(--_background);
      }
      .sp-icon {
        color: var(--_muted);
      }
    }
  }
  @container (width < 610px) {
    .sp-formats,
    .sp-first-page,
    .sp-last-page,
    .sp-figure-avg {
      display: none;
    }
    .sp-format-menu {
      display: flex;
    }
  }
  @container (width < 420px) {
    .sp-views,
    .sp-page-size,
    .sp-figure-sum ~ .sp-figure-count,
    .sp-status:has(+ .sp-pager) {
      display: none;
    }
    .sp-view-menu {
      display: flex;
    }
    .sp-tool {
      padding: 0 8px;
    }
    .sp-name-box {
      width: 68px;
    }
    .sp-pager {
      margin-inline-start: auto;
    }
  }

  @media (forced-colors: active) {
    .sp-tool:is(.sp-active, [aria-pressed='true']):not(:hover),
    .sp-search.sp-active {
      border-color: Highlight;
    }
    .sp-search:not(.sp-active, :focus-within) {
      border-color: Canvas;
    }
    .sp-chip {
      outline: 1px solid;
    }
    .sp-tab[aria-selected='true'] {
      border-bottom: 3px solid Highlight;
    }
    .sp-colored .sp-formula-box > div {
      visibility: hidden;
    }
  }
`;
