import type { AnchoredFormula } from '../formula/anchored.js';
import { compareNumbers } from '../formula/coerce.js';
import type { SheetScope } from '../formula/scope.js';
import type { Anchor } from '../formula/syntax/area-reference.js';
import type { ConditionalFormat, RuleIcon } from '../store/looks/rules.js';
import type { CellStyle } from '../store/looks/style.js';
import type { Scalar } from '../values/scalar.js';
import { anchorOf, areasOf, attachmentsAt, formulasOf, valueOfCell } from './anchors.js';
import { compares, isTrue, takesTwoValues } from './comparison.js';
import { barOf, iconOf, shadeOf, thresholdValue, type Bar } from './grading.js';
import { statisticsOf, type Statistics } from './statistics.js';

/** What conditional formats lay over a cell's own style. */
export interface ConditionalLook extends CellStyle {
  readonly bar?: Bar;
  readonly icon?: RuleIcon;
  readonly hidesValue?: boolean;
}

const GRADED_TYPES = ['colorScale', 'dataBar', 'iconSet'];

/** Whether a rule gives every number a colour, a bar or an icon, as opposed to a style for the cells that pass it. */
export const isGraded = ({ type }: Pick<ConditionalFormat, 'type'>): boolean => GRADED_TYPES.includes(type);

function isInTop(value: number, { top }: ConditionalFormat, { sorted }: Statistics): boolean {
  const { rank = 10, isPercent, isBottom } = top ?? {};
  const wanted = isPercent ? Math.floor((sorted.length * rank) / 100) : rank;
  const count = Math.max(1, Math.min(sorted.length, wanted));
  return isBottom ? value <= sorted[count - 1] : value >= sorted[sorted.length - count];
}

function isPastAverage(value: number, { average }: ConditionalFormat, statistics: Statistics): boolean {
  const { isBelow, orEqual, deviations } = average ?? {};
  const side = isBelow ? -1 : 1;
  const order =
    side * compareNumbers(value, statistics.mean + (deviations ? side * deviations * statistics.deviation : 0));
  return order > 0 || (order === 0 && orEqual === true);
}

/** One rule on one version of a workbook. */
class Evaluation {
  readonly #formulas: AnchoredFormula[];
  #statistics?: Statistics;
  #stops?: number[];

  constructor(
    readonly rule: ConditionalFormat,
    readonly scope: SheetScope,
  ) {
    this.#formulas = formulasOf(rule, scope);
  }

  get statistics(): Statistics {
    return (this.#statistics ??= statisticsOf(this.rule, this.scope.sheet, areasOf(this.rule)));
  }

  /** None if the rule doesn't hold for the cell. */
  lookAt(cell: Anchor, value: Scalar): ConditionalLook | undefined {
    if (!isGraded(this.rule)) return this.#holds(cell, value) ? (this.rule.style ?? {}) : undefined;
    if (typeof value !== 'number') return undefined;
    const { rule } = this;
    const stops = (this.#stops ??= this.#findStops());
    if (stops.length < 2 || stops.some(Number.isNaN)) return undefined;
    if (rule.type === 'colorScale') return { background: shadeOf(value, stops, rule.colors ?? []) };
    const mark = rule.type === 'dataBar' ? { bar: barOf(value, stops, rule) } : { icon: iconOf(value, stops, rule) };
    return rule.hidesValue ? { ...mark, hidesValue: true } : mark;
  }

  #findStops(): number[] {
    return (this.rule.thresholds ?? []).map((threshold) => {
      const given =
        threshold.formula === undefined ? 0 : this.#formulas[threshold.formula]?.valueAt(anchorOf(this.rule));
      return thresholdValue(threshold, typeof given === 'object' && given ? NaN : Number(given), this.statistics);
    });
  }

  #holds(cell: Anchor, value: Scalar): boolean {
    const { rule } = this;
    const { operator = 'equal' } = rule;
    switch (rule.type) {
      case 'cellIs': {
        const bounds = this.#formulas.slice(0, takesTwoValues(operator) ? 2 : 1).map((one) => one.valueAt(cell));
        return compares(value, operator, bounds);
      }
      case 'top10':
        return typeof value === 'number' && isInTop(value, rule, this.statistics);
      case 'aboveAverage':
        return typeof value === 'number' && isPastAverage(value, rule, this.statistics);
      case 'duplicateValues':
      case 'uniqueValues':
        if (value === null || value === '') return false;
        return this.statistics.occurrences(value) > 1 === (rule.type === 'duplicateValues');
      default:
        return isTrue(this.#formulas.at(0)?.valueAt(cell) ?? false);
    }
  }
}

/** Works out a sheet's conditional formats, for only the cells that it is asked about. */
export class ConditionalLooks {
  readonly #evaluations = new Map<ConditionalFormat, Evaluation>();

  constructor(readonly scope: SheetScope) {}

  /** As in Excel, all rules that hold add up, and where two set the same thing the first wins. */
  at(cell: Anchor): ConditionalLook | undefined {
    const { sheet } = this.scope;
    const rules = attachmentsAt(sheet, cell).filter((object) => object.kind === 'conditionalFormat');
    if (rules.length === 0) return undefined;
    const value = valueOfCell(sheet, cell);
    let look: ConditionalLook | undefined;
    for (const rule of rules.sort((a, b) => a.priority - b.priority)) {
      const evaluation = this.#evaluations.get(rule) ?? new Evaluation(rule, this.scope);
      this.#evaluations.set(rule, evaluation);
      const own = evaluation.lookAt(cell, value);
      if (!own) continue;
      const border = own.border && look?.border && { border: { ...own.border, ...look.border } };
      look = { ...own, ...look, ...border };
      if (rule.stopIfTrue && !isGraded(rule)) break;
    }
    return look;
  }
}
