import { css } from 'lit';

/** What cell types put in the editor. */
export const cellTypeStyles = css`
  .sg-with-picker :is(.sg-input, .sg-backdrop) {
    padding-inline-end: 28px;
  }

  .sg-pick,
  .sg-date {
    position: absolute;
    top: 0;
    right: 0;
    box-sizing: border-box;
    width: 26px;
    height: 100%;
    padding: 5px;
    border: none;
    background: none;
    color: var(--_muted);
    cursor: pointer;
  }

  .sg-pick:hover {
    color: var(--_accent);
  }

  .sg-pick svg {
    display: block;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.3;
    stroke-linejoin: round;
  }

  .sg-date {
    width: 100%;
    opacity: 0;
    pointer-events: none;
  }

  .sg-replaced :is(.sg-input, .sg-backdrop) {
    position: absolute;
    opacity: 0;
    pointer-events: none;
  }

  .sg-own {
    display: grid;
    min-height: calc(var(--_cell-height) - 4px);
  }

  .sg-status {
    padding: 6px 10px;
    color: var(--_muted);
  }
`;
