import { nothing } from 'lit';
import { runInSlices, type Sliced } from '../../../../src/base/slices.js';
import type { MapReport } from '../../../../src/operations/clean-up/map-values.js';
import { pickTally, sortTally, tally } from '../../../../src/query/group/tally.js';
import { similarSpellings } from '../../../../src/query/profile/spellings.js';
import { requireColumn } from '../../../../src/store/lookup.js';
import { findingIndexes } from '../../../../src/store/rows/slots.js';
import type { Column, Table } from '../../../../src/store/tables/table.js';
import { cellAt } from '../../../../src/store/vectors/cells.js';
import type { PanelContext } from '../panel-context.js';
import { icon } from '../widgets/button.js';
import { bind, checkField, listField, note, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import { Latest } from '../widgets/latest-answer.js';
import { splitLines } from '../widgets/value-text.js';
import { columnField, reportOf } from './common-fields.js';

interface Mapping {
  /** One spelling on each line. */
  from: string;
  to: string;
  isTicked: boolean;
}

type Spelling = readonly [text: string, count: number];

const MOST_LINES = 4;
const MOST_SETS = 200;

/** Outer spaces don't count in matching, so texts that differ only in them are one spelling. */
function mappingOf(set: readonly Spelling[], isTicked: boolean): Mapping {
  const counts = new Map<string, number>();
  for (const [text, count] of set) counts.set(text.trim(), (counts.get(text.trim()) ?? 0) + count);
  const spellings = [...counts].sort((a, b) => b[1] - a[1]).map(([text]) => text);
  return { from: spellings.join('\n'), to: spellings[0], isTicked };
}

const withoutCaseSpacingAndAccents = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[\u0300-\u036f\s]/g, '')
    .toLowerCase();

/** Texts that differ in more than case, spacing and accents may be different things, as Iceland and Ireland are. */
function mappingsOf(set: readonly Spelling[]): Mapping[] {
  const alike = new Map<string, Spelling[]>();
  for (const spelling of set) {
    const key = withoutCaseSpacingAndAccents(spelling[0]);
    alike.set(key, [...(alike.get(key) ?? []), spelling]);
  }
  const sure = [...alike.values()].filter(({ length }) => length > 1).map((same) => mappingOf(same, true));
  return alike.size > 1 ? [...sure, mappingOf(set, false)] : sure;
}

/** A spelling that several ticked sets have goes with the last, which is the widest. */
function ticked(mappings: readonly Mapping[]): { from: string[]; to: string }[] {
  const chosen = mappings.filter(({ isTicked }) => isTicked).map(({ from, to }) => ({ from: splitLines(from), to }));
  return chosen.filter(
    ({ from }, i) =>
      from.length === 0 || !chosen.slice(i + 1).some((later) => from.every((text) => later.from.includes(text))),
  );
}

interface Alike {
  readonly column: string;
  readonly mappings: Mapping[];
  readonly total: number;
}

/** The largest sets of texts that look alike. A profile won't do here: it lists only a few, and cuts long texts. */
function* alikeIn(table: Table, columnId: string, locale: string): Sliced<Alike> {
  const { values, type } = requireColumn(table, columnId);
  const all = yield* sortTally(yield* tally(yield* values.gathering(table.order.slots), null), 'count', type, locale);
  // Each line of a text that has several would be taken for a spelling of its own.
  const isOneLine = (value: unknown): boolean => typeof value === 'string' && !/[\r\n]/.test(value);
  const texts = pickTally(all, yield* findingIndexes(all.counts, (_, i) => isOneLine(cellAt(all.values, i))));
  const sets = yield* similarSpellings(texts);
  const mappings = sets
    .slice(0, MOST_SETS)
    .flatMap((set) => mappingsOf(set.map((i): Spelling => [String(cellAt(texts.values, i)), texts.counts[i]])));
  return { column: columnId, mappings, total: sets.length };
}

/** Maps many spellings to one, starting from those that look alike. The commonest is what they become. */
export function spellingsForm(context: PanelContext, { id }: Column): Form<MapReport> {
  const { strings, screen } = context;
  const { table } = context;
  const { locale } = screen;
  const values = { column: id };
  const search = new Latest<Alike | undefined>();
  const found = (): Alike | undefined => (search.answer?.column === values.column ? search.answer : undefined);
  const row = (mapping: Mapping): unknown => [
    checkField(strings.mergeSet, bind(mapping, 'isTicked')),
    textField(strings.spellings, bind(mapping, 'from'), {
      isBare: true,
      lines: Math.min(mapping.from.split('\n').length, MOST_LINES),
    }),
    icon(ICONS.next, 'sp-mirrored'),
    textField(strings.becomes, bind(mapping, 'to'), { isBare: true, isRequired: true, placeholder: strings.becomes }),
  ];
  return {
    title: strings.mergeSpellings,
    isWide: true,
    hasPreview: true,
    fields(refresh) {
      search.ask(
        values.column,
        (signal) => runInSlices(alikeIn(table, values.column, locale), signal).catch(() => undefined),
        refresh,
      );
      const alike = found();
      if (!alike) return [columnField(context, values), note(strings.lookingForSpellings)];
      const { mappings, total } = alike;
      return [
        columnField(context, values),
        note(strings.spellingsHint),
        total === 0 ? note(strings.noSimilarSpellings) : nothing,
        total > MOST_SETS ? note(strings.moreSpellings(MOST_SETS, total)) : nothing,
        listField(strings, strings.spellings, {
          items: mappings,
          row,
          addLabel: strings.addSpellings,
          next: () => ({ from: '', to: '', isTicked: true }),
        }),
      ];
    },
    call: () => [
      'grid_map_values',
      {
        ...values,
        mappings: ticked(found()?.mappings ?? []),
      },
    ],
    report: ({ cellsChanged, notFound = [], skipped }) =>
      reportOf(
        strings,
        strings.cellsChanged(cellsChanged),
        [strings.notFound, { count: notFound.length, examples: notFound }],
        [strings.skippedCells, skipped?.computed],
      ),
  };
}
