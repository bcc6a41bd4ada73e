import { css } from 'lit';

/** The lists beside the cells: findings, a trace, and what a draft does. */
export const cellListStyles = css`
  .sp-cell-list {
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    width: min(280px, 60cqw);
    border-inline-start: 1px solid var(--_border);
    outline: none;
    background: var(--_surface);
    > .sp-line {
      justify-content: space-between;
      padding: 4px;
      padding-inline-start: 12px;
    }
    strong,
    b {
      font-weight: 600;
    }
    .sp-entries {
      padding: 0 6px 6px;
      overflow: auto;
      > :is(p, .sp-button) {
        margin: 6px;
      }
    }
    ul {
      margin: 0;
      padding: 0;
      list-style: none;
    }
    del {
      color: var(--_muted);
    }
  }
  .sp-cell-entry {
    display: grid;
    gap: 2px;
    width: 100%;
    padding: 6px;
    border: none;
    border-radius: calc(var(--_radius) * 0.75);
    background: none;
    color: inherit;
    font: inherit;
    text-align: start;
    overflow-wrap: anywhere;
    cursor: pointer;
    &:hover {
      background: var(--_hover);
    }
    &:focus-visible {
      outline: 2px solid var(--_accent);
      outline-offset: -2px;
    }
  }
`;
