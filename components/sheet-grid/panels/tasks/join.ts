import { fail } from '../../../../src/base/failure.js';
import type { JoinReport } from '../../../../src/operations/analysis/join-sheets.js';
import { findColumn } from '../../../../src/store/lookup.js';
import { mainTableOf } from '../../../../src/store/tables/range-table.js';
import { ID_COLUMN, tablesOf, type Column, type Table } from '../../../../src/store/tables/table.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checklistField, columnChoices, listField, selectField, type Binding } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { reportOf } from './common-fields.js';

interface KeyPair {
  own: string;
  other: string;
}

/** The likeliest key: a header that both tables have, the active column's first. */
function guessKey(candidates: readonly Column[], from: Table): KeyPair | undefined {
  const pairs = candidates.map(({ id, header }) => ({ own: id, other: findColumn(from.columns, header)?.id }));
  const { own, other = from.columns.at(0)?.id } =
    pairs.find((pair) => pair.other && pair.own !== ID_COLUMN) ?? pairs.at(0) ?? {};
  return own === undefined || other === undefined ? undefined : { own, other };
}

/** The tables that one can be joined with. A sheet with none offers its used cells. */
export function otherTables({ table, screen }: PanelContext): Table[] {
  const all = screen.committed.sheets.flatMap((sheet) =>
    sheet.tables.length > 0 ? tablesOf(sheet) : mainTableOf(sheet),
  );
  return all.filter(({ id }) => id !== table.id);
}

export function joinForm(context: PanelContext, start: Column): Form<JoinReport> {
  const { strings, table } = context;
  const others = otherTables(context);
  const keys: KeyPair[] = [];
  const values = { from: others[0], columns: [] as string[] };
  const nextKey = (): KeyPair | undefined => {
    const free = [start, ...table.columns].filter(({ id }) => !keys.some(({ own }) => own === id));
    return guessKey(free, values.from);
  };
  const source: Binding<Table> = {
    get: () => values.from,
    set(from) {
      values.from = from;
      keys.length = 0;
      const key = nextKey();
      if (key) keys.push(key);
      values.columns = from.columns.map(({ id }) => id).filter((id) => id !== key?.other && id !== ID_COLUMN);
    },
  };
  source.set(values.from);
  const keyRow = (key: KeyPair): unknown => [
    selectField(strings.ownKey, bind(key, 'own'), columnChoices(table.columns), { isBare: true }),
    '=',
    selectField(strings.otherKey, bind(key, 'other'), columnChoices(values.from.columns), { isBare: true }),
  ];
  return {
    title: strings.join,
    isWide: true,
    hasPreview: true,
    fields: () => [
      selectField(
        strings.joinFrom,
        source,
        others.map((other) => [other, other.name] as const),
      ),
      listField(strings, strings.joinKeys, { items: keys, row: keyRow, addLabel: strings.addKey, next: nextKey }),
      checklistField(strings, strings.joinColumns, bind(values, 'columns'), columnChoices(values.from.columns)),
    ],
    call() {
      const { from, columns } = values;
      if (columns.length === 0 || keys.length === 0) fail('invalid_argument', strings.chooseColumn);
      return [
        'grid_join_sheets',
        { from: from.name, on: keys.map(({ own }) => own), fromOn: keys.map(({ other }) => other), columns },
      ];
    },
    added: ({ columnIds }) => columnIds,
    report: ({ matched, unmatched, repeated }) =>
      reportOf(strings, strings.rowsMatched(matched), [strings.unmatched, unmatched], [strings.repeatedKeys, repeated]),
  };
}
