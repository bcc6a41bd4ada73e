import { css } from 'lit';

/** The page of `agent-sheet open`. */
export const filePageStyles = css`
  :host {
    position: fixed;
    inset: 0;
    display: flex;
    flex-direction: column;
    gap: 8px;
    padding: 8px 10px 10px;
    background: var(--_surface);
    color: var(--_text);
    font: var(--_font-size) / 1.4 var(--_font);
  }
  header {
    display: flex;
    align-items: center;
    gap: 12px;
    padding-inline-start: 4px;
    p {
      flex: 1;
    }
  }
  h1 {
    margin: 0;
    font-size: 1.08em;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  main {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 360px;
    gap: 10px;
    min-height: 0;
    > * {
      width: auto;
      height: auto;
    }
  }
  dialog {
    width: min(460px, 100% - 16px);
    ul {
      margin: 0;
      padding-inline-start: 18px;
      overflow-wrap: anywhere;
    }
  }

  @media (width < 860px) {
    main {
      grid-template: minmax(0, 3fr) minmax(0, 2fr) / minmax(0, 1fr);
    }
  }
`;
