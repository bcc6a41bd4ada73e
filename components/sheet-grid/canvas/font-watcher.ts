/** Tells when a web font has arrived. A canvas, unlike the page's text, isn't drawn again by itself. */
export class FontWatcher {
  readonly #awaited = new WeakSet<FontFace>();

  constructor(private readonly onLoad: () => void) {}

  listen(signal: AbortSignal): void {
    document.fonts.addEventListener('loadingdone', this.onLoad, { signal });
  }

  /** Safari never fires `loadingdone`, and may not renew `document.fonts.ready`, so each face is awaited by itself. */
  awaitLoadingFaces(): void {
    if (document.fonts.status !== 'loading') return;
    for (const face of document.fonts) {
      if (face.status !== 'loading' || this.#awaited.has(face)) continue;
      this.#awaited.add(face);
      face.loaded.then(this.onLoad, () => undefined);
    }
  }
}
