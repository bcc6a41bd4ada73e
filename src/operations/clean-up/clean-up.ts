import { defineWrite } from '../define.js';
import { isRecord } from '../input/lenient.js';
import { convertInput, fillInput, joinInput, mapInput, replaceInput, splitInput } from './input-schemas.js';
import { lazyBodies } from '../load-bodies.js';

export const replaceText = defineWrite({
  name: 'replaceText',
  takesTable: true,
  kind: 'write',
  isNotable: true,
  effects: ['grid.set_cell'],
  description: 'Find and replace text in cells, ignoring case unless told. Reports what it changed and what it left.',
  guide:
    'It works on a table’s records or, with an A1 range, on any cells. Numbers and dates, as shown or unformatted, change only in columns that you name, in a range of one cell, or with wholeCell or numbers. The text of cell formulas changes only with formulas. With regex, $1 in replace is the first group.',
  input: replaceInput,
  run: (input, context) => lazyBodies.get().runReplaceText(input, context),
});

export const splitColumn = defineWrite({
  name: 'splitColumn',
  takesTable: true,
  kind: 'write',
  isNotable: true,
  effects: ['grid.add_column'],
  description: 'Split a column, e.g. into:["First","Last"]. The last gets the rest, or first if from:"end".',
  guide:
    'The column itself stays. Parts are trimmed, and a space stands for any run of white space. Without into, each part gets a column. It cuts by position only: check moreParts for suffixes (Jr.), particles (van) and several people in one cell, and mend those with update_rows.',
  input: splitInput,
  run: (input, context) => lazyBodies.get().runSplitColumn(input, context),
});

export const fillBlanks = defineWrite({
  name: 'fillBlanks',
  takesTable: true,
  kind: 'write',
  isNotable: true,
  effects: ['grid.set_cell'],
  description: 'Fill blank and empty cells with a value, the value above (down) or below (up), or the mean or median.',
  guide:
    'With misfits:true, text such as "NA" in a column of numbers or dates is filled too. Neighbours, means and medians come from the rows that where, rowIds and scope choose.',
  input: fillInput,
  rephrase: ({ column, ...rest }) => ({ columns: column, ...rest }),
  run: (input, context) => lazyBodies.get().runFillBlanks(input, context),
});

export const convertColumn = defineWrite({
  name: 'convertColumn',
  takesTable: true,
  kind: 'write',
  isNotable: true,
  effects: ['grid.update_column'],
  description:
    'Give a column another type and convert its text, such as "$1,200", "5.6M", "3/4/2025" or "yes". What does not convert is kept and reported.',
  guide:
    'locale is how the text is written ("de" reads 1.234,5). dateOrder is taken from the dates themselves where they show it, else from the locale. To blank what did not convert, such as "-", use map_values with to:null.',
  input: convertInput,
  run: (input, context) => lazyBodies.get().runConvertColumn(input, context),
});

export const mapValues = defineWrite({
  name: 'mapValues',
  takesTable: true,
  kind: 'write',
  isNotable: true,
  effects: ['grid.set_cell'],
  description:
    'Turn many spellings into one: mappings:[{from:["NY","N.Y."],to:"New York"}]. Whole cells match, ignoring case and outer spaces.',
  guide:
    'Other cases and paddings of "to" itself become "to" as well. to:null blanks a cell. All mappings apply at once, so two values can swap.',
  input: mapInput,
  rephrase: (given) => {
    const { mappings } = given;
    const isTable = isRecord(mappings) && !('from' in mappings && 'to' in mappings);
    return isTable
      ? { ...given, mappings: Object.entries(mappings).map(([from, to]) => ({ from: [from], to })) }
      : given;
  },
  run: (input, context) => lazyBodies.get().runMapValues(input, context),
});

export const joinSheets = defineWrite({
  name: 'joinSheets',
  takesTable: true,
  kind: 'write',
  isNotable: true,
  effects: ['grid.add_column'],
  description:
    'Copy columns from the sheet, table or range "from" into this one, matching the key columns "on". Reports unmatched and repeated keys.',
  guide:
    'fromOn names the keys in the other table if they are called otherwise. Keys ignore case and outer spaces, 7 matches "7", and blanks match nothing. Of repeated keys the first row is used. No row is added or removed.',
  input: joinInput,
  run: (input, context) => lazyBodies.get().runJoinSheets(input, context),
});
