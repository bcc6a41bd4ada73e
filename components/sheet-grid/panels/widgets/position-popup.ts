const MARGIN = 6;
const PROBE = 1000;

/** Where a floating panel goes in relation to its anchor. */
export type Placing = 'below' | 'beside' | 'within';

/** The first of two positions at which a length fits; else the first, pushed into the room. */
function fit(first: number, second: number, length: number, room: number): number {
  const fits = (at: number): boolean => at >= MARGIN && at + length <= room - MARGIN;
  const at = fits(first) || !fits(second) ? first : second;
  return Math.round(Math.max(MARGIN, Math.min(at, room - MARGIN - length)));
}

/** How many of the window's pixels one of a panel's own is under CSS zoom. Moving it tells that in every browser. */
function zoomOf(panel: HTMLElement): number {
  const [far, near] = [-PROBE, 0].map((top) => {
    panel.style.top = `${top}px`;
    return panel.getBoundingClientRect().top;
  });
  return (near - far) / PROBE || 1;
}

/** Puts a panel of the top layer by a rectangle of the window, and keeps it wholly in sight. */
export function positionPopup(panel: HTMLElement, anchor: DOMRect, placing: Placing): void {
  const zoom = zoomOf(panel);
  const [width, height] = [panel.offsetWidth * zoom, panel.offsetHeight * zoom];
  const centred = anchor.x + (anchor.width - width) / 2;
  const [across, down] = {
    below: [
      [anchor.left, anchor.right - width],
      [anchor.bottom + 3, anchor.top - 3 - height],
    ],
    beside: [
      [anchor.right + 2, anchor.left - 2 - width],
      [anchor.top - 5, anchor.bottom + 5 - height],
    ],
    within: [
      [centred, centred],
      [anchor.top + 48, anchor.top + 48],
    ],
  }[placing];
  if (panel.matches(':dir(rtl)')) across.reverse();
  panel.style.left = `${fit(across[0], across[1], width, document.documentElement.clientWidth) / zoom}px`;
  panel.style.top = `${fit(down[0], down[1], height, innerHeight) / zoom}px`;
}
