import type { Operation } from '../../operations/define.js';
import { isComputedSheet } from '../../store/workbook.js';
import { internalsOf } from '../controller.js';
import { allowedOperations } from '../listing.js';
import { isWrite } from '../pipeline/call.js';
import type { Feature } from '../policy/features.js';
import { toolNameOf } from '../tool-names.js';
import type { Screen } from './screen.js';

const CHANGES_CELLS = /_(?:cell|formula|row|column)$/;

/** Which tools the person could use on the sheet that is shown, so that menus offer nothing that would be refused. */
export class AllowedTools {
  #cached?: { readonly inputs: readonly unknown[]; readonly tools: ReadonlyMap<string, Operation> };

  /** `tool` may also be the name of a feature. */
  allows(screen: Screen, tool: string): boolean {
    if (!tool.startsWith('grid_')) return screen.has(tool as Feature);
    const { sheet } = screen;
    const operation = this.#toolsFor(screen).get(tool);
    if (!operation) return false;
    // The person's changes go to the committed workbook, which lacks a sheet that the draft adds.
    if (screen.sheetMark(sheet) === 'added' && isWrite(operation)) return operation.isWorkbookWide === true;
    return !isComputedSheet(sheet) || !operation.effects?.some((effect) => CHANGES_CELLS.test(effect));
  }

  /** Whether a tool works on a table, and so takes `table`. */
  takesTable(screen: Screen, tool: string): boolean {
    return this.#toolsFor(screen).get(tool)?.takesTable === true;
  }

  /** Cached, so that the host's `authorize` isn't asked again for each key press. */
  #toolsFor({ controller, sheet }: Screen): ReadonlyMap<string, Operation> {
    const { state, caller } = internalsOf(controller);
    const inputs = [state.policy, state.ports, state.operations.size, sheet.id, sheet.columns.length];
    if (this.#cached?.inputs.every((input, i) => input === inputs[i])) return this.#cached.tools;
    const operations = allowedOperations(state, caller.source);
    const tools = new Map(operations.map((operation) => [toolNameOf(operation.name), operation]));
    this.#cached = { inputs, tools };
    return tools;
  }
}
