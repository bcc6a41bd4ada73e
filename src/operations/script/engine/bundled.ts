// A build replaces this file with its result, so that a host's bundler needs no setting for workers or WebAssembly.

/** QuickJS and the programs around it, as text. */
export interface Engine {
  /** `worker.ts`, bundled as a classic script. */
  readonly worker: string;
  /** `guest.ts`, likewise. */
  readonly guest: string;
  /** QuickJS's WebAssembly, gzipped, in base64. */
  readonly wasm: string;
  /** The URL of the built file, which runs `worker` when a worker loads it. */
  readonly address?: string;
}

/** From source, in Node, the engine is bundled on the spot. */
export async function loadEngine(): Promise<Engine> {
  const bundler = '../../../../scripts/script-engine.js';
  return ((await import(bundler)) as { bundleEngine(): Engine }).bundleEngine();
}
