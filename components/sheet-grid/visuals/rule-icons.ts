import type { RuleIcon } from '../../../src/store/looks/rules.js';
import type { DrawingContext } from '../canvas/drawing-context.js';
import type { Rect } from '../canvas/layout.js';

/** A filled path in a box of 16 by 16, and its colour. An icon is some of them, one over the other. */
type Layer = readonly [path: string, color: string];

const [RED, YELLOW, GREEN, GREY, PALE] = ['#d6453d', '#e8b130', '#3f9d63', '#808790', '#c9ced6'];
const [BLACK, PINK, BLUE, WHITE] = ['#44484f', '#eea19c', '#4a7dc0', '#ffffff'];

const DISC = 'M8 2a6 6 0 100 12A6 6 0 008 2';
const CROSS = 'M5.5 4.3 8 6.8l2.5-2.5 1.2 1.2L9.2 8l2.5 2.5-1.2 1.2L8 9.2l-2.5 2.5-1.2-1.2L6.8 8 4.3 5.5z';
const EXCLAMATION = 'M7 3.8h2v5.4H7zM7 10.3h2v2H7z';
const TICK = 'm3.9 8.4 1.3-1.3L7 8.9l3.8-4.3 1.4 1.2L7.1 11.6z';
const STAR = 'm8 1.5 2 4.3 4.7.6-3.5 3.2.9 4.7L8 12l-4.1 2.3.9-4.7-3.5-3.2L6 5.8z';
const HALF_STAR = 'M8 1.5V12l-4.1 2.3.9-4.7-3.5-3.2L6 5.8z';
const FLAG = 'M3 2h1.5v12H3zM5 2l9 3.5L5 9z';
const [DOWN, FALLING, LEVEL, RISING, UP] = [
  'M8 14 2.5 8H6V2h4v6h3.5z',
  'M13 13H5l2.5-2.5L2.5 5.5l3-3 5 5L13 5z',
  'M14 8l-6 5.5V10H2V6h6V2.5z',
  'M13 3v8l-2.5-2.5-5 5-3-3 5-5L5 3z',
  'M8 2l5.5 6H10v6H6V8H2.5z',
];
const QUARTERS = ['', 'M8 8V2a6 6 0 016 6z', 'M8 2a6 6 0 010 12z', 'M8 8V2a6 6 0 11-6 6z', DISC];
const RATING_BARS = [3, 6, 9, 12].map((height, at) => `M${1.5 + at * 3.5} 14v-${height}h2.5v${height}z`);
const BOXES = ['M2 8.5', 'M8.5 8.5', 'M2 2', 'M8.5 2'].map((corner) => `${corner}h5.5v5.5h-5.5z`);

const LIGHTS = [RED, YELLOW, GREEN];
const shapes = (paths: readonly string[], colors: readonly string[] = []): Layer[][] =>
  paths.map((path, at) => [[path, colors.at(at) ?? GREY]]);
const discs = (...colors: string[]): Layer[][] => colors.map((color) => [[DISC, color]]);
const meter = (parts: readonly string[], counts: readonly number[]): Layer[][] =>
  counts.map((count) => parts.map((part, at) => [part, at < count ? BLUE : PALE]));

/** Excel's icon sets, each from its lowest icon to its highest. */
const SETS: Readonly<Partial<Record<string, readonly (readonly Layer[])[]>>> = {
  '3Arrows': shapes([DOWN, LEVEL, UP], LIGHTS),
  '3ArrowsGray': shapes([DOWN, LEVEL, UP]),
  '4Arrows': shapes([DOWN, FALLING, RISING, UP], [RED, YELLOW, YELLOW, GREEN]),
  '4ArrowsGray': shapes([DOWN, FALLING, RISING, UP]),
  '5Arrows': shapes([DOWN, FALLING, LEVEL, RISING, UP], [RED, YELLOW, YELLOW, YELLOW, GREEN]),
  '5ArrowsGray': shapes([DOWN, FALLING, LEVEL, RISING, UP]),
  '3Triangles': shapes(['M2.5 5h11L8 12z', 'M2.5 6.5h11v3h-11z', 'M2.5 11h11L8 4z'], LIGHTS),
  '3Flags': shapes([FLAG, FLAG, FLAG], LIGHTS),
  '3Signs': shapes(['M8 1.5 14.5 8 8 14.5 1.5 8z', 'M8 2l6.5 11.5h-13z', DISC], LIGHTS),
  '3TrafficLights1': discs(...LIGHTS),
  '3TrafficLights2': discs(...LIGHTS).map((light) => [['M1 1h14v14H1z', BLACK], ...light]),
  '4TrafficLights': discs(BLACK, ...LIGHTS),
  '4RedToBlack': discs(BLACK, PALE, PINK, RED),
  '3Symbols': [CROSS, EXCLAMATION, TICK].map((sign, at) => [
    [DISC, LIGHTS[at]],
    [sign, WHITE],
  ]),
  '3Symbols2': shapes([CROSS, EXCLAMATION, TICK], LIGHTS),
  '3Stars': ['', HALF_STAR, STAR].map((part) => [
    [STAR, PALE],
    [part, YELLOW],
  ]),
  '5Quarters': QUARTERS.map((part) => [
    [DISC, PALE],
    [part, BLACK],
  ]),
  '4Rating': meter(RATING_BARS, [1, 2, 3, 4]),
  '5Rating': meter(RATING_BARS, [0, 1, 2, 3, 4]),
  '5Boxes': meter(BOXES, [0, 1, 2, 3, 4]),
};

export const RULE_ICON_SIZE = 16;

/** Paints an icon at the start of a cell, or in the middle of one that shows nothing else. */
export function paintRuleIcon(draw: DrawingContext, rect: Rect, { set, index }: RuleIcon, isAlone: boolean): void {
  const size = Math.min(RULE_ICON_SIZE, Math.floor(rect.height));
  const x = rect.x + (isAlone ? (rect.width - size) / 2 : 2);
  const box = { x, y: rect.y + (rect.height - size) / 2, width: size, height: size };
  if (size < 1 || rect.width < size) return;
  draw.stamp(`${set} ${index} ${size}`, box, ({ context }) => {
    context.scale(size / RULE_ICON_SIZE, size / RULE_ICON_SIZE);
    for (const [path, color] of SETS[set]?.at(index) ?? []) {
      context.fillStyle = color;
      context.fill(new Path2D(path));
    }
  });
}
