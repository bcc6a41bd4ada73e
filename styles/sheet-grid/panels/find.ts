import { css } from 'lit';

/** The find bar. */
export const findStyles = css`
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
    flex-wrap: wrap;
    gap: 6px 12px;
    padding-inline-end: 4px;
    .sp-check {
      flex: none;
      gap: 6px;
    }
  }
`;
