import { css } from 'lit';

/** Colours that stay apart for most kinds of colour blindness. Each has a light and a dark form. */
export const SERIES_COLORS = [
  'var(--_accent)',
  'light-dark(#d9730d, #ffb067)',
  'light-dark(#14906f, #5fd4b0)',
  'light-dark(#b8438f, #f08fce)',
  'light-dark(#6f52c9, #b7a3f7)',
  'light-dark(#1593bd, #72d0f0)',
  'light-dark(#a38a00, #e3cf5a)',
  'light-dark(#c63d3d, #ff8f8f)',
  'light-dark(#5e8c1f, #a9d56e)',
  'light-dark(#8a5a3c, #cfa383)',
];

/** One chart, in the grid or in the chat. */
export const chartStyles = css`
  :host {
    display: block;
    min-width: 0;
    color: var(--_text);
  }
  figure {
    margin: 0;
  }
  figcaption {
    display: flex;
    align-items: center;
    gap: 2px;
    min-height: 28px;
    strong {
      flex: 1;
      font-weight: 600;
      overflow-wrap: anywhere;
    }
  }
  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    padding: 0;
    border: 0;
    border-radius: 6px;
    background: none;
    color: var(--_muted);
    cursor: pointer;
    &:hover {
      background: var(--_hover);
    }
  }
  svg {
    width: 16px;
    fill: none;
    stroke: currentcolor;
    stroke-width: 1.4;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .picture {
    position: relative;
    /* A low panel, as on a phone, still shows the whole picture. */
    height: var(--sheet-chart-height, clamp(120px, 100cqh - 76px, 230px));
  }
  canvas {
    position: absolute;
    border-radius: 6px;
  }
  /* No event tells of a change of theme, but this transition does. */
  .sentinel {
    position: absolute;
    color: var(--_text);
    background-color: var(--_background);
    border-color: var(--_accent);
    transition: 1ms;
  }
  p,
  summary {
    margin: 4px 0 0;
    color: var(--_muted);
    font-size: 12px;
  }
  summary {
    width: fit-content;
    padding-block: 4px;
    cursor: pointer;
  }
  .values {
    max-height: 180px;
    overflow: auto;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 3px 6px;
    border-bottom: 1px solid var(--_line);
    text-align: end;
    &:first-child {
      text-align: start;
    }
  }
  tbody th {
    font-weight: inherit;
  }

  :host([fills]) {
    height: 100%;
    background: var(--_background);
    figure {
      position: relative;
      display: flex;
      flex-direction: column;
      height: 100%;
      overflow: clip;
    }
    figcaption {
      min-height: 0;
      text-align: center;
      strong:not(:empty) {
        padding-top: 8px;
      }
    }
    .picture {
      flex: 1;
      height: auto;
      min-height: 0;
    }
    canvas {
      border-radius: 0;
    }
    p {
      margin: auto;
      padding: 2px 12px;
      text-align: center;
    }
    button,
    details {
      position: absolute;
      z-index: 1;
      background: var(--_background);
    }
    button {
      top: 2px;
      inset-inline-end: 2px;
    }
    details {
      bottom: 0;
      box-sizing: border-box;
      max-width: 100%;
      max-height: 100%;
      padding-inline: 8px;
      overflow: auto;
    }
  }
  /* Out of sight, and still there for a screen reader. */
  :host([fills]:not([selected])) :is(button, details) {
    opacity: 0;
    pointer-events: none;
  }
`;
