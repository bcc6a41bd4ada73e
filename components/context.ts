import { ContextEvent, ContextProvider, createContext } from '@lit/context';
import type { GridController } from '../src/controller/types.js';

/** An element that has a grid's controller. */
export interface GridHost extends HTMLElement {
  readonly controller: GridController;
}

/** The grids under one ancestor, where a chat looks for its own. */
export class GridRegistry {
  readonly #grids = new Set<GridHost>();
  readonly #listeners = new Set<() => void>();

  /** Lists a grid, until the returned function is called. */
  register(grid: GridHost): () => void {
    this.#grids.add(grid);
    this.notify();
    return () => {
      this.#grids.delete(grid);
      this.notify();
    };
  }

  /** Tells the listeners that a grid came, went or got another controller. */
  notify(): void {
    for (const listener of [...this.#listeners]) listener();
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The grid with an id, or else the one that shares the nearest ancestor with `asker`; of those, the last before it. */
  find(asker: Element, id?: string): GridHost | undefined {
    const grids = [...this.#grids].filter((grid) => !id || grid.id === id);
    for (
      let ancestor: Node | null = asker;
      ancestor;
      ancestor = ancestor instanceof ShadowRoot ? ancestor.host : ancestor.parentNode
    ) {
      const inside = grids.filter((grid) => ancestor?.contains(grid)).sort((a, b) => (precedes(a, b) ? -1 : 1));
      if (inside.length > 0) return inside.findLast((grid) => precedes(grid, asker)) ?? inside[0];
    }
    return grids[0];
  }
}

function precedes(a: Node, b: Node): boolean {
  return (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}

/** Provide a `GridRegistry` under this context to keep the grids and chats inside an element to themselves. */
export const gridRegistryContext = createContext<GridRegistry>(Symbol.for('agent-sheet.grids'));

function requestRegistry(element: Element): GridRegistry | undefined {
  let registry: GridRegistry | undefined;
  element.dispatchEvent(new ContextEvent(gridRegistryContext, element, (provided) => (registry = provided)));
  return registry;
}

/**
 * The registry of a connected element. Context only flows downward, so siblings meet on an ancestor: where none
 * provides a registry, whichever element asks first provides one on the document's root.
 */
export function registryFor(element: Element): GridRegistry {
  const provided = requestRegistry(element);
  if (provided) return provided;
  const registry = new GridRegistry();
  new ContextProvider(element.ownerDocument.documentElement, { context: gridRegistryContext, initialValue: registry });
  return registry;
}
