import type { CellNote, Link, Merge } from './annotations.js';
import type { Drawing, Sparkline } from './drawings.js';
import type { FilePivot } from './file-pivot.js';
import type { KeptSheet } from './kept.js';
import type { ConditionalFormat, EditableRange, Validation } from './rules.js';
import type { SheetObject } from './sheet-object.js';

type KnownObject =
  | Merge
  | Link
  | CellNote
  | Validation
  | ConditionalFormat
  | Drawing
  | Sparkline
  | KeptSheet
  | FilePivot
  | EditableRange;

/** A sheet's objects of one kind. */
export function objectsOf<Kind extends KnownObject['kind']>(
  { objects }: { readonly objects: readonly SheetObject[] },
  kind: Kind,
): Extract<KnownObject, { kind: Kind }>[] {
  return objects.filter((object): object is Extract<KnownObject, { kind: Kind }> => object.kind === kind);
}
