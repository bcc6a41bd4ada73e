import { css } from 'lit';

/** Charts, pictures and shapes over the cells. */
export const drawingStyles = css`
  .sd-layer {
    position: absolute;
    inset: 0;
    overflow: clip;
    isolation: isolate;
    pointer-events: none;
  }
  .sd-frame {
    position: absolute;
    box-sizing: border-box;
    outline: none;
    pointer-events: auto;
    user-select: none;
  }
  .sd-frame[data-hollow]:not(.sd-selected) {
    pointer-events: none;
  }
  .sd-chart {
    border: 1px solid var(--_border);
    background: var(--_background);
  }
  .sd-selected {
    z-index: 1;
    outline: 2px solid var(--_accent);
    cursor: move;
    touch-action: none;
  }
  .sd-added,
  .sd-changed,
  .sd-removed {
    outline: 2px dashed var(--_accent);
    cursor: default;
  }
  .sd-removed > :not(.sd-mark) {
    opacity: 0.35;
  }
  .sd-mark,
  .sd-tools {
    position: absolute;
    top: 2px;
    inset-inline-start: 2px;
    display: flex;
    border: 1px solid var(--_border);
    border-radius: 6px;
    background: var(--_background);
    color: var(--_text);
  }
  .sd-mark {
    padding: 2px 8px;
    font-size: 12px;
  }
  .sd-picture,
  .sd-shape,
  .sd-control,
  .sd-missing {
    position: absolute;
    inset: 0;
    box-sizing: border-box;
    width: 100%;
    height: 100%;
  }
  .sd-missing {
    align-content: center;
    overflow: clip;
    border: 1px dashed var(--_border);
    color: var(--_muted);
    font-size: 12px;
    text-align: center;
  }
  .sd-missing,
  .sd-control {
    container-type: inline-size;
  }
  /* A frame that is too narrow for its words stays empty. */
  @container (width < 90px) {
    .sd-stand-in {
      opacity: 0;
    }
  }
  .sd-control {
    align-content: center;
    overflow: clip;
    padding-inline: 2px;
    border: 1px solid var(--_border);
    border-radius: 3px;
    color: var(--_muted);
    line-height: 1.1;
    text-align: center;
    &[data-kind='Button'] {
      background: var(--_surface);
    }
    &:is([data-kind='Checkbox'], [data-kind='Radio'], [data-kind='Label']) {
      border: 0;
      color: var(--_text);
      text-align: start;
    }
    &[data-kind='GBox'] {
      align-content: start;
      text-align: start;
    }
    &[data-kind='Drop'] {
      text-align: end;
    }
  }
  .sd-shape {
    display: grid;
    border: 1px solid transparent;
    line-height: 1.2;
    svg {
      position: absolute;
      inset: -1px;
      width: calc(100% + 2px);
      height: calc(100% + 2px);
      overflow: visible;
    }
    path {
      vector-effect: non-scaling-stroke;
    }
    span {
      position: relative;
      min-height: 0;
      padding: 3px 7px;
      overflow: clip;
      overflow-wrap: anywhere;
      white-space: pre-wrap;
    }
  }
  .sd-handle {
    position: absolute;
    top: 50%;
    inset-inline-start: 50%;
    box-sizing: border-box;
    width: 10px;
    height: 10px;
    margin: -5px;
    border: 1.5px solid var(--_accent);
    border-radius: 50%;
    background: var(--_background);
    &::before {
      position: absolute;
      inset: -7px;
      content: '';
    }
    &.sd-top {
      top: 0;
    }
    &.sd-bottom {
      top: 100%;
    }
    &.sd-left {
      inset-inline-start: 0;
    }
    &.sd-right {
      inset-inline-start: 100%;
    }
    &:is(.sd-top, .sd-bottom) {
      cursor: ns-resize;
    }
    &:is(.sd-left, .sd-right) {
      cursor: ew-resize;
    }
    &:is(.sd-top.sd-left, .sd-bottom.sd-right) {
      cursor: nwse-resize;
    }
    &:is(.sd-top.sd-right, .sd-bottom.sd-left) {
      cursor: nesw-resize;
    }
  }
`;
