import { css } from 'lit';

/** The chat's list of recipes. */
export const recipesStyles = css`
  :host {
    display: block;
    padding: 12px 14px;
    overflow-wrap: anywhere;
  }
  form {
    display: grid;
    gap: 6px;
    margin-bottom: 12px;
    padding: 12px;
    border-radius: var(--_radius);
    background: var(--_surface);
  }
  form button {
    justify-self: end;
  }
  label {
    display: grid;
    gap: 4px;
    font-weight: 500;
  }
  input {
    min-width: 0;
    padding: 6px 8px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) - 1px);
    background: var(--_background);
    color: inherit;
    font: inherit;
    font-weight: 400;
  }
  ul {
    margin: 0 0 12px;
    padding: 0;
    list-style: none;
  }
  ul > li {
    display: flex;
    align-items: start;
    gap: 4px;
    padding-block: 8px;
    border-bottom: 1px solid var(--_border);
  }
  details {
    flex: 1;
    min-width: 0;
  }
  summary {
    padding-block: 4px;
    cursor: pointer;
  }
  summary span {
    font-weight: 500;
  }
  summary small {
    white-space: nowrap;
  }
  ol {
    margin: 0;
    padding-inline-start: 24px;
  }
  small,
  p {
    color: var(--_muted);
  }
  p {
    margin: 0 0 12px;
  }
  .problem,
  .danger {
    border-color: currentColor;
    color: var(--_removed);
  }
`;
