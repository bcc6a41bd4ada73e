import type { LitElement } from 'lit';

/** Keeps the focus in the chat when a button vanishes. On a touch screen, the message field would raise the keyboard. */
export function handOnFocus(chat: LitElement): void {
  const transcript = chat.renderRoot.querySelector<HTMLElement>('[part=transcript]');
  (matchMedia('(pointer: coarse)').matches ? transcript : chat)?.focus();
}
