import { css } from 'lit';

/** The chat's settings form. */
export const settingsStyles = css`
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 4px 16px 16px;
  }
  label {
    margin-top: 10px;
    font-weight: 600;
  }
  label.check {
    display: flex;
    align-items: center;
    gap: 8px;
    margin: 2px 0 0;
    font-weight: 400;
  }
  [type='checkbox'] {
    margin: 0;
    accent-color: var(--_accent);
  }
  select,
  input:not([type='checkbox']) {
    width: 100%;
    min-width: 0;
    height: 34px;
    padding: 0 10px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) - 1px);
    background: var(--_background);
    color: inherit;
    font: inherit;
    outline-offset: -1px;
  }
  :is(select, input):disabled {
    background: var(--_surface);
    color: var(--_muted);
  }
  ::placeholder {
    color: var(--_muted);
  }
  .row,
  .presets,
  .buttons {
    display: flex;
    gap: 6px;
  }
  .presets {
    flex-wrap: wrap;
  }
  .presets:not(:has(*)) {
    display: none;
  }
  .buttons {
    justify-content: end;
    margin-top: 4px;
  }
  .buttons button {
    min-height: 34px;
    padding-inline: 14px;
  }
  p {
    margin: 0;
    color: var(--_muted);
    font-size: 0.92em;
    overflow-wrap: anywhere;
  }
  .disclosure,
  .status {
    padding: 10px 12px;
    border-radius: var(--_radius);
    background: var(--_surface);
  }
  .disclosure {
    margin-top: 10px;
  }
  .status small {
    display: block;
    font-size: inherit;
  }
  .good {
    background: var(--_added-soft);
    color: var(--_added);
  }
  .bad {
    background: var(--_removed-soft);
    color: var(--_removed);
  }
`;
