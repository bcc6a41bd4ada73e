import type { Screenshot } from '../../../src/operations/ports.js';

/** A screenshot on a canvas, which needs no address and so no allowance in the page's Content Security Policy. */
export async function thumbnailOf({ image, range, chart }: Screenshot): Promise<HTMLCanvasElement> {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(image.data), (byte) => byte.charCodeAt(0))]));
  const { width, height } = bitmap;
  const canvas = Object.assign(document.createElement('canvas'), {
    width,
    height,
    role: 'img',
    ariaLabel: range ?? chart,
  });
  canvas.className = 'thumbnail';
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
  return canvas;
}
