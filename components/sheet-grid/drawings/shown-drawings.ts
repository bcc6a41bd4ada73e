import { isSameData } from '../../../src/base/same.js';
import type { Mark, Screen } from '../../../src/controller/view/screen.js';
import { floatingOn, type Floating } from '../../../src/operations/visuals/objects.js';
import { sheetById } from '../../../src/store/lookup.js';
import type { Workbook } from '../../../src/store/workbook.js';

export interface ShownDrawing {
  readonly object: Floating;
  /** What the draft does to it. */
  readonly mark: Mark;
}

/** A shape with no fill and no text, such as a ring round some cells, or a form control. A click goes through it to them. */
export function isHollow(object: Floating): boolean {
  return (
    object.kind === 'drawing' &&
    object.content.type === 'shape' &&
    (object.content.control !== undefined || (!object.content.fill && object.content.text === undefined))
  );
}

/** What floats over the shown sheet, from back to front, with what a draft removes still there. */
export function shownDrawings({ sheet, drafted, committed }: Screen): ShownDrawing[] {
  const listIn = (workbook: Workbook): Map<string, Floating> =>
    new Map(floatingOn(sheetById(workbook, sheet.id) ?? { objects: [] }).map((object) => [object.id, object]));
  const [before, after] = [listIn(committed), listIn(drafted)];
  const markOf = (id: string): Mark => {
    if (!before.has(id)) return 'added';
    if (!after.has(id)) return 'removed';
    return drafted === committed || isSameData(before.get(id), after.get(id)) ? undefined : 'changed';
  };
  return [...new Map([...before, ...after]).values()]
    .filter((object) => !('isHidden' in object && object.isHidden))
    .map((object) => ({ object, mark: markOf(object.id) }));
}
