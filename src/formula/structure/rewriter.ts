import type { SheetLayout } from '../../store/patches/layout.js';
import { findColumn } from '../../store/lookup.js';
import type { CellFormula } from '../../store/workbook.js';
import {
  FIRST_CELL,
  areaAt,
  writeArea,
  type Anchor,
  type AreaReference,
  type Coordinate,
} from '../syntax/area-reference.js';
import { writeColumns, type ColumnReference } from '../syntax/column-reference.js';
import { rewriteTokens, tokenize, type Token } from '../syntax/tokenize.js';
import type { Move, Relayout, LayoutChange } from './relayout.js';

const isSameCoordinate = (a?: Coordinate, b?: Coordinate): boolean => a?.index === b?.index;

function isSameArea(a: AreaReference | undefined, b: AreaReference | undefined): boolean {
  if (!a || !b) return a === b;
  return (
    a.sheet === b.sheet &&
    isSameCoordinate(a.top, b.top) &&
    isSameCoordinate(a.bottom, b.bottom) &&
    isSameCoordinate(a.left, b.left) &&
    isSameCoordinate(a.right, b.right)
  );
}

/** Rewrites one formula's text for a new layout, for as many cells as share it. */
export class Rewriter {
  readonly #tokens: Token[];
  readonly #areas: AreaReference[];
  #last?: { areas: (AreaReference | undefined)[]; text: string };

  /** @param anchor Where A1 text is written; a template has none. */
  constructor(
    readonly relayout: Relayout,
    readonly home: SheetLayout,
    text: string,
    readonly anchor?: Anchor,
  ) {
    this.#tokens = tokenize(text, anchor);
    this.#areas = this.#tokens.flatMap((token) => (token.kind === 'area' ? token.reference : []));
  }

  /** Whether rows that share the formula may come to differ. If not, one rewriting serves them all. */
  get differsByRow(): boolean {
    const { relayout, home } = this;
    const hasMoved = (sheet: SheetLayout): boolean => relayout.changeOf(sheet)?.rows.isIdentity === false;
    return this.#areas.some(({ sheet, top, bottom }) => {
      const sheets = relayout.sheetsOf(sheet, home);
      const ends = [top, bottom].filter((end) => end?.isAbsolute === false);
      const isOwnRow =
        sheets.length === 1 && sheets[0] === home && ends.length === 2 && ends.every((end) => end?.index === 0);
      return ends.length > 0 && !isOwnRow && [home, ...sheets].some(hasMoved);
    });
  }

  /**
   * Whether the formula's meaning may change while its text doesn't, so that undoing the change would damage the text.
   * That happens when a range with one fixed end loses cells, or a missing column that the formula names is added.
   */
  get mayChangeUnseen(): boolean {
    if (this.#tokens.some((token) => token.kind === 'columns' && this.#comesToExist(token.reference))) return true;
    const isMixed = (a?: Coordinate, b?: Coordinate): boolean => Boolean(a && b && a.isAbsolute !== b.isAbsolute);
    return this.#areas.some(({ sheet, top, bottom, left, right }) => {
      const change = this.#changeOf(sheet);
      return (isMixed(top, bottom) && change?.rows.isLossy) || (isMixed(left, right) && change?.columns.isLossy);
    });
  }

  #comesToExist({ sheet, columns }: ColumnReference): boolean {
    const change = this.#changeOf(sheet);
    return columns.some(
      (name) => change && !findColumn(change.old.columns, name) && findColumn(change.next.columns, name),
    );
  }

  #changeOf(prefix: string | undefined): LayoutChange | undefined {
    return this.relayout.changeOf(this.relayout.sheetsOf(prefix, this.home).at(0) ?? this.home);
  }

  /** Whether the formula at `anchor` names cells past a sheet's edge where rows or columns have now been appended. */
  reachesAppended(anchor: Anchor): boolean {
    return this.#areas.some((reference) => {
      const area = areaAt(reference, anchor);
      const change = this.#changeOf(reference.sheet);
      if (!area || !change) return false;
      const { rows, columns } = change;
      const lastRow = area.bottom === Infinity ? (reference.top ? area.top : -1) : area.bottom - 1;
      return (
        (rows.isAppending && lastRow >= rows.start) ||
        (columns.isAppending && reference.left && area.right > columns.start)
      );
    });
  }

  text(move: Move): string {
    const areas = this.#areas.map((area) => this.relayout.area(area, this.home, move));
    const last = this.#last;
    if (last && areas.every((area, i) => isSameArea(area, last.areas[i]))) return last.text;
    let next = 0;
    const text = rewriteTokens(this.#tokens, (token) => {
      if (token.kind === 'area') {
        const area = areas[next++];
        return isSameArea(area, token.reference) ? undefined : area ? writeArea(area, this.anchor) : '#REF!';
      }
      if (token.kind !== 'columns') return undefined;
      const columns = this.relayout.columns(token.reference, this.home);
      if (!columns) return '#REF!';
      return writeColumns(columns) === writeColumns(token.reference) ? undefined : writeColumns(columns);
    });
    this.#last = { areas, text };
    return text;
  }
}

/** A column's formula, or with `isName` a name's, for a new layout. */
export function rewriteText(relayout: Relayout, home: SheetLayout, text: string, isName = false): string {
  return new Rewriter(relayout, home, text, FIRST_CELL).text({
    from: FIRST_CELL,
    to: FIRST_CELL,
    keepsRowOffsets: !isName,
  });
}

/** Makes the function that gives cell formulas their new templates, and equal ones the same object. */
export function formulaRenewer(): (formula: CellFormula, template: string) => CellFormula {
  const made = new Map<CellFormula, Map<string, CellFormula>>();
  return (formula, template) => {
    if (template === formula.template) return formula;
    let versions = made.get(formula);
    if (!versions) made.set(formula, (versions = new Map()));
    let renewed = versions.get(template);
    if (!renewed) versions.set(template, (renewed = { ...formula, template }));
    return renewed;
  };
}
