import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState, useSyncExternalStore } from 'react';
import { RenderedController, followingLoop, watchGrid, type Agent, type AgentOptions } from '../adapters/hooks.js';
import type { GridControllerOptions } from '../controller/controller.js';
import type { GridController } from '../controller/types.js';
import type { Row } from '../store/workbook.js';

export type { Agent, AgentActions, AgentOptions } from '../adapters/hooks.js';

/** One controller for the life of a component. Its data and operations are read once; its policy follows each render. */
export function useGridController<R = Row>(options: GridControllerOptions<R> = {}): GridController<R> {
  const [rendered] = useState(() => new RenderedController(options));
  useLayoutEffect(() => rendered.update(options));
  return rendered.controller;
}

/** Reads something from a controller, and renders again when that is another value. */
export function useGridValue<R, T>(controller: GridController<R>, read: (controller: GridController<R>) => T): T {
  const [, render] = useReducer((count: number) => count + 1, 0);
  const value = read(controller);
  const shown = useRef({ read, value });
  useLayoutEffect(() => void (shown.current = { read, value }));
  useEffect(() => {
    const check = (): void => {
      if (!Object.is(shown.current.read(controller), shown.current.value)) render();
    };
    check();
    return watchGrid(controller, check);
  }, [controller]);
  return value;
}

/** A conversation about a grid, for a chat interface of your own. A running turn stops when the component goes. */
export function useAgent(controller: GridController, options: AgentOptions): Agent {
  const latest = useRef(options);
  useLayoutEffect(() => void (latest.current = options));
  const loop = useMemo(() => followingLoop(controller, () => latest.current), [controller]);
  useEffect(() => () => void loop.cancel(), [loop]);
  const { getState, subscribe, ...actions } = loop;
  return { ...useSyncExternalStore(subscribe, getState, getState), ...actions };
}
