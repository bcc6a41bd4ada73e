import { CHART_STRINGS } from '../../chart/strings.js';

/** The words of charts, highlight rules and AI columns. */
export const VISUAL_STRINGS = {
  ...CHART_STRINGS,
  chart: 'Chart',
  charts: 'Charts',
  chartType: 'Type',
  chartX: 'Along the x axis',
  chartY: 'Values',
  chartBy: 'One series for each',
  chartNoSeries: 'Nothing',
  chartName: 'Title',
  chartRemove: 'Remove chart',
  chartsHide: 'Hide charts',
  chartsShow: (count: number): string => `Charts (${count})`,
  highlight: 'Highlight',
  highlightKind: 'Kind',
  highlightKinds: { rule: 'Cells that meet a condition', scale: 'Colour scale', bar: 'Data bars' },
  highlightCondition: 'Condition',
  highlightColor: 'Colour',
  highlightWholeRow: 'Colour the whole row',
  highlightRules: 'Rules on this sheet',
  highlightRemove: (rule: string): string => `Remove the rule ${rule}`,
  highlightMatches: (count: number): string => `Rows highlighted: ${count.toLocaleString('en')}.`,
  aiColumn: 'AI column',
  aiPrompt: 'What to do with each row',
  aiPromptExample: 'Translate into French',
  aiColumns: 'Columns to send to the model',
  aiInto: 'Column to fill',
  aiIntoHint: 'A new name, or a column whose blank cells are to be filled. That is also how to resume.',
  aiType: 'Answers are',
  aiTypes: { text: 'Text', number: 'Numbers', date: 'Dates', boolean: 'True or false', select: 'One of a list' },
  aiOptions: 'Choices, one on each line',
  aiStart: 'Continue',
  aiStop: 'Stop',
  aiFilling: (column: string): string => `Filling “${column}”…`,
  aiReport: (filled: number, left: number, stopped = ''): string =>
    [
      `Rows filled: ${filled.toLocaleString('en')}.`,
      left > 0 && `Left blank: ${left.toLocaleString('en')}; run it again to resume.`,
      stopped,
    ]
      .filter(Boolean)
      .join(' '),
};
