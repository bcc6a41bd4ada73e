import {
  computed,
  onScopeDispose,
  shallowRef,
  toValue,
  triggerRef,
  watch,
  type ComputedRef,
  type MaybeRefOrGetter,
} from 'vue';
import {
  RenderedController,
  followingLoop,
  watchGrid,
  type AgentActions,
  type AgentOptions,
} from '../adapters/hooks.js';
import type { LoopState } from '../agent/loop/loop-store.js';
import type { GridControllerOptions } from '../controller/controller.js';
import type { GridController } from '../controller/types.js';
import type { Row } from '../store/workbook.js';

export type { AgentActions, AgentOptions } from '../adapters/hooks.js';

/** A conversation, with a ref for each field of its state. */
export type AgentRefs = { readonly [Field in keyof LoopState]: ComputedRef<LoopState[Field]> } & AgentActions;

/** One controller for the life of a component. Its data and operations are read once; its policy follows a getter or a ref. */
export function useGridController<R = Row>(
  options: MaybeRefOrGetter<GridControllerOptions<R>> = {},
): GridController<R> {
  const current = (): GridControllerOptions<R> => ({ ...toValue(options) });
  const rendered = new RenderedController(current());
  watch(current, (latest) => rendered.update(latest));
  return rendered.controller;
}

/** A ref to something that is read from a controller, and read again when that changes. */
export function useGridValue<R, T>(
  controller: GridController<R>,
  read: (controller: GridController<R>) => T,
): ComputedRef<T> {
  const source = shallowRef(controller);
  onScopeDispose(watchGrid(controller, () => triggerRef(source)));
  return computed(() => read(source.value));
}

/** A conversation about a grid, for a chat interface of your own. A running turn stops when the component goes. */
export function useAgent(controller: GridController, options: MaybeRefOrGetter<AgentOptions>): AgentRefs {
  const { getState, subscribe, ...actions } = followingLoop(controller, () => toValue(options));
  const state = shallowRef(getState());
  onScopeDispose(subscribe((latest) => (state.value = latest)));
  onScopeDispose(() => void actions.cancel());
  const fields = Object.keys(state.value) as (keyof LoopState)[];
  const refs = Object.fromEntries(fields.map((field) => [field, computed(() => state.value[field])]));
  return { ...refs, ...actions } as AgentRefs;
}
