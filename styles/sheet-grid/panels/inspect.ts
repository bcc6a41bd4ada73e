import { css } from 'lit';

/** The arrows of a trace, and the results in the what-if and goal seek forms. */
export const inspectStyles = css`
  .sp-arrows {
    position: absolute;
    inset: 0;
    pointer-events: none;
    svg {
      width: 100%;
      height: 100%;
      direction: ltr;
      fill: var(--_accent);
      stroke: var(--_accent);
      stroke-width: 1.5;
    }
    rect {
      fill: none;
    }
    .sp-away {
      stroke-dasharray: 4 3;
    }
    text {
      font-size: 11px;
      paint-order: stroke;
      stroke: var(--_background);
      stroke-width: 4;
    }
  }
  .sp-results {
    width: 100%;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
    :is(th, td) {
      padding: 4px 6px;
      border-bottom: 1px solid var(--_border);
      font-weight: 400;
      text-align: end;
      &:first-child {
        text-align: start;
      }
    }
    td:last-child {
      font-weight: 600;
    }
  }
`;
