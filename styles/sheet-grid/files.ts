import { css } from 'lit';

/** Notes on a file, the progress of long work, and the target of a drop. */
export const fileStyles = css`
  .file-notices {
    max-block-size: min(168px, 16svh);
    overflow-y: auto;
    border-block-end: 1px solid var(--_border);
  }

  .file-notice {
    display: flex;
    align-items: start;
    gap: 8px;
    padding: 5px 6px 5px 12px;
    background: var(--_surface);
  }

  .file-notice + .file-notice {
    border-block-start: 1px solid var(--_border);
  }

  .file-notice.warning {
    background: var(--_warning-soft);
    box-shadow: inset 3px 0 var(--_warning);
  }

  .file-notice.error {
    background: var(--_removed-soft);
    box-shadow: inset 3px 0 var(--_removed);
  }

  .file-body {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 12px;
    min-inline-size: 0;
  }

  .file-line {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    min-block-size: 26px;
  }

  .file-text {
    overflow-wrap: anywhere;
  }

  .file-notice details[open] {
    flex-basis: 100%;
  }

  .file-notice summary {
    inline-size: fit-content;
    color: var(--_accent);
    cursor: pointer;
  }

  .file-notice ul {
    margin: 2px 0 0;
    padding: 0;
    color: var(--_muted);
  }

  :is(.file-notice, .file-progress) button {
    flex: none;
    min-block-size: 24px;
    padding: 0 9px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) - 2px);
    background: var(--_background);
    color: var(--_text);
    font: inherit;
    cursor: pointer;
  }

  :is(.file-notice, .file-progress) button:hover {
    background: var(--_hover);
  }

  :is(.file-notice, .file-progress) :focus-visible {
    outline: 2px solid var(--_accent);
  }

  .file-notice button.file-dismiss {
    border-color: transparent;
    background: none;
    color: var(--_muted);
    font-size: 16px;
  }

  .file-progress {
    position: absolute;
    z-index: 2;
    inset: auto 12px 24px;
    display: flex;
    align-items: center;
    gap: 12px;
    inline-size: fit-content;
    margin: auto;
    padding: 8px 8px 8px 14px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    box-shadow: var(--_shadow);
  }

  .file-progress progress {
    flex: none;
    inline-size: min(160px, 25cqi);
    accent-color: var(--_accent);
  }

  .file-drop {
    position: absolute;
    z-index: 2;
    inset: 8px;
    display: grid;
    place-items: center;
    border: 2px dashed var(--_accent);
    border-radius: var(--_radius);
    background: color-mix(in srgb, var(--_background) 88%, transparent);
    color: var(--_accent);
    font-size: 15px;
    font-weight: 600;
  }
`;
