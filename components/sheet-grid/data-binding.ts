import type { LitElement, ReactiveController } from 'lit';
import { isSameData } from '../../src/base/same.js';
import { createGridController } from '../../src/controller/controller.js';
import type { Features } from '../../src/controller/policy/features.js';
import type { Policy } from '../../src/controller/policy/policy.js';
import { Screen } from '../../src/controller/view/screen.js';
import type { GridController } from '../../src/controller/types.js';
import { toOpError, type OpResult } from '../../src/base/failure.js';
import { selectedRecords } from '../../src/controller/view/selected-records.js';
import type { HostData } from '../../src/operations/host/receive.js';
import { registryFor, type GridHost, type GridRegistry } from '../context.js';
import { GridChangeEvent, GridSelectionEvent } from './events.js';

/** The element's attributes that are the controller's settings. */
export interface ControllerAttributes {
  readonly readonly: boolean;
  readonly approval?: Policy['approval'];
  readonly commit?: Policy['commit'];
  readonly locale?: string;
  readonly mode?: 'sheet' | 'table';
  readonly features?: Features;
  readonly validateRow?: Policy['validateRow'];
  readonly save?: Policy['save'];
}

/** What would change something that the table mode doesn't show. */
const TABLE_FEATURES: Features = { sheets: false, looseCells: false };

const NO_SETTINGS: ControllerAttributes = { readonly: false };

/** Joins the element's properties to a controller: its own, or one that it was given. */
export class DataBinding implements ReactiveController {
  /** Why the last columns or rows were refused. */
  problem?: string;
  /** Called after anything that could change the screen, while the element is in a page. */
  onChange?: () => void;
  readonly #host: LitElement & GridHost & ControllerAttributes;
  #current?: { readonly controller: GridController; readonly screen: Screen };
  /** Data that waits for a controller, or columns that wait for the rows which usually follow them. */
  #pending: HostData = {};
  /** Only settings that differ from these are passed on, so a given controller keeps those that the element leaves out. */
  #applied = NO_SETTINGS;
  /** Those that the controller came with. */
  #givenFeatures?: Features;
  #registry?: GridRegistry;
  #unregister?: () => void;
  #subscriptions: (() => void)[] = [];

  constructor(host: LitElement & GridHost & ControllerAttributes) {
    this.#host = host;
    host.addController(this);
  }

  get controller(): GridController {
    return this.#sync().controller;
  }

  set controller(given: GridController | undefined) {
    if (!given || given === this.#current?.controller) return;
    this.#adopt(given);
    this.#host.requestUpdate();
  }

  get screen(): Screen {
    return (this.#current ?? this.#sync()).screen;
  }

  /** The screen, if there is a controller yet. */
  get presentScreen(): Screen | undefined {
    return this.#current?.screen;
  }

  setData({ columns = this.#pending.columns, rows = this.#pending.rows }: HostData): void {
    this.#pending = { columns, rows };
    if (this.#current && rows) this.#sync();
    this.#host.requestUpdate();
  }

  hostConnected(): void {
    this.#registry = registryFor(this.#host);
    this.#subscribe();
    this.#host.requestUpdate();
  }

  hostUpdate(): void {
    this.#sync();
    // Not before the first update: a chat that asked for the controller would make it before the rows are set.
    if (this.#host.isConnected) this.#unregister ??= this.#registry?.register(this.#host);
  }

  hostDisconnected(): void {
    this.#unregister?.();
    this.#unregister = this.#registry = undefined;
    this.#subscribe();
  }

  #sync(): { controller: GridController; screen: Screen } {
    const data = this.#pending;
    this.#pending = {};
    if (!this.#current) {
      const current = this.#adopt(this.#create(data));
      this.#applySettings(current.controller);
      return current;
    }
    const current = this.#current;
    this.#applySettings(current.controller);
    if (data.columns || data.rows) this.problem = this.#reported(current.controller.setData(data));
    return current;
  }

  #create(data: HostData): GridController {
    try {
      return createGridController(data);
    } catch (thrown) {
      this.problem = this.#reported(toOpError(thrown));
      return createGridController();
    }
  }

  #adopt(controller: GridController): { controller: GridController; screen: Screen } {
    const current = (this.#current = { controller, screen: new Screen(controller) });
    this.#applied = NO_SETTINGS;
    this.#givenFeatures = controller.policy.features;
    this.#subscribe();
    if (this.#unregister) this.#registry?.notify();
    this.onChange?.();
    return current;
  }

  #applySettings(controller: GridController): void {
    const { readonly, approval, commit, locale, validateRow, save } = this.#host;
    const { mode, features } = this.#host;
    const before = this.#applied;
    this.#applied = { mode, features, readonly, approval, commit, locale, validateRow, save };
    // One at a time, so that a misspelt attribute can't keep `readonly` from taking effect.
    if (readonly !== before.readonly) this.#reported(controller.setPolicy({ readOnly: readonly }));
    if (approval !== before.approval) this.#reported(controller.setPolicy({ approval: approval ?? undefined }));
    if (commit !== before.commit) this.#reported(controller.setPolicy({ commit: commit ?? undefined }));
    if (this.#current) this.#current.screen.isTableMode = mode === 'table';
    if (mode !== before.mode || !isSameData(features, before.features)) {
      const all = { ...(mode === 'table' && TABLE_FEATURES), ...this.#givenFeatures, ...features };
      this.#reported(controller.setPolicy({ features: all }));
    }
    if (validateRow !== before.validateRow) this.#reported(controller.setPolicy({ validateRow }));
    if (save !== before.save) this.#reported(controller.setPolicy({ save }));
    if (locale !== before.locale) this.#reported(controller.setLocale(locale || 'en-US'));
  }

  #reported(result: OpResult): string | undefined {
    if (result.ok) return undefined;
    console.error(`<sheet-grid>: ${result.message}`);
    return result.message;
  }

  #subscribe(): void {
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
    if (!this.#current || !this.#registry) return;
    const { controller, screen } = this.#current;
    const warn = (event: Event): void => void (controller.saveStatus.pending > 0 && event.preventDefault());
    // Some browsers don't cache a page that listens for its unloading, so this does only while something is unsaved.
    const watchUnloading = (): void => {
      if (controller.saveStatus.pending > 0) addEventListener('beforeunload', warn);
      else removeEventListener('beforeunload', warn);
    };
    this.#subscriptions = [
      screen.subscribe(watchUnloading),
      screen.subscribe(() => this.onChange?.()),
      controller.on('selection.changed', () =>
        this.#host.dispatchEvent(new GridSelectionEvent(selectedRecords(screen))),
      ),
      controller.on('transaction.committed', ({ source, revision, changes }) => {
        this.#host.dispatchEvent(new GridChangeEvent({ source, revision, changes }));
      }),
    ];
  }
}
