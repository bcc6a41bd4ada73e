import { absoluteReference, areasOf } from '../../../formula/cell-values.js';
import { FIRST_CELL } from '../../../formula/syntax/area-reference.js';
import { tokenize } from '../../../formula/syntax/tokenize.js';
import { MOST_POINTS, areasIn, readPoints } from '../../../operations/visuals/chart-cells.js';
import { accentsOf } from '../../../store/looks/theme-colors.js';
import type { Drawing } from '../../../store/looks/drawings.js';
import type { Workbook } from '../../../store/workbook.js';
import type { ColumnType } from '../../../values/scalar.js';
import { refreshCache } from '../kept/chart-caches.js';
import { textOf, type XmlNode } from '../package/xml.js';
import type { SheetOutput } from '../write/output.js';
import { node, type ChartContext } from './chart-xml.js';

export const DATE_FORMATS: Readonly<Partial<Record<ColumnType, string>>> = {
  date: 'yyyy-mm-dd',
  datetime: 'yyyy-mm-dd hh:mm',
};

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
  const describe: ChartContext['describe'] = (index) => {
    const scope = { workbook, sheet: out.sheet };
    if (index === undefined || !areasIn(scope, formulas[index])) return { count: 0 };
    const points = readPoints(scope, formulas[index], { labelCount: Infinity });
    const sample = Array.from({ length: Math.min(points.length, MOST_POINTS) }, (_, at) => points.at(at)).filter(
      ({ value }) => value !== null,
    );
    const notation = sample.every(({ value }) => typeof value === 'number') ? sample.at(0)?.notation : undefined;
    return { count: points.length, format: notation && (notation.format ?? DATE_FORMATS[notation.type]) };
  };
  return {
    describe,
    accents: accentsOf(workbook.settings.theme),
    loseColor: () =>
      out.note('left_out', "Not carried over: a chart's colour that is given by name and not as #rrggbb."),
    reference(index, kind) {
      const area = kind === 'categories' ? areasOf(formulas[index], workbook)?.at(0) : undefined;
      const depth = area ? Math.min(area.bottom - area.top, area.right - area.left) : 1;
      const format = kind === 'text' ? undefined : describe(index).format;
      const name = kind === 'numbers' || format ? 'num' : depth > 1 ? 'multiLvlStr' : 'str';
      const [f, levels] = [node('f'), Array.from({ length: depth > 1 ? depth : 0 }, () => node('lvl'))];
      const holder = node(
        `${name}Ref`,
        f,
        node(`${name}Cache`, format !== undefined && node('formatCode', format), ...levels),
      );
      writeReference(holder, f, formulas[index], out);
      return holder;
    },
  };
}
