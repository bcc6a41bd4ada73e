import type { OpResult } from '../base/failure.js';
import { isRecord } from '../operations/input/lenient.js';
import { toolNameOf } from './tool-names.js';

/** Turns a method's arguments into its operation's input. */
type Arguments = (args: readonly unknown[]) => object | undefined;

const whole: Arguments = ([input]) => input as object | undefined;

/** The whole input, or just its main field with the rest as a second argument. */
const wholeOr =
  (field: string): Arguments =>
  ([input, options]) => ({ ...(options as object | undefined), ...(isRecord(input) ? input : { [field]: input }) });

/** Positional arguments become the fields of these names, and what follows them holds the options. */
const fields =
  (...names: string[]): Arguments =>
  (args) => ({
    ...(args[names.length] as object | undefined),
    ...Object.fromEntries(names.map((field, i) => [field, args[i]])),
  });

const METHODS = {
  getWorkbook: whole,
  getData: whole,
  getCell: fields('rowId', 'columnId'),
  queryRows: fields('where'),
  query: whole,
  readRange: wholeOr('range'),
  profile: whole,
  setCell: fields('rowId', 'columnId', 'value'),
  setCells: fields('patches'),
  setFormula: fields('rowId', 'columnId', 'source'),
  clearFormula: fields('rowId', 'columnId'),
  writeCells: wholeOr('cells'),
  setFormat: whole,
  updateRow: fields('rowId', 'patch'),
  deleteRow: fields('rowId'),
  moveRow: fields('rowId', 'toIndex'),
  addRows: wholeOr('rows'),
  updateRows: whole,
  deleteRows: wholeOr('rowIds'),
  deleteColumn: fields('columnId'),
  moveColumn: fields('columnId', 'toIndex'),
  addSheet: whole,
  renameSheet: fields('sheet', 'name'),
  deleteSheet: fields('sheet'),
  activateSheet: fields('sheet'),
  setName: fields('name', 'formula'),
  setSort: fields('specs'),
  clearSort: whole,
  setFilter: fields('where'),
  select: whole,
  setView: whole,
  undo: fields(),
  redo: fields(),
  restore: fields('snapshot'),
};

const TOOLS = Object.entries(METHODS).map(([name, toInput]) => ({ name, tool: toolNameOf(name), toInput }));

type Methods = Record<keyof typeof METHODS, <T>(...args: unknown[]) => OpResult<T>>;

/** The controller's methods that do nothing but call the operation of the same name. */
export function operationMethods(call: (name: string, input?: object) => OpResult): Methods {
  const entries = TOOLS.map(({ name, tool, toInput }) => [
    name,
    (...args: unknown[]): OpResult => call(tool, toInput(args)),
  ]);
  return Object.fromEntries(entries) as Methods;
}
