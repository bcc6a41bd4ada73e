import { get, set } from 'idb-keyval';
import { providerKinds, remoteProviders, type ProviderKind } from '../../../src/providers/kinds.js';
import { chatDatabase, FORMAT_VERSION, isReadable } from '../storage/database.js';

/** A provider and its address and model. Empty text means the provider's default. */
export interface Choice {
  kind: ProviderKind;
  model: string;
  baseUrl: string;
}

interface Saved {
  version: number;
  /** One for each provider that was ever chosen, the latest first. */
  choices: Choice[];
}

/** The model that a choice asks. */
export function modelOf({ kind, model }: Choice): string {
  return isRemote(kind) ? model || remoteProviders[kind].model : '';
}

export function isRemote(kind: ProviderKind): kind is keyof typeof remoteProviders {
  return kind !== 'demo' && providerKinds.includes(kind);
}

/** Decides which provider a chat uses: what the page fixed, then what the person saved, then the demo. */
export class ProviderSettings {
  /** Resolves once the person's saved choice is known. */
  readonly loaded: Promise<void>;
  readonly #name: string;
  #choices: Choice[] = [];

  constructor(
    readonly scope: string,
    readonly fixed: () => Partial<Choice>,
    private readonly onChange: () => void,
  ) {
    this.#name = JSON.stringify(['settings', scope]);
    this.loaded = this.#load();
  }

  get current(): Choice {
    return this.choiceFor(this.fixed().kind || (this.#choices[0]?.kind ?? 'demo'));
  }

  choiceFor(kind: ProviderKind): Choice {
    const fixed = this.fixed();
    const saved = this.#choices.find((choice) => choice.kind === kind);
    return { kind, model: fixed.model || (saved?.model ?? ''), baseUrl: fixed.baseUrl || (saved?.baseUrl ?? '') };
  }

  /** Takes effect at once. Where storage is blocked, it lasts until the page closes. */
  async choose(choice: Choice): Promise<void> {
    this.#choices = [choice, ...this.#choices.filter(({ kind }) => kind !== choice.kind)];
    this.onChange();
    const saved: Saved = { version: FORMAT_VERSION, choices: this.#choices };
    await set(this.#name, saved, chatDatabase).catch(() => undefined);
  }

  async #load(): Promise<void> {
    const saved = await get<Saved>(this.#name, chatDatabase).catch(() => undefined);
    if (isReadable(saved)) this.#choices = saved.choices;
    this.onChange();
  }
}
