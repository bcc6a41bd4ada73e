import { NOTHING_WAITS, type WriteReport } from '../../../operations/write-report.js';
import { countOf } from '../../../values/names.js';
import { allConditions, holdsNumber, parseCondition, parseValue, type WhereInput } from '../conditions.js';
import { show } from '../reply.js';
import { sentence, WHERE, type PlannedCall, type Rule, type Words } from '../rule.js';
import { formulaReference, unquote, type DemoTable } from '../table.js';

const TEXT_CHANGE = '(?:trim|(?:upper|lower|title)[ -]?case)';
const TEXT_FUNCTIONS: Record<string, string> = { trim: 'TRIM', upper: 'UPPER', lower: 'LOWER', title: 'PROPER' };

/** Requests that change data. */
export const changeRules: Rule[] = [
  {
    pattern: sentence(
      `(?:(?<up>raise|increase)|lower|decrease|reduce|cut) (?<measure>.+?) by (?<amount>\\d+(?:\\.\\d+)?)(?<percent> ?%| percent)?${WHERE}`,
    ),
    example: ({ measure }) => measure && `Raise ${measure} by 5% where ${measure} < 100`,
    plan({ up, measure, amount, percent, where }: Words, table: DemoTable): PlannedCall {
      const column = table.column(measure);
      const sign = up ? '+' : '-';
      const formula = `=${formulaReference(column)}${percent ? `*(100${sign}${amount})/100` : sign + amount}`;
      return updateRows(
        { column: column.id, formula },
        allConditions(parseCondition(where, table), holdsNumber(column)),
      );
    },
  },
  {
    pattern: sentence(`(?:set|change) (?<target>.+?) to (?<value>"[^"]*"|.+?)${WHERE}`),
    plan({ target, value, where }: Words, table: DemoTable): PlannedCall {
      const column = table.column(target);
      const typed = /^(blank|empty)$/i.test(value) ? null : parseValue(value, column);
      return updateRows({ column: column.id, value: typed }, parseCondition(where, table));
    },
  },
  {
    pattern: sentence(
      'fill (?:in )?(?:the )?(?:blanks? in|blank|empty|missing) (?<target>.+?) with (?<value>"[^"]*"|\\S+)',
    ),
    plan({ target, value }: Words, table: DemoTable): PlannedCall {
      const column = table.column(target);
      return updateRows({ column: column.id, value: parseValue(value, column) }, { column: column.id, op: 'is_null' });
    },
  },
  {
    pattern: sentence(`(?<changes>${TEXT_CHANGE}(?: and ${TEXT_CHANGE})?) (?<target>.+?)${WHERE}`),
    example: ({ category }) => category && `Trim ${category}`,
    plan({ changes, target, where }: Words, table: DemoTable): PlannedCall {
      const column = table.column(target);
      const cell = formulaReference(column);
      const changed = changes
        .toLowerCase()
        .split(' and ')
        .reduce((text, change) => `${TEXT_FUNCTIONS[change.slice(0, 5)]}(${text})`, cell);
      const needsIt = allConditions(
        parseCondition(where, table),
        `=ISTEXT(${cell})`,
        `=NOT(EXACT(${cell},${changed}))`,
      );
      return updateRows({ column: column.id, formula: `=${changed}` }, needsIt);
    },
  },
  {
    pattern: sentence(
      '(?:(?:remove|delete|drop) (?:the |all )?duplicate(?:s| rows)|de-?dup(?:e|licate))(?: (?:by|in|on) (?<by>.+))?',
    ),
    example: () => 'Remove duplicates',
    plan: ({ by }, table) => deleteRows({ duplicatesBy: by ? table.list(by).map(({ id }) => id) : [] }),
  },
  {
    pattern: sentence('(?:delete|remove|drop) (?:the |all )?rows (?:where|with|whose) (?<where>.+)'),
    plan: ({ where }, table) => deleteRows({ where: parseCondition(where, table) }),
  },
  {
    pattern: sentence(
      'add (?:a )?(?:new )?(?:column (?:called |named )?)?(?<name>.+?)(?: column)?(?: ?= ?| as )(?<formula>.+)',
    ),
    example: ({ measure }) => measure && `Add column Double = ${measure} * 2`,
    plan({ name, formula }: Words, table: DemoTable): PlannedCall {
      const header = unquote(name);
      const id = header.toLowerCase().replace(/\s+/g, '_');
      const def = { id, header, formula: `=${withReferences(formula, table)}` };
      return { tool: 'grid_add_column', input: { def }, change: () => `a new column, **${show(header)}**` };
    },
  },
  {
    pattern: sentence('undo(?: that| it)?'),
    example: () => 'Undo',
    plan: () => ({ tool: 'grid_undo', input: {}, report: reportUndo }),
  },
];

function reportUndo({ status, note }: WriteReport): string {
  if (status !== 'staged') return 'I took back my last change.';
  if (note === NOTHING_WAITS) return `I withdrew my last change. ${note}`;
  return 'I proposed taking back my last change. Review it in the grid, then accept or reject it.';
}

function deleteRows(input: object): PlannedCall {
  const change = ({ rowsAffected }: WriteReport): string => `the deletion of ${countOf(rowsAffected, 'row')}`;
  return { tool: 'grid_delete_rows', input, change };
}

function updateRows(change: object, where: WhereInput | undefined): PlannedCall {
  return { tool: 'grid_update_rows', input: { where, set: [change] } };
}

/** Turns the column names in "price * qty" into references, and leaves texts, references and functions alone. */
function withReferences(formula: string, table: DemoTable): string {
  const names = table.columns.flatMap(({ id, header }) => [header, id]).sort((a, b) => b.length - a.length);
  const anyName = names.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|');
  const token = new RegExp(`"[^"]*"|\\[@.*?\\]+|(?<![\\p{L}\\d_])(${anyName})(?![\\p{L}\\d_(])`, 'giu');
  return formula.replace(token, (text, name?: string) => (name ? formulaReference(table.column(name)) : text));
}
