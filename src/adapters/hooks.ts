// What the hooks for React and for Vue share.

import type { AgentLoop } from '../agent/loop/agent-loop.js';
import { createLazyLoop } from '../agent/loop/create-lazy-loop.js';
import type { LoopState } from '../agent/loop/loop-store.js';
import type { LoopOptions } from '../agent/loop/options.js';
import { unwrap } from '../base/failure.js';
import { isSameData } from '../base/same.js';
import { createGridController, internalsOf, type GridControllerOptions } from '../controller/controller.js';
import type { Policy } from '../controller/policy/policy.js';
import type { GridController } from '../controller/types.js';

/** The options of `useAgent`: those of a loop, whose controller is given apart. */
export type AgentOptions = Omit<LoopOptions, 'controller'>;

/** What can be done with a conversation. */
export type AgentActions = Omit<AgentLoop, 'getState' | 'subscribe'>;

/** A conversation as it is now, with what can be done with it. */
export type Agent = LoopState & AgentActions;

const SETTINGS = ['readOnly', 'writePolicy', 'approval', 'commit', 'features'] as const;
const CALLBACKS = ['authorize', 'approve', 'validateRow', 'save'] as const;

/**
 * A controller that follows the options of later renders. Its data is read only once, since an array that is written in a
 * component would be new at each render, and overwrite every edit.
 */
export class RenderedController<R> {
  readonly controller: GridController<R>;
  #options: GridControllerOptions<R>;

  constructor(options: GridControllerOptions<R>) {
    this.#options = options;
    this.controller = createGridController({ ...options, ...this.#forwarders(CALLBACKS) });
  }

  update(options: GridControllerOptions<R>): void {
    const before = this.#options;
    this.#options = options;
    const settings = SETTINGS.filter((name) => !isSameData(options[name], before[name]));
    const callbacks = CALLBACKS.filter((name) => !options[name] !== !before[name]);
    const changes = {
      ...Object.fromEntries(settings.map((name) => [name, options[name]])),
      ...this.#forwarders(callbacks),
    };
    if (settings.length + callbacks.length > 0) unwrap(this.controller.setPolicy(changes));
    if (options.locale !== before.locale) unwrap(this.controller.setLocale(options.locale ?? 'en-US'));
  }

  /** Functions that call the latest render's, so that a new closure is no change of policy. */
  #forwarders(names: readonly (typeof CALLBACKS)[number][]): Partial<Policy<R>> {
    const forwarder = (name: (typeof CALLBACKS)[number]): unknown => {
      let latest = this.#options[name] as ((...given: unknown[]) => unknown) | undefined;
      // Steps that wait to be saved still need a function once a render has left it out.
      return (
        latest && ((...given: unknown[]) => (latest = (this.#options[name] as typeof latest) ?? latest)?.(...given))
      );
    };
    return Object.fromEntries(names.map((name) => [name, forwarder(name)]));
  }
}

/** A loop that reads each option, when it needs it, from the latest that `current` gives. */
export function followingLoop(controller: GridController, current: () => AgentOptions): AgentLoop {
  const options = (): LoopOptions => ({ ...current(), controller });
  return createLazyLoop(
    new Proxy({} as LoopOptions, {
      get: (_, name) => Reflect.get(options(), name) as unknown,
      ownKeys: () => Reflect.ownKeys(options()),
      getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(options(), name),
    }),
  );
}

/** Calls back when anything that can be read from a controller may have changed, until the returned function is called. */
export function watchGrid<R>(controller: GridController<R>, listener: () => void): () => void {
  return internalsOf(controller as unknown as GridController).state.watch(listener);
}
