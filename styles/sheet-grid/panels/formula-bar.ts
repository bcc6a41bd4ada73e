import { css } from 'lit';

/** The name box and the field beside it. */
export const formulaBarStyles = css`
  .sp-name-box {
    flex: none;
    box-sizing: border-box;
    width: 92px;
    height: 100%;
    padding: 0 10px;
    border: none;
    border-inline-end: 1px solid var(--_line);
    border-radius: 0;
    outline: none;
    background: none;
    color: var(--_muted);
    font: inherit;
    text-overflow: ellipsis;
    &:focus {
      box-shadow: inset 0 0 0 2px var(--_accent);
      color: var(--_text);
    }
  }
  :host(:dir(rtl)) .sp-name-box {
    border-right: none;
    border-left: 1px solid var(--_line);
    text-align: right;
  }
  .sp-formula-mark {
    margin-inline: 8px 2px;
    color: var(--_muted);
  }
  .sp-formula {
    flex: 1;
    position: relative;
    height: 29px;
  }
  /* The text lies behind the field, to colour it and to give it its height. With the focus, it grows over the cells. */
  .sp-formula-box {
    position: absolute;
    inset: 0 0 auto;
    min-height: 100%;
    background: var(--_background);
    > * {
      box-sizing: border-box;
      margin: 0;
      padding: 5px 6px;
      overflow: hidden;
      font: inherit;
      line-height: 19px;
      letter-spacing: inherit;
      white-space: pre-wrap;
      overflow-wrap: anywhere;
    }
    > div {
      max-height: 29px;
      visibility: hidden;
    }
    textarea {
      position: absolute;
      inset: 0;
      width: 100%;
      height: 100%;
      padding-bottom: 0;
      border: none;
      outline: none;
      background: none;
      color: inherit;
      caret-color: var(--_text);
      resize: none;
      scrollbar-width: none;
    }
    &:not(:focus-within) {
      clip-path: inset(0 0 5px);
    }
    &:focus-within {
      z-index: 4;
      outline: 2px solid var(--_accent);
      outline-offset: -2px;
      > div {
        max-height: 124px;
      }
      textarea {
        padding-bottom: 5px;
        overflow-y: auto;
      }
    }
  }
  .sp-colored .sp-formula-box {
    > div {
      visibility: visible;
    }
    textarea {
      color: transparent;
    }
  }

  @container (width < 420px) {
    .sp-name-box {
      width: 68px;
    }
  }
  @media (forced-colors: active) {
    .sp-colored .sp-formula-box > div {
      visibility: hidden;
    }
  }
`;
