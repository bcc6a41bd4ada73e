import { css } from 'lit';

/** The notes that a database's rows are on their way, or can't be had. */
export const sourceStyles = css`
  .source-problem {
    display: flex;
    gap: 12px;
    align-items: center;
    justify-content: space-between;
    padding: 5px 12px;
    background: var(--_removed-soft);
    box-shadow: inset 3px 0 var(--_removed);
  }

  .source-loading {
    position: absolute;
    inset: auto 24px 24px auto;
    padding: 4px 10px;
    border: 1px solid var(--_border);
    border-radius: 12px;
    background: var(--_surface);
    /* The note is delayed, so that a quick answer doesn't flash it. */
    animation: source-appear 0s 0.3s backwards;
  }

  @keyframes source-appear {
    from {
      visibility: hidden;
    }
  }
`;
