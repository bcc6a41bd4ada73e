// Real key presses and clicks for element tests. This file runs in the browser.
import { sendKeys, sendMouse } from '@web/test-runner-commands';

/** Holds `keys` down for as long as `action` takes. */
export async function holding(keys: string[], action: () => Promise<void>): Promise<void> {
  for (const down of keys) await sendKeys({ down });
  try {
    await action();
  } finally {
    for (const up of keys.toReversed()) await sendKeys({ up });
  }
}

/** Presses each chord in turn, as in `press('Control+Shift+ArrowDown', 'Delete')`. */
export async function press(...chords: string[]): Promise<void> {
  for (const chord of chords) {
    const keys = chord.split(/\+(?=.)/);
    await holding(keys.slice(0, -1), () => sendKeys({ press: keys[keys.length - 1] }));
  }
}

export function type(text: string): Promise<void> {
  return sendKeys({ type: text });
}

/** Clicks the middle of an element. */
export function click(element: Element, button: 'left' | 'right' = 'left'): Promise<void> {
  element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  const { x, y, width, height } = element.getBoundingClientRect();
  return sendMouse({ type: 'click', button, position: [Math.round(x + width / 2), Math.round(y + height / 2)] });
}
