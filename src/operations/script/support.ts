const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

let isAllowed: boolean | undefined;

/** Whether the page's policy allows WebAssembly. Trying it is the only way to find out. */
export function canRunScripts(): boolean {
  try {
    return (isAllowed ??= Boolean(new WebAssembly.Module(Uint8Array.from(EMPTY_MODULE))));
  } catch {
    // The refusal is an answer and no fault of the page, so its own listeners are spared this one event.
    globalThis.addEventListener?.(
      'securitypolicyviolation',
      (event) => event.blockedURI === 'wasm-eval' && event.stopPropagation(),
      { capture: true, once: true },
    );
    return (isAllowed = false);
  }
}
