import { css } from 'lit';

/** The frame of `<sheet-grid>`: its bars, the scrolling stage, and the messages over it. */
export const sheetGridStyles = css`
  :host {
    --_reference-1: light-dark(#1f63d6, #7fb0ff);
    --_reference-2: light-dark(#c2362f, #ff9a8f);
    --_reference-3: light-dark(#7b3fc4, #c9a2ff);
    --_reference-4: light-dark(#14763f, #72d69b);
    --_reference-5: light-dark(#a35400, #f2b866);

    display: flex;
    flex-direction: column;
    position: relative;
    box-sizing: border-box;
    width: 100%;
    min-width: 0;
    height: 520px;
    overflow: clip;
    container-type: inline-size;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    color: var(--_text);
    font: var(--_font-size) / 1.4 var(--_font);
    letter-spacing: normal;
    text-align: start;
  }

  :host([hidden]),
  :host([hide-toolbar]) .sg-toolbar,
  :host(:is([hide-formula-bar], [mode='table'])) .sg-formula-bar,
  :host([hide-footer]) .sg-footer {
    display: none;
  }

  .sg-bar {
    display: flex;
    flex: none;
    align-items: center;
    box-sizing: border-box;
    border-bottom: 1px solid var(--_border);
    background: var(--_surface);
  }

  .sg-toolbar {
    height: 38px;
  }

  .sg-formula-bar {
    height: 30px;
    background: var(--_background);
  }

  .sg-footer {
    height: 32px;
    border-top: 1px solid var(--_border);
    border-bottom: none;
  }

  .sg-top,
  .sg-notices {
    flex: none;
  }

  .sg-failed {
    padding: 8px 12px;
    background: var(--_removed-soft);
  }

  /* Where there is room the two bars share a line, which leaves one more to the cells. */
  @container (width >= 1100px) {
    .sg-top {
      display: flex;
    }

    .sg-toolbar {
      flex: 0 1 auto;
      min-width: 0;
    }

    :host(:is([hide-formula-bar], [mode='table'])) .sg-toolbar,
    .sg-formula-bar {
      flex: 1 0 360px;
      min-width: 0;
    }

    :host(:not([hide-toolbar])) .sg-formula-bar {
      height: 38px;
      border-inline-start: 1px solid var(--_border);
    }
  }

  .sg-middle {
    display: flex;
    flex: 1;
    position: relative;
    min-height: 0;
  }

  .sg-side {
    display: flex;
    flex: none;
    max-width: 100%;
  }

  .sg-cells {
    flex: 1;
    position: relative;
    min-width: 0;
  }

  .sg-viewport,
  .sg-overlay,
  .sg-mirror {
    position: absolute;
    inset: 0;
  }

  .sg-viewport {
    overflow: auto;
    overflow-anchor: none;
    overscroll-behavior-x: contain;
    contain: strict;
    outline: none;
    scrollbar-color: color-mix(in srgb, var(--_muted) 55%, transparent) var(--_surface);
  }

  .sg-spacer {
    position: absolute;
    top: 0;
    inset-inline-start: 0;
    width: calc(100% + var(--_scroll-width, 0px));
    visibility: hidden;
  }

  /* From right to left, WebKit holds a sticky element in place only inside a parent as wide as all that scrolls. */
  .sg-track {
    position: sticky;
    top: 0;
    width: calc(100% + var(--_scroll-width, 0px));
    height: 100%;
  }

  .sg-stage {
    position: sticky;
    inset-inline-start: 0;
    width: calc(100% - var(--_scroll-width, 0px));
    height: 100%;
    contain: strict;
  }

  .sg-canvas {
    position: absolute;
    top: 0;
    inset-inline-start: 0;
    touch-action: manipulation;
    user-select: none;
    -webkit-user-select: none;
    -webkit-touch-callout: none;
    -webkit-tap-highlight-color: transparent;
  }

  .sg-overlay {
    overflow: clip;
    pointer-events: none;
  }

  :where(.sg-overlay) > * {
    pointer-events: auto;
  }

  /* Placed by margins in one grid area: positioned or clipped cells would cost every scrolled frame. */
  .sg-mirror {
    display: grid;
    grid-template: 100% / 100%;
    contain: strict;
    opacity: 0;
    pointer-events: none;
  }

  .sg-mirror div {
    grid-area: 1 / 1;
    white-space: pre;
  }

  .sg-mirror > div {
    display: grid;
    grid-template: inherit;
  }

  /* A token that changes starts a transition here, whose end tells the canvas. */
  .sg-probes {
    position: absolute;
    top: 0;
    width: 0;
    height: 0;
    overflow: clip;
    visibility: hidden;
    forced-color-adjust: none;
  }

  .sg-probes::before,
  .sg-probes i::before {
    content: '';
    transition: 1ms allow-discrete;
    transition-property: color;
  }

  .sg-probes::before {
    transition-property: font-size, font-family, opacity;
  }

  .sg-probes:dir(rtl)::before {
    opacity: 0;
  }

  .sg-unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }

  .sg-state,
  .sg-toast {
    position: absolute;
    inset-inline: 16px;
    box-sizing: border-box;
    width: fit-content;
    max-width: min(560px, 100% - 32px);
    margin: auto;
    padding: 8px 14px;
    border-radius: var(--_radius);
    overflow-wrap: anywhere;
  }

  .sg-state {
    display: flex;
    gap: 10px;
    align-items: center;
    justify-content: center;
    inset-block: 32px 0;
    height: fit-content;
    border: 1px solid var(--_border);
    background: var(--_background);
    color: var(--_muted);
    text-align: center;
    pointer-events: none;
  }

  .sg-state ::slotted(*) {
    pointer-events: auto;
  }

  .sg-error {
    border-color: currentColor;
    color: var(--_removed);
  }

  .sg-cover {
    inset: 0;
    width: auto;
    max-width: none;
    height: auto;
    padding: 24px;
    border: none;
    border-radius: 0;
    pointer-events: auto;
  }

  .sg-spinner {
    width: 14px;
    height: 14px;
    border: 2px solid var(--_border);
    border-top-color: var(--_accent);
    border-radius: 50%;
    animation: sg-spin 0.8s linear infinite;
  }

  .sg-toast {
    bottom: 28px;
    border: 1px solid transparent;
    background: var(--_text);
    box-shadow: var(--_shadow);
    color: var(--_background);
    animation: sg-rise 0.15s ease-out;
  }

  @keyframes sg-spin {
    to {
      rotate: 1turn;
    }
  }

  @keyframes sg-rise {
    from {
      translate: 0 8px;
    }
  }

  @media (prefers-reduced-motion: reduce) {
    .sg-spinner,
    .sg-toast {
      animation: none;
    }
  }

  /* The browser forces the colours of elements, but not those of a canvas. */
  @media (forced-colors: active) {
    .sg-probes {
      --_background: Canvas;
      --_surface: Canvas;
      --_hover: color-mix(in srgb, CanvasText 15%, Canvas);
      --_text: CanvasText;
      --_muted: CanvasText;
      --_line: color-mix(in srgb, CanvasText 45%, Canvas);
      --_border: CanvasText;
      --_accent: Highlight;
      --_on-accent: HighlightText;
      --_accent-soft: color-mix(in srgb, Highlight 20%, transparent);
      --_added: LinkText;
      --_added-soft: Canvas;
      --_removed: CanvasText;
      --_removed-soft: Canvas;
      --_warning: CanvasText;
      --_warning-soft: Canvas;
    }
  }
`;
