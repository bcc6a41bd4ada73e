import { del, getMany, keys, set } from 'idb-keyval';
import { RECIPE_VERSION, type Recipe } from '../../../src/agent/recipes/recipe.js';
import { chatDatabase } from './database.js';

/** The recipes under one storage key, by name. They belong to no document, since each is meant for the next. */
export class RecipeStore {
  readonly #prefix: string;

  constructor(storageKey: string) {
    this.#prefix = JSON.stringify(['recipe', storageKey]);
  }

  /** In the order of their names. One from a newer version is left alone. */
  async list(): Promise<Recipe[]> {
    const names = (await keys<string>(chatDatabase)).filter((name) => name.startsWith(this.#prefix));
    const records = await getMany<Recipe | undefined>(names, chatDatabase);
    return records.flatMap((recipe) => (recipe?.version === RECIPE_VERSION ? recipe : []));
  }

  save(recipe: Recipe): Promise<void> {
    return set(this.#prefix + recipe.name, recipe, chatDatabase);
  }

  delete({ name }: Recipe): Promise<void> {
    return del(this.#prefix + name, chatDatabase);
  }
}
