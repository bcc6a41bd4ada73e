import { ERRORS, type CellError, type Scalar } from '../../../values/scalar.js';
import { toText } from '../../coerce.js';
import type { Grid, Operand, Window } from '../../grid.js';
import { orRaise, raise } from '../../runtime.js';
import { boolean, define, grid, integer, number, operand, optional, scalar, type FormulaFunction } from '../define.js';
import type { Family } from '../family.js';
import { loadedFunctions } from '../registry.js';
import { areas } from '../params.js';
import {
  NOT_FOUND,
  findByHalving,
  findEqual,
  findInSorted,
  findMatching,
  findNearest,
  findPassing,
  searchLine,
  skippingInOrder,
  skippingOtherKinds,
} from './search.js';

const REGEX_MODE = 3;

const isLine = ({ height, width }: Grid): boolean => height === 1 || width === 1;

function find(table: Grid, isAcross: boolean, wanted: Scalar, order: number): number {
  if (wanted === null) return NOT_FOUND;
  if (order === 0) return searchLine(table, isAcross, (line) => findMatching(line, wanted), skippingInOrder(false));
  const skips = order > 0 ? skippingOtherKinds(wanted) : undefined;
  return searchLine(table, isAcross, (line) => findInSorted(line, wanted, order > 0 ? 1 : -1), skips);
}

function tableLookup(name: string, summary: string, isAcross: boolean): FormulaFunction {
  const params = [
    scalar('value'),
    grid('table'),
    { ...integer(isAcross ? 'row' : 'column'), ofUnfitCell: ERRORS.ref },
    optional(boolean('is_sorted'), true, false),
  ] as const;
  return define(name, summary, params, (wanted, table, position, isSorted) => {
    const isLoneText = !table.isReference && table.size === 1 && typeof table.get(0, 0) === 'string';
    if (position < 1 || isLoneText) return ERRORS.value;
    const found = find(table, isAcross, wanted, Number(isSorted));
    if (found === NOT_FOUND) return ERRORS.na;
    if (position > (isAcross ? table.height : table.width)) return ERRORS.ref;
    return isAcross ? table.pick(position - 1, found) : table.pick(found, position - 1);
  });
}

function lookup(wanted: Scalar, keys: Grid, results: Grid | undefined): Scalar {
  const isAcross = keys.width > keys.height;
  const found = find(keys, isAcross, wanted, 1);
  if (found === NOT_FOUND || (results && !isLine(results))) return ERRORS.na;
  if (!results) return isAcross ? keys.pick(keys.height - 1, found) : keys.pick(found, keys.width - 1);
  const areResultsAcross = results.size === 1 ? isAcross : results.width > 1;
  // A short range is read on past its end, but only in the direction in which the graph expects it.
  if (found >= results.size && !(results.isReference && areResultsAcross === isAcross)) return ERRORS.na;
  return areResultsAcross ? results.pick(0, found) : results.pick(found, 0);
}

function findByRegex(line: Window, pattern: string, isBackward: boolean): number {
  const test = (loadedFunctions.get('REGEXTEST') ?? raise(ERRORS.value)).run as (...args: Scalar[]) => Scalar;
  return findPassing(
    line,
    (value) => typeof value === 'string' && orRaise(test(value, pattern, false)) === true,
    isBackward,
  );
}

function findByMode(wanted: Scalar, keys: Grid, matchMode: number, searchMode: number): number | CellError {
  const [isBackward, isHalving] = [searchMode === -1, Math.abs(searchMode) === 2];
  if (!isLine(keys) || matchMode < -1 || matchMode > (isHalving ? 1 : REGEX_MODE)) return ERRORS.value;
  if (!isHalving && Math.abs(searchMode) !== 1) return ERRORS.value;
  const isAcross = keys.width > 1;
  const search = (line: Window): number => {
    if (isHalving) return findByHalving(line, wanted, matchMode, Math.sign(searchMode));
    if (matchMode === REGEX_MODE) return findByRegex(line, orRaise(toText(wanted)), isBackward);
    if (Math.abs(matchMode) === 1) return findNearest(line, wanted, matchMode, isBackward);
    return (matchMode === 2 ? findMatching : findEqual)(line, wanted, isBackward);
  };
  const found = searchLine(keys, isAcross, search, isHalving ? undefined : skippingInOrder(isBackward));
  const firstUnused = isAcross ? keys.usedWidth : keys.usedHeight;
  if (wanted !== null || isHalving || matchMode === REGEX_MODE || firstUnused === keys.size) return found;
  return isBackward ? keys.size - 1 : found === NOT_FOUND ? firstUnused : found;
}

function index(table: Grid, first: number, second: number | undefined): Operand {
  const [row, column] = second === undefined && table.height === 1 ? [0, first] : [first, second ?? 0];
  if (row < 0 || column < 0) return ERRORS.value;
  if (row > table.height || column > table.width) return ERRORS.ref;
  return table.slice(Math.max(0, row - 1), Math.max(0, column - 1), row ? 1 : table.height, column ? 1 : table.width);
}

const MODES = [optional(integer('match_mode'), 0), optional(integer('search_mode'), 1)] as const;

export const lookups: Family = {
  category: 'Lookup and reference',
  functions: [
    tableLookup('VLOOKUP', "Finds a value in a table's first column, and gives a cell of that row.", false),
    tableLookup('HLOOKUP', "Finds a value in a table's first row, and gives a cell of that column.", true),
    define(
      'LOOKUP',
      'Finds a value in a sorted list, and gives the item at that position of another.',
      [scalar('value'), grid('keys'), optional(grid('results'))],
      lookup,
      { stretchesThird: true },
    ),
    define(
      'MATCH',
      'The position of a value in a list.',
      [scalar('value'), grid('list'), optional(number('match_type'), 1, 0)],
      (wanted, list, order) => (isLine(list) && find(list, list.width > 1, wanted, order) + 1) || ERRORS.na,
      { returns: 'number' },
    ),
    define(
      'XMATCH',
      'The position of a value in a list, exact unless told otherwise.',
      [scalar('value'), grid('list'), ...MODES],
      (wanted, list, matchMode, searchMode) =>
        orRaise(findByMode(wanted, list, matchMode, searchMode)) + 1 || ERRORS.na,
      { returns: 'number', matchModeAt: 2 },
    ),
    define(
      'XLOOKUP',
      'Finds a value in one list, and gives what is at that position of another.',
      [scalar('value'), grid('keys'), grid('results'), optional(operand('if_not_found'), ERRORS.na), ...MODES],
      (wanted, keys, results, ifNotFound, matchMode, searchMode) => {
        const isAcross = keys.width > 1 || (keys.height === 1 && results.height > 1);
        if (isAcross ? keys.width !== results.width : keys.height !== results.height) return ERRORS.value;
        const found = orRaise(findByMode(wanted, keys, matchMode, searchMode));
        if (found === NOT_FOUND) return ifNotFound;
        return isAcross ? results.slice(0, found, results.height, 1) : results.slice(found, 0, 1, results.width);
      },
      { passesReferences: true, matchModeAt: 4 },
    ),
    define(
      'INDEX',
      'The cell at a row and a column of a table; 0 means all.',
      [
        areas('table'),
        integer('row'),
        optional<number | undefined>(integer('column'), undefined, 0),
        optional(integer('area'), 1),
      ],
      (tables, row, column, area) =>
        area < 1 ? ERRORS.value : area > tables.length ? ERRORS.ref : index(tables[area - 1], row, column),
      { passesReferences: true },
    ),
  ],
};
