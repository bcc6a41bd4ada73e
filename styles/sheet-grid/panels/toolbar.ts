import { css } from 'lit';

/** The toolbar, which folds its groups into menus as the grid narrows. */
export const toolbarStyles = css`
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
  .sp-group:is(.sp-undo-redo, .sp-formats, .sp-views)::after {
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
  .sp-undo-redo .sp-icon:dir(rtl) {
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

  @container (width >= 760px) {
    .sp-named .sp-tool {
      padding-inline: 6px 8px;
      span {
        display: inline;
      }
    }
  }
  /* From 1100 px on, the formula bar takes part of the toolbar's line. */
  @container (980px <= width < 1100px) or (width >= 1330px) {
    .sp-views .sp-tool {
      padding-inline: 6px 8px;
      span {
        display: inline;
      }
    }
  }
  @container (840px <= width < 980px) or (width >= 1480px) {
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

  @container (width < 670px) {
    .sp-formats {
      display: none;
    }
    .sp-format-menu {
      display: flex;
    }
  }
  @container (width < 420px) {
    .sp-views {
      display: none;
    }
    .sp-view-menu {
      display: flex;
    }
    .sp-tool {
      padding: 0 8px;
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
  }
`;
