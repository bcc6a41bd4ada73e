import { css } from 'lit';

/** The notes that changes are on their way to the host's server, can't get there, or were refused. */
export const recordStyles = css`
  .records-notice {
    display: flex;
    gap: 12px;
    align-items: center;
    justify-content: space-between;
    padding: 5px 12px;
    background: var(--_warning-soft);
    box-shadow: inset 3px 0 var(--_warning);
    overflow-wrap: anywhere;
  }

  .records-refused {
    background: var(--_removed-soft);
    box-shadow: inset 3px 0 var(--_removed);
  }

  .records-saving {
    position: absolute;
    inset: auto 24px 24px auto;
    padding: 4px 10px;
    border: 1px solid var(--_border);
    border-radius: 12px;
    background: var(--_surface);
    /* The note is delayed, so that a quick answer doesn't flash it. */
    animation: records-appear 0s 0.5s backwards;
  }

  @keyframes records-appear {
    from {
      visibility: hidden;
    }
  }
`;
