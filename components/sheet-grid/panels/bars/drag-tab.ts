/** A hand that moves less than this between press and release meant to click. */
const SLACK = 4;

/**
 * Follows a press on a tab. While it is dragged, the tab whose place it would take has `data-drop`, and `drop` gets that
 * one's index among the tabs. A finger scrolls the row instead.
 */
export function dragTab(press: PointerEvent, drop: (index: number) => void): void {
  const tab = press.currentTarget as HTMLElement;
  const tabs = [...(tab.parentElement?.children ?? [])];
  if (press.button !== 0 || press.pointerType === 'touch' || tabs.length < 2) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let target: Element | undefined;
  const aimAt = (other: Element | undefined): void => {
    target?.removeAttribute('data-drop');
    target = other;
    if (other !== tab) other?.setAttribute('data-drop', tabs.indexOf(other) < tabs.indexOf(tab) ? 'before' : 'after');
  };
  const stop = (): void => {
    listening.abort();
    aimAt(undefined);
  };
  const moved = ({ clientX }: PointerEvent): void => {
    if (!target && Math.abs(clientX - press.clientX) <= SLACK) return;
    const distance = (other: Element): number => {
      const { left, right } = other.getBoundingClientRect();
      return Math.max(left - clientX, clientX - right);
    };
    aimAt(tabs.reduce((nearest, other) => (distance(other) < distance(nearest) ? other : nearest)));
  };
  const released = (): void => {
    if (target && target !== tab) drop(tabs.indexOf(target));
    stop();
  };
  window.addEventListener('pointermove', moved, options);
  window.addEventListener('pointerup', released, options);
  window.addEventListener('pointercancel', stop, options);
  window.addEventListener('keydown', ({ key }) => key === 'Escape' && stop(), options);
}
