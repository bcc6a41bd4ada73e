import { css } from 'lit';

/** The chat's list of saved conversations. */
export const conversationsStyles = css`
  ul {
    margin: 0;
    padding: 8px;
    list-style: none;
  }
  li {
    display: flex;
    align-items: center;
    gap: 4px;
    margin-bottom: 2px;
    padding-inline-end: 6px;
    border-radius: var(--_radius);
  }
  li:hover {
    background: var(--_surface);
  }
  li[aria-current='true'] {
    background: var(--_accent-soft);
  }
  .open,
  .open:hover {
    display: grid;
    flex: 1;
    justify-content: stretch;
    gap: 0;
    min-width: 0;
    padding: 8px 10px;
    border: 0;
    background: none;
    text-align: start;
  }
  .open span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  small,
  p {
    color: var(--_muted);
    font-weight: 400;
  }
  p {
    margin: 32px 16px;
    text-align: center;
  }
  .danger {
    border-color: currentColor;
    color: var(--_removed);
  }
`;
