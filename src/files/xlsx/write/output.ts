// What the writers of a file's parts work on.

import { placeOf } from '../../../formula/graph/runs.js';
import { FIRST_CELL } from '../../../formula/syntax/area-reference.js';
import { anchorOf } from '../../../rules/anchors.js';
import type { AnchoredObject } from '../../../store/looks/sheet-object.js';
import type { Sheet, SheetObject, Workbook } from '../../../store/workbook.js';
import { areaAddress, parseArea } from '../../../values/address.js';
import type { Note, WriteJob } from '../../types.js';
import { COLUMN_COUNT, NAMESPACES, ROW_COUNT } from '../excel.js';
import type { FormulaWriter } from '../formulas/formula-writer.js';
import { addLink, type Part } from '../package/parts.js';
import {
  child,
  children,
  element,
  ensureChild,
  putChildren,
  removeChildren,
  type Attributes,
  type XmlNode,
} from '../package/xml.js';
import { EXTENSIONS, SHEET_ORDER } from '../sheet-xml.js';
import type { StyleWriter } from '../styles/style-writer.js';
import type { StringTable } from './strings.js';
import type { TablePlan } from './table-plans.js';

/** The file that is being written. */
export interface BookOutput {
  readonly workbook: Workbook;
  /** The workbook's part, from which all others hang. */
  readonly part: Part;
  readonly styles: StyleWriter;
  readonly strings: StringTable;
  readonly formulas: FormulaWriter;
  /** By id: the tables that become Excel's own. */
  readonly tables: ReadonlyMap<string, TablePlan>;
  readonly job: WriteJob;
}

/** One of its sheets, which starts as a copy of the kept part, or blank. */
export class SheetOutput {
  /** The objects that are in the file. The rest get a note. */
  readonly written = new Set<SheetObject>();
  readonly index: number;

  constructor(
    readonly book: BookOutput,
    readonly sheet: Sheet,
    readonly part: Part,
    readonly xml: XmlNode,
    /** It is a sheet of the package that saving starts from; a copy of one; one of another package; or new. */
    readonly origin: 'original' | 'copy' | 'foreign' | 'new',
  ) {
    this.index = book.workbook.sheets.indexOf(sheet);
  }

  note(kind: Note['kind'], message: string): void {
    this.book.job.notes.push({ kind, message, sheet: this.sheet.name });
  }

  /** The file's text for an object's formula. */
  spell(formula: string, { ranges = [] }: Pick<SheetObject, 'ranges'> = {}): string {
    const corner = parseArea(ranges[0] ?? '');
    const anchor = corner ? { row: corner.top, column: corner.left } : FIRST_CELL;
    return this.book.formulas.spell(formula, { sheet: this.index, anchor, isLegacy: true });
  }

  /** The same for a conditional format or a validation. */
  spellRule(formula: string, rule: AnchoredObject): string {
    const { formulas } = this.book;
    const anchor = anchorOf(rule);
    const { table } = placeOf(formulas.schema.sheets[this.index].tables, anchor.row, anchor.column);
    return formulas.spell(formula, { sheet: this.index, table, anchor, isLegacy: true, isByPosition: true });
  }

  /** Puts elements in place of the sheet's children of one name. */
  put(name: string, items: readonly XmlNode[]): void {
    putChildren(this.xml, SHEET_ORDER, name, items);
  }

  /** Links the sheet to a part or an address, and gives the attribute that names the link. */
  link(type: string, target: Part | string): Attributes {
    this.xml.attributes['xmlns:r'] = NAMESPACES.r;
    return { 'r:id': addLink(this.part, type, target) };
  }

  /** Puts items in place of those of one of Excel's extensions. */
  putExtension(name: keyof typeof EXTENSIONS, items: readonly XmlNode[], attributes: Attributes = {}): void {
    const extensions = ensureChild(this.xml, SHEET_ORDER, 'extLst');
    const old = children(extensions).find((extension) => child(extension, name));
    const list = element(`x14:${name}`, { ...attributes, 'xmlns:xm': NAMESPACES.xm }, items);
    const extension = element('ext', { uri: EXTENSIONS[name], 'xmlns:x14': NAMESPACES.x14 }, [list]);
    const at = old ? extensions.children.indexOf(old) : extensions.children.length;
    extensions.children.splice(at, old ? 1 : 0, ...(items.length > 0 ? [extension] : []));
    removeChildren(this.xml, (node) => node === extensions && children(node).length === 0);
  }
}

/** Ranges as a file lists them, where none is open-ended or reaches past the sheet. */
export function rangeList(ranges: readonly string[]): string {
  const closed = ranges.flatMap((text) => {
    const area = parseArea(text);
    if (!area || (area.bottom <= ROW_COUNT && area.right <= COLUMN_COUNT)) return text;
    if (area.top >= ROW_COUNT) return [];
    return areaAddress({
      ...area,
      bottom: Math.min(area.bottom, ROW_COUNT),
      right: Math.min(area.right, COLUMN_COUNT),
    });
  });
  return closed.join(' ');
}
