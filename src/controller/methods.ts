import type { OpResult } from '../base/failure.js';
import type { OperationMethods } from '../operations/catalog.js';
import { ESSENTIALS } from '../operations/essentials.js';
import { toolNameOf } from './tool-names.js';

const METHODS = ESSENTIALS.flatMap(({ name, method }) => (method ? { name, tool: toolNameOf(name), method } : []));

/** The controller's methods that do nothing but call the operation of the same name. */
export function operationMethods(call: (name: string, input?: object) => OpResult): OperationMethods {
  const entries = METHODS.map(({ name, tool, method }) => [
    name,
    (...args: unknown[]): OpResult => call(tool, method(args)),
  ]);
  return Object.fromEntries(entries) as OperationMethods;
}
