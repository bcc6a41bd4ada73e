/** The kinds of file that a model can be shown. */
export const MEDIA_TYPES = ['image/png', 'image/jpeg', 'application/pdf'] as const;

/** A picture or a PDF. */
export interface Media {
  mediaType: (typeof MEDIA_TYPES)[number];
  /** In base64. */
  data: string;
  name?: string;
}

export function isMedia(value: unknown): value is Media {
  const { mediaType, data } = (value ?? {}) as Partial<Media>;
  return typeof data === 'string' && MEDIA_TYPES.some((type) => type === mediaType);
}

/** Parts a tool's result from the `image` in its value, which a model takes as a picture and not as text. */
export function splitImage<Result extends { ok: boolean; value?: unknown }>(result: Result): [Result, Media?] {
  if (!isMedia((result.value as { image?: unknown } | null | undefined)?.image)) return [result];
  const { image, ...value } = result.value as { image: Media };
  return [{ ...result, value }, image];
}

/** A replacer for `JSON.stringify`, for text that is measured or read and would drown in base64. */
export function withoutMedia(_key: string, value: unknown): unknown {
  return isMedia(value) ? value.mediaType : value;
}
