// Turning the grid's features off, for the person and for agents alike. The host's own calls keep them all.

import { fail } from '../../base/failure.js';
import { isSameData } from '../../base/same.js';
import type { EffectType, Source } from '../../operations/define.js';
import type { ViewSpec } from '../../query/view/view-types.js';
import { quote } from '../../values/names.js';

/** What a feature consists of. Effects and views are judged whatever the call is named. */
interface Parts {
  readonly effects?: readonly EffectType[];
  readonly view?: readonly (keyof ViewSpec)[];
  /** Matches the names of its operations. */
  readonly operations?: RegExp;
}

const FEATURES = {
  sort: { view: ['sort'], operations: /Sort$|^sortRange/ },
  filter: { view: ['filter'], operations: /^setFilter/ },
  search: { view: ['search'] },
  group: { view: ['groupBy'] },
  savedViews: { operations: /^(?:save|apply|delete|list)Views?$/ },
  addRows: { effects: ['grid.add_row'] },
  deleteRows: { effects: ['grid.delete_row'] },
  moveRows: { effects: ['grid.move_row'] },
  columns: { effects: ['grid.add_column', 'grid.update_column', 'grid.delete_column', 'grid.move_column'] },
  formulas: { effects: ['grid.set_formula', 'grid.set_name'], operations: /^(?:trace|audit|whatIf|goalSeek)$/ },
  formats: { effects: ['grid.set_format'] },
  objects: { effects: ['grid.set_object'] },
  sheets: {
    effects: ['grid.add_sheet', 'grid.rename_sheet', 'grid.delete_sheet'],
    operations: /^(?:activate|hide)Sheet/,
  },
  looseCells: { operations: /^(?:insert|delete)Cells|^sortRange|^(?:make|move|unmake|update)Table$/ },
  export: { operations: /^export/ },
  scripts: { operations: /^runScript/ },
} as const satisfies Record<string, Parts>;

export type Feature = keyof typeof FEATURES;
/** Each is on unless it is `false`. */
export type Features = Readonly<Partial<Record<Feature, boolean>>>;

interface HasFeatures {
  readonly features?: Features;
}

export function checkFeatureNames(features: Features = {}): void {
  const unknown = Object.keys(features).find((name) => !Object.hasOwn(FEATURES, name));
  if (unknown !== undefined)
    fail('invalid_argument', `There is no feature ${quote(unknown)}. Use: ${Object.keys(FEATURES).join(', ')}.`);
}

/** The first feature that a source lacks and that passes a test. */
export function lackedFeature(
  { features }: HasFeatures,
  source: Source,
  test: (parts: Parts, name: Feature) => boolean | undefined,
): Feature | undefined {
  if (!features || source.kind === 'system') return undefined;
  return (Object.keys(features) as Feature[]).find((name) => features[name] === false && test(FEATURES[name], name));
}

export function checkFeatures(...query: Parameters<typeof lackedFeature>): void {
  const feature = lackedFeature(...query);
  if (feature) fail('denied', `The feature ${quote(feature)} is turned off in this grid.`, { feature });
}

export const withEffect =
  (type: EffectType) =>
  ({ effects }: Parts): boolean | undefined =>
    effects?.includes(type);

export const withOperation =
  ({ name, isHosts }: { readonly name: string; readonly isHosts?: boolean }) =>
  ({ operations }: Parts): boolean | undefined =>
    !isHosts && operations?.test(name);

export const withViewChange =
  (before: ViewSpec, after: ViewSpec) =>
  ({ view }: Parts): boolean | undefined =>
    view?.some((field) => !isSameData(before[field], after[field]));
