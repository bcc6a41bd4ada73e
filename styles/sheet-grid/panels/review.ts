import { css } from 'lit';

/** The review bar and the approval dialog. */
export const reviewStyles = css`
  .sp-review {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    padding: 6px 8px;
    padding-inline-start: 12px;
    border-bottom: 1px solid var(--_border);
    background: color-mix(in srgb, var(--_accent) 7%, var(--_background));
    .sp-draft {
      flex: 1 1 auto;
    }
    .sp-check {
      gap: 6px;
      white-space: nowrap;
    }
    .sp-verdict {
      gap: 6px;
      margin-inline-start: auto;
    }
    .sp-error {
      flex-basis: 100%;
    }
    .sp-flag {
      height: 24px;
      border-radius: 12px;
      background: var(--_warning-soft);
      color: var(--_warning);
    }
  }
  .sp-draft {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 6px;
    min-width: 0;
    margin: 0;
    overflow-wrap: anywhere;
    strong {
      font-weight: 600;
    }
  }
  .sp-count {
    padding: 1px 8px;
    border: 1px solid var(--_border);
    border-radius: 12px;
    background: var(--_background);
    font-size: 0.925em;
    white-space: nowrap;
    unicode-bidi: plaintext;
  }
  .sp-added {
    border-color: transparent;
    background: var(--_added-soft);
    color: var(--_added);
  }
  .sp-removed {
    border-color: transparent;
    background: var(--_removed-soft);
    color: var(--_removed);
  }

  .sp-question {
    inset: 0;
    z-index: 3;
    width: min(420px, 100% - 16px);
    height: fit-content;
    max-height: calc(100% - 8px);
    margin: auto;
    &[open] {
      display: flex;
      flex-direction: column;
    }
    pre {
      margin: 0;
      font-family: var(--_font-mono);
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
  }
  .sp-sample {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 6px 14px;
    margin: 0;
    padding: 10px 12px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    > * {
      margin: 0;
      overflow: hidden;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    dt {
      color: var(--_muted);
    }
    dd {
      white-space: normal;
      overflow-wrap: anywhere;
      max-height: 4.2em;
    }
    del {
      color: var(--_removed);
    }
    del + ins::before {
      content: '→';
      margin-inline: 2px 6px;
      color: var(--_muted);
    }
    ins {
      color: var(--_added);
      font-weight: 500;
      text-decoration: none;
    }
  }

  @container (width < 560px) {
    .sp-review {
      .sp-draft {
        flex-basis: calc(100% - 70px);
      }
      .sp-verdict .sp-button {
        padding: 0 8px;
      }
    }
  }
`;
