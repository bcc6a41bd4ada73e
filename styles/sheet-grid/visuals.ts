import { css } from 'lit';

/** The panel of charts, the list of highlight rules, and the progress of an AI column. */
export const visualStyles = css`
  .sv-charts {
    box-sizing: border-box;
    width: min(380px, 70cqw);
    overflow: auto;
    container-type: size;
    border-inline-start: 1px solid var(--_border);
    background: var(--_background);
    > .sp-line {
      position: sticky;
      z-index: 1;
      top: 0;
      justify-content: space-between;
      padding: 4px;
      padding-inline-start: 12px;
      border-bottom: 1px solid var(--_line);
      background: var(--_surface);
    }
    strong {
      font-weight: 600;
    }
    agent-sheet-chart {
      padding: 6px 8px 10px 12px;
      border-bottom: 1px solid var(--_line);
    }
  }
  .sv-progress {
    padding: 4px 12px;
    border-bottom: 1px solid var(--_border);
    background: var(--_surface);
    progress {
      flex: 1;
      max-width: 240px;
      accent-color: var(--_accent);
    }
  }
  .sv-rule {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  @container (width < 520px) {
    .sv-charts {
      width: 100cqw;
    }
    .sv-yields {
      display: none;
    }
  }
`;
