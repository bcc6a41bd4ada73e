// What is inside a drawing's frame.

import { html, nothing, svg } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import { textIn } from '../../../src/operations/visuals/figure.js';
import type { Floating } from '../../../src/operations/visuals/objects.js';
import type { Drawing, ShapeContent } from '../../../src/store/looks/drawings.js';
import type { Workbook } from '../../../src/store/workbook.js';
import { create } from '../dom.js';
import type { Grid } from '../grid.js';
import { styled } from '../styled.js';

/** Outlines in a box of 100 by 100. Any other is drawn as a rectangle. */
const OUTLINES: Readonly<Record<string, string>> = {
  ellipse: 'M0 50a50 50 0 1 0 100 0a50 50 0 1 0-100 0',
  triangle: 'M50 0 100 100H0z',
  diamond: 'M50 0 100 50 50 100 0 50z',
  rightArrow: 'M0 25H65V0L100 50 65 100V75H0z',
  leftArrow: 'M100 25H35V0L0 50 35 100V75H100z',
  downArrow: 'M25 0V65H0L50 100 100 65H75V0z',
  upArrow: 'M25 100V35H0L50 0 100 35H75V100z',
  leftBrace: 'M100 0Q50 0 50 8V42Q50 50 0 50Q50 50 50 58V92Q50 100 100 100',
  rightBrace: 'M0 0Q50 0 50 8V42Q50 50 100 50Q50 50 50 58V92Q50 100 0 100',
};
const ALIGNMENTS = { middle: 'center', bottom: 'end' } as const;

/** A shape's path in a box of 100 by 100, unless it is drawn as a rectangle. */
export function outlineOf({ geometry = '', isRising }: ShapeContent): { path: string | undefined; isLine: boolean } {
  const isLine = /^line$|Connector/.test(geometry);
  return { isLine, path: isLine ? (isRising ? 'M0 100 100 0' : 'M0 0 100 100') : OUTLINES[geometry] };
}

/** The file of a picture, from the package that it came in. */
export function bytesOfPicture({ settings }: Workbook, { content, source }: Drawing): Uint8Array | undefined {
  const parts = settings.packages?.find(({ id }) => id === source?.package)?.parts;
  return content.type === 'picture' ? parts?.[content.part ?? ''] : undefined;
}

function renderShape(shape: ShapeContent, text: string | undefined, zoom: number): unknown {
  const { geometry = '', fill, line, font = {}, align, verticalAlign, rotation } = shape;
  const { path, isLine } = outlineOf(shape);
  const style = {
    background: path ? undefined : fill,
    borderColor: path ? undefined : line,
    borderRadius: geometry.startsWith('round') ? '10px' : undefined,
    // Text with nothing behind it lies on the cells, whose colour depends on the theme.
    color: fill || font.color !== '#000000' ? (font.color ?? (fill && '#000000')) : undefined,
    fontSize: `${(font.size ?? 11) * zoom}pt`,
    fontWeight: font.bold ? 700 : undefined,
    fontStyle: font.italic ? 'italic' : undefined,
    textAlign: align,
    alignContent: verticalAlign && ALIGNMENTS[verticalAlign],
    // The cells of a shape that is turned on its side already lie that way.
    rotate: rotation && Math.abs((rotation % 180) - 90) >= 45 ? `${rotation}deg` : undefined,
  };
  const outline = svg`<path d=${path} fill=${(!isLine && fill) || 'none'} stroke=${line ?? 'none'} />`;
  return html`<div class="sd-shape" ${styled(style)}>
    ${path ? html`<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">${outline}</svg>` : nothing}
    <span>${text}</span>
  </div>`;
}

const CONTROL_SIGNS: Readonly<Partial<Record<string, readonly [off: string, on?: string]>>> = {
  Checkbox: ['☐', '☑'],
  Radio: ['○', '◉'],
  Drop: ['▾'],
  Spin: ['↕'],
};

/** A form control is a frame with its caption and its state. One with neither says what it is. */
function renderControl(kind: string, caption: string | undefined, isChecked: boolean, grid: Grid): unknown {
  const [off, on = off] = CONTROL_SIGNS[kind] ?? [];
  const label =
    [isChecked ? on : off, caption].filter(Boolean).join(' ') ||
    html`<span class="sd-stand-in">${grid.strings.formControl}</span>`;
  return html`<div class="sd-control" data-kind=${kind} ${styled({ fontSize: `${12 * grid.screen.zoom}px` })}>
    ${label}
  </div>`;
}

/** Decodes an image onto a canvas. It never gets an address, so nothing in it can load or run. */
async function decoded(bytes: Uint8Array): Promise<HTMLCanvasElement> {
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart]));
  const canvas = Object.assign(create('canvas', 'sd-picture'), { width: bitmap.width, height: bitmap.height });
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
  return canvas;
}

export function renderContent(grid: Grid, object: Floating, isSelected: boolean): unknown {
  const { screen, strings, controller } = grid;
  const { drafted: workbook, sheet } = screen;
  if (object.kind === 'chart' || object.content.type === 'chart')
    return html`<agent-sheet-chart
      fills
      part="chart"
      ?selected=${isSelected}
      .controller=${controller}
      .chartId=${object.id}
      .zoom=${sheet.settings.isChartSheet ? 1 : screen.zoom}
      .strings=${strings}
    ></agent-sheet-chart>`;
  const { content } = object;
  if (content.type === 'shape' && content.control) {
    const { kind, isChecked = false } = content.control;
    const linked = object.formulas?.length ? textIn({ workbook, sheet }, object, 0) : undefined;
    const caption = textIn({ workbook, sheet }, object, content.text);
    return renderControl(kind, caption, isChecked || linked === 'TRUE' || linked === '1', grid);
  }
  if (content.type === 'shape')
    return guard([workbook, object, screen.zoom], () =>
      renderShape(content, textIn({ workbook, sheet }, object, content.text), screen.zoom),
    );
  const bytes = bytesOfPicture(workbook, object);
  const frame = html`<div class="sd-missing"><span class="sd-stand-in">${strings.pictureNotShown}</span></div>`;
  return guard([bytes], () => (bytes ? until(decoded(bytes).catch(() => frame)) : frame));
}
