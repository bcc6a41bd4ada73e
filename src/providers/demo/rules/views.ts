import { parseCondition } from '../conditions.js';
import { show } from '../reply.js';
import { sentence, type PlannedCall, type Rule, type Words } from '../rule.js';
import type { DemoTable } from '../table.js';

const DESCENDING = 'desc(?:ending)?|(?:highest|largest|newest) first|high to low|z to a';
const ASCENDING = 'asc(?:ending)?|(?:lowest|smallest|oldest) first|low to high|a to z';

/** Requests that change what is shown, and no data. */
export const viewRules: Rule[] = [
  {
    pattern: sentence(
      `(?:sort|order)(?: (?:the )?(?:rows|sheet|table|data))?(?: by)? (?<by>.+?)(?:,? (?:in )?(?:(?<down>${DESCENDING})|${ASCENDING})(?: order)?)?`,
    ),
    example: ({ measure, category }) => (measure ?? category) && `Sort by ${measure ?? category} descending`,
    plan({ by, down }: Words, table: DemoTable): PlannedCall {
      const columns = table.list(by);
      const sort = columns.map(({ id }) => ({ columnId: id, direction: down ? 'desc' : 'asc' }));
      const names = columns.map(({ header }) => show(header)).join(', ');
      return setView({ sort }, `Sorted by **${names}**, ${down ? 'descending' : 'ascending'}.`);
    },
  },
  {
    pattern: sentence('group(?: (?:the )?rows)? by (?<by>.+)'),
    example: ({ category }) => category && `Group by ${category}`,
    plan({ by }: Words, table: DemoTable): PlannedCall {
      const columns = table.list(by);
      const names = columns.map(({ header }) => show(header)).join(', ');
      return setView({ groupBy: columns.map(({ id }) => id) }, `Grouped by **${names}**.`);
    },
  },
  {
    pattern: sentence('(?:clear|reset|remove) (?:the |all )?(?<setting>filter|sort|view)(?:s|ing)?|show all(?: rows)?'),
    plan({ setting }: Words): PlannedCall {
      if (/sort/i.test(setting)) return setView({ sort: [] }, 'The sort is cleared.');
      if (/view/i.test(setting))
        return setView({ sort: [], filter: null, hidden: [], groupBy: [] }, 'The view is reset.');
      return setView({ filter: null }, 'The filter is cleared.');
    },
  },
  {
    pattern: sentence(
      '(?:filter(?: to| by)?|(?:only )?show(?: me)?(?: only)?)(?: (?:the )?rows)?(?: (?:where|with|whose))? (?<where>.+)',
    ),
    example: ({ measure }) => measure && `Show rows where ${measure} > 100`,
    plan: ({ where }, table) =>
      setView({ filter: parseCondition(where, table) }, `The grid now shows the rows where ${show(where)}.`),
  },
];

function setView(input: object, outcome: string): PlannedCall {
  return { tool: 'grid_set_view', input, report: () => outcome };
}
