import type { ReactiveController } from 'lit';
import { connectPorts, type Screen } from '../../src/controller/view/screen.js';
import { fail } from '../../src/base/failure.js';
import type { Asker, BareGrid } from './grid.js';
import type { FeatureLoader } from './feature-loader.js';

/** Passes a controller's approval requests to the review feature, which it loads first if need be. */
export class Approvals implements ReactiveController {
  readonly #grid: BareGrid;
  readonly #features: FeatureLoader;
  readonly #presentScreen: () => Screen | undefined;
  #offer?: { readonly screen: Screen; readonly withdrawals: (() => void)[] };

  /** `presentScreen` must not make a controller, since the rows that it should start from may be set a moment later. */
  constructor(grid: BareGrid, features: FeatureLoader, presentScreen: () => Screen | undefined) {
    this.#grid = grid;
    this.#features = features;
    this.#presentScreen = presentScreen;
    grid.element.addController(this);
  }

  hostConnected(): void {
    this.offer();
  }

  hostDisconnected(): void {
    this.#withdraw();
  }

  /** Registers this grid as the approval dialog of its current controller. */
  offer(): void {
    const screen = this.#presentScreen();
    if (!screen || !this.#grid.element.isConnected || this.#offer?.screen === screen) return;
    this.#withdraw();
    const withdrawals = [screen.offerDialog((preview) => this.#ask((asker) => asker.approve(preview)))];
    // Connecting a port is itself a change, which calls this again.
    this.#offer = { screen, withdrawals };
    withdrawals.push(
      connectPorts(screen.controller, {
        confirm: (question, signal) => this.#ask((asker) => asker.confirm(question, signal)),
      }),
    );
  }

  #withdraw(): void {
    for (const withdraw of this.#offer?.withdrawals ?? []) withdraw();
    this.#offer = undefined;
    this.#grid.asker?.declineAll();
  }

  async #ask(question: (asker: Asker) => Promise<boolean>): Promise<boolean> {
    const [grid, offer] = [this.#grid, this.#offer];
    if (!grid.asker) await this.#features.load();
    if (!grid.asker) fail('denied', `The person could not be asked. ${grid.strings.partFailed}`);
    return offer === this.#offer && question(grid.asker);
  }
}
