import type { Column } from '../../../../src/store/tables/table.js';
import type { GridStrings } from '../../strings.js';
import { newFormulaColumnForm } from '../menus/column-forms.js';
import type { PanelContext } from '../panel-context.js';
import type { Form } from '../widgets/forms.js';
import { ICONS } from '../widgets/icons.js';
import type { Menu } from '../widgets/menu-item.js';
import { aiColumnForm } from './ai-column.js';
import { cellChartForm } from './cell-chart.js';
import { changeValuesForm } from './change-values.js';
import { chartForm } from './chart.js';
import { convertForm, fillBlanksForm, removeDuplicatesForm, splitForm } from './clean-up.js';
import { highlightForm } from './highlight.js';
import { joinForm, otherTables } from './join.js';
import { pivotForm } from './pivot.js';
import { profileForm } from './profile.js';
import { spellingsForm } from './spellings.js';

type PlainString = { [Key in keyof GridStrings]: GridStrings[Key] extends string ? Key : never }[keyof GridStrings];

/** An entry of the Data menu, which opens a form. */
interface Task {
  readonly label: PlainString;
  readonly icon: string;
  /** The entry is offered where this tool is. */
  readonly tool: string;
  /** `column` is the one to start from. */
  readonly form: (context: PanelContext, column: Column) => Form<never>;
  /** It is in each column's own menu, too. */
  readonly isForColumn?: boolean;
  readonly isOffered?: (context: PanelContext) => boolean;
  /** Whether it works on a table in a database, where its tool does. */
  readonly worksInDatabase?: (context: PanelContext, column: Column) => boolean;
}

const hasOtherTables = (context: PanelContext): boolean => otherTables(context).length > 0;

const TASKS: readonly (readonly Task[])[] = [
  [
    { label: 'profile', icon: ICONS.chart, tool: 'grid_profile', form: profileForm, isForColumn: true },
    { label: 'chart', icon: ICONS.chart, tool: 'grid_add_chart', form: chartForm, isForColumn: true },
    {
      label: 'chartOfCells',
      icon: ICONS.chart,
      tool: 'grid_add_chart',
      form: cellChartForm,
      isOffered: (context) => !context.isInDatabase(),
    },
    { label: 'highlight', icon: ICONS.color, tool: 'grid_add_highlight', form: highlightForm, isForColumn: true },
    { label: 'pivot', icon: ICONS.table, tool: 'grid_pivot', form: pivotForm },
    { label: 'join', icon: ICONS.join, tool: 'grid_join_sheets', form: joinForm, isOffered: hasOtherTables },
    { label: 'newFormulaColumn', icon: ICONS.formula, tool: 'grid_add_column', form: newFormulaColumnForm },
    { label: 'aiColumn', icon: ICONS.formula, tool: 'grid_ai_column', form: aiColumnForm },
  ],
  [
    {
      label: 'removeDuplicates',
      icon: ICONS.copy,
      tool: 'grid_delete_rows',
      form: removeDuplicatesForm,
      worksInDatabase: () => false,
    },
    {
      label: 'changeValues',
      icon: ICONS.edit,
      tool: 'grid_update_rows',
      form: changeValuesForm,
      isForColumn: true,
      worksInDatabase: (context, column) => !context.isReadOnlyInDatabase(column),
    },
    { label: 'split', icon: ICONS.split, tool: 'grid_split_column', form: splitForm, isForColumn: true },
    { label: 'fillBlanks', icon: ICONS.fill, tool: 'grid_fill_blanks', form: fillBlanksForm, isForColumn: true },
    { label: 'convert', icon: ICONS.number, tool: 'grid_convert_column', form: convertForm, isForColumn: true },
    { label: 'mergeSpellings', icon: ICONS.merge, tool: 'grid_map_values', form: spellingsForm, isForColumn: true },
  ],
];

/** The tasks, starting from a column. With none, as on an empty sheet, they are disabled. */
export function taskItems(context: PanelContext, column: Column | undefined, among = TASKS): Menu {
  const pinned = context.on(context.table);
  const works = ({ worksInDatabase }: Task): boolean =>
    !column || !context.isInDatabase() || worksInDatabase?.(context, column) !== false;
  return among.map((tasks) =>
    tasks.filter(works).map((task) => ({
      label: `${context.strings[task.label]}…`,
      icon: task.icon,
      tool: task.tool,
      isDisabled: !column || task.isOffered?.(context) === false,
      run: () => column && pinned.openForm(task.form(pinned, column)),
    })),
  );
}

export function columnTaskItems(context: PanelContext, column: Column): Menu {
  const own = TASKS.map((tasks) => tasks.filter(({ isForColumn }) => isForColumn));
  return taskItems(context, column, own);
}
