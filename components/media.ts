import type { Media } from '../src/base/media.js';

/** A file's bytes in the form in which a model is sent them. */
export function toMedia(file: Blob, mediaType: Media['mediaType']): Promise<Media> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ mediaType, data: (reader.result as string).replace(/^.*?;base64,/, '') });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** A canvas as PNG, which keeps text sharp, or as JPEG where that would take more than `maxBytes`. */
export async function encodePicture(canvas: OffscreenCanvas, maxBytes: number): Promise<Media> {
  let file = await canvas.convertToBlob();
  for (let quality = 0.9; file.size > maxBytes && quality > 0; quality -= 0.2)
    file = await canvas.convertToBlob({ type: 'image/jpeg', quality });
  return toMedia(file, file.type as Media['mediaType']);
}
