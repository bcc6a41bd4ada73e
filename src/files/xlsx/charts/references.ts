import { absoluteReference, areasOf } from '../../../formula/cell-values.js';
import { FIRST_CELL } from '../../../formula/syntax/area-reference.js';
import { tokenize } from '../../../formula/syntax/tokenize.js';
import type { Drawing } from '../../../store/looks/drawings.js';
import type { Workbook } from '../../../store/workbook.js';
import { refreshCache } from '../kept/chart-caches.js';
import { textOf, type XmlNode } from '../package/xml.js';
import type { SheetOutput } from '../write/output.js';
import { node, type ChartContext } from './chart-xml.js';

const OFFICE_ACCENTS = ['#4472c4', '#ed7d31', '#a5a5a5', '#ffc000', '#5b9bd5', '#70ad47'];

/** Excel's charts can't name a table's column, only its cells. */
function withAddresses(formula: string, workbook: Workbook): string {
  const areas = tokenize(formula, FIRST_CELL).some(({ kind }) => kind === 'columns') && areasOf(formula, workbook);
  if (!areas) return formula;
  const parts = areas.map((area) => absoluteReference({ ...area, bottom: Math.max(area.bottom, area.top + 1) }));
  return parts.length > 1 ? `=(${parts.join(',')})` : `=${parts[0]}`;
}

/** Writes a formula into an `f` element, and a copy of its cells into that element's `holder`. */
export function writeReference(holder: XmlNode, f: XmlNode, given: string, { book, index }: SheetOutput): void {
  const formula = withAddresses(given, book.workbook);
  const inFile = book.formulas.prepare(formula, {
    sheet: index,
    anchor: FIRST_CELL,
    isLegacy: true,
    isQualified: true,
  });
  const text = inFile.textAt(FIRST_CELL);
  if (text.replaceAll("'", '') !== textOf(f).replaceAll("'", '')) f.children = [text];
  // `[0]!Sales` is how a chart names a name of its own workbook.
  const own = formula.replaceAll('[0]!', '');
  if (!inFile.namesOtherFile || own !== formula) refreshCache(holder, own, book.workbook);
}

export function chartContextOf({ formulas = [] }: Drawing, out: SheetOutput): ChartContext {
  const { workbook } = out.book;
  return {
    accents: workbook.settings.theme?.colors.slice(4, 10) ?? OFFICE_ACCENTS,
    loseColor: () =>
      out.note('left_out', "Not carried over: a chart's colour that is given by name and not as #rrggbb."),
    reference(index, kind) {
      const area = kind === 'categories' ? areasOf(formulas[index], workbook)?.at(0) : undefined;
      const depth = area ? Math.min(area.bottom - area.top, area.right - area.left) : 1;
      const name = kind === 'numbers' ? 'num' : depth > 1 ? 'multiLvlStr' : 'str';
      const [f, levels] = [node('f'), Array.from({ length: depth > 1 ? depth : 0 }, () => node('lvl'))];
      const holder = node(`${name}Ref`, f, node(`${name}Cache`, ...levels));
      writeReference(holder, f, formulas[index], out);
      return holder;
    },
  };
}
