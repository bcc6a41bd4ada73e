/** The control that an arrow key, Home or End leads to among those in sight. */
export function controlFor(
  key: string,
  from: Element | null,
  among: Iterable<HTMLElement>,
  axis: 'row' | 'column',
): HTMLElement | undefined {
  const controls = [...among].filter((control) => control.checkVisibility());
  const arrows = axis === 'column' ? ['ArrowUp', 'ArrowDown'] : ['ArrowLeft', 'ArrowRight'];
  const [back, forward] = axis === 'row' && from?.matches(':dir(rtl)') ? arrows.toReversed() : arrows;
  const at = controls.findIndex((control) => control === from);
  const index = { Home: 0, End: -1, [back]: Math.max(at, 0) - 1, [forward]: (at + 1) % controls.length }[key] as
    number | undefined;
  return index === undefined ? undefined : controls.at(index);
}

/** Moves the focus along a row of buttons. */
export function rove(event: KeyboardEvent): void {
  const buttons = (event.currentTarget as Element).querySelectorAll('button');
  const next = controlFor(event.key, event.target as Element, buttons, 'row');
  if (next) event.preventDefault();
  next?.focus();
}
