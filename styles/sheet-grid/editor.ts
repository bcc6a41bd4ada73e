import { css } from 'lit';

/** The cell editor, what hangs from it, and the handle that fingers select with. */
export const sheetGridEditorStyles = css`
  .sg-editor {
    position: absolute;
    z-index: 1;
    box-sizing: border-box;
    width: max-content;
    border: 2px solid var(--_accent);
    border-radius: 2px;
    background: var(--_background);
    opacity: 0;
    pointer-events: none;
  }

  .sg-open {
    box-shadow: var(--_shadow);
    opacity: 1;
    pointer-events: auto;
  }

  .sg-editor[data-away-from]::before {
    content: attr(data-away-from);
    position: absolute;
    inset-inline-start: -2px;
    bottom: 100%;
    padding: 1px 6px;
    border-radius: 3px 3px 0 0;
    background: var(--_accent);
    color: var(--_on-accent);
    font-size: 0.85em;
    white-space: nowrap;
  }

  .sg-refused {
    border-color: var(--_removed);
  }

  /* The field and the coloured copy of its text must overlap exactly. */
  .sg-input,
  .sg-backdrop {
    box-sizing: border-box;
    margin: 0;
    padding: clamp(0px, (var(--_cell-height, 32px) - 4px - 1lh) / 2, 7px) 7px;
    overflow: hidden;
    font: inherit;
    letter-spacing: inherit;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .sg-backdrop {
    min-height: calc(var(--_cell-height, 32px) - 4px);
    max-height: calc(var(--_editor-room, 200px) - 4px);
    visibility: hidden;
  }

  .sg-input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    overflow-y: auto;
    border: none;
    outline: none;
    background: none;
    color: inherit;
    caret-color: var(--_text);
    resize: none;
    scrollbar-width: none;
  }

  .sg-colored .sg-backdrop {
    visibility: visible;
  }

  .sg-colored .sg-input {
    color: transparent;
  }

  .sg-swatch {
    display: inline-block;
    width: 8px;
    height: 8px;
    margin-inline-end: 7px;
    border-radius: 50%;
    outline: 1px solid var(--_background);
  }

  .sg-popup {
    position: absolute;
    top: calc(100% + 5px);
    inset-inline-start: -2px;
    box-sizing: border-box;
    width: max-content;
    min-width: calc(100% + 4px);
    max-width: min(340px, var(--_editor-reach));
    max-height: min(240px, var(--_editor-room) - 100% - 12px);
    overflow: auto;
    border: 1px solid var(--_border);
    border-radius: 6px;
    background: var(--_background);
    box-shadow: var(--_shadow);
  }

  .sg-above .sg-popup {
    top: auto;
    bottom: calc(100% + 5px);
  }

  .sg-refusal {
    padding: 6px 10px;
    border-color: var(--_removed);
    background: var(--_removed-soft);
    color: var(--_removed);
    overflow-wrap: anywhere;
  }

  .sg-choices {
    padding: 4px;
  }

  .sg-choices > div {
    padding: 5px 8px;
    overflow: hidden;
    border-radius: 4px;
    text-overflow: ellipsis;
    white-space: nowrap;
    cursor: pointer;
  }

  .sg-choices > :hover {
    background: var(--_hover);
  }

  .sg-choices > [aria-selected='true'] {
    outline: 1px solid transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }

  .sg-touch-handle {
    position: absolute;
    box-sizing: border-box;
    width: 32px;
    height: 32px;
    margin: -17px;
    border: 9px solid transparent;
    border-radius: 50%;
    background: var(--_accent) padding-box;
    touch-action: none;
    forced-color-adjust: none;
  }

  @media (forced-colors: active) {
    .sg-colored .sg-backdrop {
      visibility: hidden;
    }

    .sg-choices > :not([aria-selected='true']) {
      outline: none;
    }
  }

  /* Smaller text would make iOS zoom the page when the field gets the focus. */
  @media (pointer: coarse) {
    .sg-editor {
      font-size: max(16px, var(--_font-size));
    }
  }
`;
