import { nothing } from 'lit';
import type { MapReport } from '../../../../src/operations/analysis/map-values.js';
import type { CountedValue } from '../../../../src/query/profile.js';
import type { Column } from '../../../../src/store/workbook.js';
import { icon } from '../kit/button.js';
import { bind, listField, note, textField } from '../kit/fields.js';
import type { Form } from '../kit/forms.js';
import { ICONS } from '../kit/icons.js';
import type { Shell } from '../kit/shell.js';
import { textOfValue } from '../kit/value-text.js';
import { columnField, profileOf, reportOf, whenChanged } from './shared.js';

interface Mapping {
  /** One spelling on each line. */
  from: string;
  to: string;
}

const MOST_LINES = 4;

/** Outer spaces don't count in matching, so texts that differ only in them are one spelling. */
function mappingOf(set: readonly CountedValue[]): Mapping {
  const counts = new Map<string, number>();
  for (const [value, count] of set) {
    const text = textOfValue(value).trim();
    counts.set(text, (counts.get(text) ?? 0) + count);
  }
  const spellings = [...counts].sort((a, b) => b[1] - a[1]).map(([text]) => text);
  return { from: spellings.join('\n'), to: spellings[0] };
}

/** Maps many spellings to one, starting from those that the profile finds alike. The commonest is what they become. */
export function spellingsForm(shell: Shell, { id }: Column): Form<MapReport> {
  const { strings } = shell;
  const values = { column: id };
  const mappings: Mapping[] = [];
  let isAllDistinct = false;
  const seed = whenChanged(async () => {
    mappings.length = 0;
    const { column } = values;
    const result = await profileOf(shell, column);
    if (!result.ok || column !== values.column) return;
    mappings.push(...(result.value.columns[0].spellings?.top ?? []).map(mappingOf));
    isAllDistinct = mappings.length === 0;
  });
  const row = (mapping: Mapping): unknown => [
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
      seed(values.column, refresh);
      return [
        columnField(shell, values),
        note(strings.spellingsHint),
        isAllDistinct ? note(strings.noSimilarSpellings) : nothing,
        listField(strings, strings.spellings, {
          items: mappings,
          row,
          addLabel: strings.addSpellings,
          next: () => ({ from: '', to: '' }),
        }),
      ];
    },
    call: () => [
      'grid_map_values',
      {
        ...values,
        mappings: mappings.map(({ from, to }) => ({ from: from.split('\n').filter((line) => line.trim()), to })),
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
