import { css } from 'lit';

/** The agents' badge and panel. */
export const agentStyles = css`
  .sa-place {
    display: flex;
    flex: none;
    justify-content: end;
    max-width: 45%;
    margin-inline-start: auto;
    padding: 0 4px;
  }
  .sp-status ~ .sa-place {
    margin-inline-start: 0;
  }
  .sg-notices > .sa-place {
    max-width: none;
    padding: 2px 4px;
    border-top: 1px solid var(--_border);
    background: var(--_surface);
  }
  .sa-badge {
    flex: 0 1 auto;
    min-width: 0;
    height: 24px;
    padding: 0 8px;
    bdi {
      overflow: hidden;
      text-overflow: ellipsis;
    }
  }
  .sa-tally {
    color: var(--_muted);
  }
  .sa-dot {
    flex: none;
    box-sizing: border-box;
    width: 8px;
    height: 8px;
    border: 1.5px solid var(--_muted);
    border-radius: 50%;
  }
  .sa-available {
    border-color: var(--_accent);
  }
  .sa-connected {
    border: 4px solid var(--_added);
  }
  .sa-warning {
    padding: 6px 10px;
    border-radius: calc(var(--_radius) * 0.75);
    background: var(--_warning-soft);
    color: var(--_warning);
  }

  .sa-panel {
    position: absolute;
    inset-block-end: 6px;
    inset-inline-end: 6px;
    z-index: 2;
    width: min(340px, 100% - 12px);
    max-height: calc(100% - 12px);
    overflow: auto;
    header {
      justify-content: space-between;
      padding: 6px;
      padding-inline-start: 14px;
    }
    h2 {
      padding: 0;
    }
  }
  .sa-section {
    padding: 10px 14px;
    border-top: 1px solid var(--_border);
    overflow-wrap: anywhere;
    .sp-line {
      gap: 7px;
    }
    .sp-line > .sp-hint {
      flex: none;
    }
    > .sp-hint:not(:empty) {
      margin-top: 6px;
    }
    .sp-button {
      margin-inline-start: auto;
    }
    strong {
      font-weight: 600;
    }
    ul {
      margin: 0;
      padding: 0;
      list-style: none;
    }
    li {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 2px 6px;
      margin-top: 6px;
    }
    time {
      color: var(--_muted);
      font-variant-numeric: tabular-nums;
    }
  }

  @container (width < 480px) {
    .sa-tally {
      display: none;
    }
  }
`;
