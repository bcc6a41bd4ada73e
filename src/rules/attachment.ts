import type { CellNote, Link } from '../store/looks/annotations.js';
import type { Sparkline } from '../store/looks/drawings.js';
import type { ConditionalFormat, Validation } from '../store/looks/rules.js';
import type { SheetObject } from '../store/workbook.js';

/** What belongs to cells, and goes where they are copied. */
export type Attachment = ConditionalFormat | Validation | Link | CellNote | Sparkline;
export type AttachmentOf<Kind> = Extract<Attachment, { kind: Kind }>;

const KINDS: ReadonlySet<string> = new Set(['conditionalFormat', 'validation', 'link', 'note', 'sparkline']);

export const isAttachment = (object: SheetObject): object is Attachment => KINDS.has(object.kind);
