import type { CSSResult } from 'lit';

/** Gives an element the styles of a part that has loaded late, once. */
export function adoptStyles(element: Element, styles: CSSResult | undefined): void {
  const adopted = element.shadowRoot?.adoptedStyleSheets;
  if (styles?.styleSheet && !adopted?.includes(styles.styleSheet)) adopted?.push(styles.styleSheet);
}
