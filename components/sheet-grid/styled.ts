import { ref } from 'lit/directives/ref.js';

/**
 * Gives an element its inline style, property by property. Lit's `styleMap` first writes the attribute, which a strict
 * content security policy blocks.
 */
export function styled(style: Readonly<Record<string, string | number | undefined>>): unknown {
  return ref((element) => {
    if (!(element instanceof HTMLElement)) return;
    element.style.cssText = '';
    Object.assign(element.style, Object.fromEntries(Object.entries(style).filter(([, value]) => value !== undefined)));
  });
}
