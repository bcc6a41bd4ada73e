import { css } from 'lit';

/** The chat's frame: header, welcome, notices and composer. */
export const chatStyles = css`
  .header {
    display: flex;
    align-items: center;
    gap: 2px;
    padding: 7px 8px;
    padding-inline-start: 14px;
    border-bottom: 1px solid var(--_line);
  }
  .title {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 8px;
    min-width: 0;
    font-weight: 600;
    white-space: nowrap;
  }
  .spark {
    color: var(--_accent);
    stroke-width: 0.6;
  }
  .badge {
    overflow: hidden;
    padding: 1px 8px;
    border-radius: 10px;
    background: var(--_hover);
    color: var(--_muted);
    font-size: 0.85em;
    font-weight: 500;
    text-overflow: ellipsis;
  }

  .body {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .scroller,
  .panel {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    scrollbar-color: var(--_border) transparent;
    scrollbar-width: thin;
    outline-offset: -2px;
  }
  .scroller {
    contain: strict;
    container-type: size;
  }
  .content {
    display: flex;
    flex-direction: column;
    min-height: 100%;
    max-width: var(--agent-chat-content-width, 760px);
    margin-inline: auto;
    padding: 14px 14px 6px;
  }
  .dock {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    width: 100%;
    max-width: var(--agent-chat-content-width, 760px);
    margin-inline: auto;
    padding: 6px 12px 12px;
  }
  .jump {
    position: absolute;
    bottom: 100%;
    left: calc(50% - 14px);
  }
  .jump button {
    border-color: var(--_border);
    border-radius: 50%;
    background: var(--_background);
    box-shadow: var(--_shadow);
  }

  .welcome {
    display: grid;
    justify-items: center;
    gap: 4px;
    margin-block: auto;
    padding: 8px;
    text-align: center;
  }
  .welcome > .spark {
    width: 40px;
    height: 40px;
    margin-bottom: 6px;
    padding: 10px;
    border-radius: 12px;
    background: var(--_accent-soft);
  }
  .welcome strong {
    font-size: 1.2em;
    font-weight: 600;
  }
  .welcome p {
    max-width: 22em;
    margin: 0;
    color: var(--_muted);
  }
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  .follow-ups {
    margin-top: auto;
    padding-top: 8px;
  }
  .welcome .chips {
    justify-content: center;
    margin-block: 12px;
  }
  .welcome .hint {
    max-width: 26em;
    font-size: 0.92em;
  }
  @container (height < 260px) {
    .welcome {
      padding: 0;
    }
    .welcome > :is(.spark, p:not(.hint)) {
      display: none;
    }
    .follow-ups .chips {
      flex-wrap: nowrap;
      overflow-x: auto;
      scrollbar-width: thin;
    }
    .follow-ups .chip {
      flex: none;
    }
  }
  .hint button {
    min-height: 24px;
    padding: 0 4px;
    border: 0;
    color: var(--_accent);
  }

  .notice {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    padding: 8px 10px 8px 12px;
    border-radius: var(--_radius);
    background: var(--_warning-soft);
    color: var(--_warning);
    overflow-wrap: anywhere;
  }
  .notice > span {
    flex: 1 1 8em;
  }
  .notice small {
    display: block;
    margin-top: 2px;
    font-size: 0.92em;
  }
  .notice > button:not(.primary, .icon-button) {
    color: var(--_text);
  }
  .notice.error {
    background: var(--_removed-soft);
    color: var(--_removed);
  }
  .notice.error > span {
    flex-basis: 100%;
  }
  .notice.plain {
    background: var(--_surface);
    color: var(--_muted);
  }
  .notice.review {
    background: var(--_accent-soft);
    color: inherit;
    font-weight: 500;
    line-height: 1.3;
  }

  .composer {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 2px;
    padding: 6px;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) + 4px);
  }
  .composer.hovered,
  .composer:has(textarea:focus) {
    border-color: var(--_accent);
    box-shadow: 0 0 0 3px var(--_accent-soft);
  }
  .tray {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    width: 100%;
    max-height: 104px;
    overflow-y: auto;
  }
  .attachment {
    display: flex;
    gap: 4px;
    max-height: 12em;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
  .tray .attachment {
    align-items: center;
    padding-inline-start: 10px;
    border-radius: var(--_radius);
    background: var(--_surface);
  }
  /* A hidden copy of the text gives the field its height. */
  .field {
    display: grid;
    flex: 1;
    align-self: center;
    min-width: 0;
  }
  .field::after {
    content: attr(data-text) ' ';
    visibility: hidden;
    overflow: hidden;
    white-space: pre-wrap;
  }
  .field::after,
  textarea {
    grid-area: 1 / 1;
    box-sizing: border-box;
    max-height: 11em;
    padding: 4px 6px;
    font: inherit;
    overflow-wrap: anywhere;
  }
  textarea {
    width: 100%;
    margin: 0;
    border: 0;
    background: none;
    color: inherit;
    resize: none;
    scrollbar-width: thin;
  }
  textarea:placeholder-shown {
    overflow: hidden;
    white-space: nowrap;
  }
  textarea:focus-visible {
    outline-color: transparent;
  }
  ::placeholder {
    overflow: hidden;
    text-overflow: ellipsis;
    color: var(--_muted);
  }
  .listening {
    background: var(--_removed-soft);
    color: var(--_removed);
  }

  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    user-select: none;
  }

  .working {
    display: flex;
    align-items: center;
    gap: 7px;
    color: var(--_muted);
  }
  .pending {
    color: var(--_accent);
  }
  @media (prefers-reduced-motion: no-preference) {
    .pending {
      animation: spin 0.9s linear infinite;
    }
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
`;
