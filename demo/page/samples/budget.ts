import { createGridController } from '../../../src/controller/controller.js';
import type { GridController } from '../../../src/controller/types.js';
import type { ColumnInput } from '../../../src/store/workbook.js';
import { DAYS } from './calendar.js';
import { Dice } from './dice.js';
import type { Sample } from './sample.js';

const LINES_BY_TEAM = Object.entries({
  Engineering: ['Hosting', 'Software', 'Hardware', 'Contractors'],
  Marketing: ['Advertising', 'Events', 'Design'],
  Sales: ['Travel', 'Commissions', 'Samples'],
  Operations: ['Rent', 'Utilities', 'Insurance'],
  People: ['Recruiting', 'Training'],
});
const FIRST_DAYS = DAYS.filter((day) => day.endsWith('-01'));

const TEAM: ColumnInput = { id: 'team', header: 'Team' };
const LINE: ColumnInput = { id: 'line', header: 'Line' };

function money(header: string, formula?: string): ColumnInput {
  return { id: header.toLowerCase(), header, formula, format: '#,##0;-#,##0', width: 124 };
}

export const budget: Sample = {
  caption: 'A generated budget. Its three sheets are linked by formulas.',
  prompts: {
    Budget: {
      changes: [
        'Raise monthly by 10% where team is Marketing',
        'Highlight rows where left < 0',
        'Chart spent by team',
        'Add column Quarterly = monthly * 3',
      ],
      questions: ['Total left by team', 'Sort by used descending'],
    },
    Spending: {
      changes: ['Chart amount by month', 'Pivot amount by team and quarter'],
      questions: ['Top 5 lines by amount'],
    },
  },
  create(): GridController {
    const dice = new Dice(20_250_103);
    const plan = LINES_BY_TEAM.flatMap(([team, lines]) =>
      lines.map((line) => ({ team, line, monthly: dice.between(8, 90) * 100 })),
    );
    const spending = FIRST_DAYS.flatMap((date) =>
      plan.map(({ team, line, monthly }) => ({ date, team, line, amount: (monthly * dice.between(55, 135)) / 100 })),
    );
    const outcome = [
      money('Left', '=[@planned]-[@spent]'),
      { ...money('Used', '=[@spent]/[@planned]'), format: '0%', width: 96 },
    ];
    const byTeam = (column: string): string => `=SUMIFS(Budget[${column}],Budget[team],[@team])`;
    const sheets = [
      {
        name: 'Budget',
        columns: [
          TEAM,
          LINE,
          money('Monthly'),
          money('Planned', '=[@monthly]*12'),
          money('Spent', '=SUMIFS(Spending[amount],Spending[line],[@line])'),
          ...outcome,
        ],
        rows: plan,
      },
      {
        name: 'Spending',
        columns: [{ id: 'date', header: 'Date', type: 'date' } as const, TEAM, LINE, money('Amount')],
        rows: spending,
      },
      {
        name: 'Teams',
        columns: [TEAM, money('Planned', byTeam('planned')), money('Spent', byTeam('spent')), ...outcome],
        rows: LINES_BY_TEAM.map(([team]) => ({ team })),
      },
    ];
    return createGridController({ title: 'Budget', sheets });
  },
};
