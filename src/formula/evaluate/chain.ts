import type { Scalar } from '../../values/scalar.js';
import { Grid, type Operand } from '../grid.js';
import { lazily } from '../lazy/lazy-column.js';
import type { ItemFunction } from '../lazy/series.js';
import type { Operator } from '../syntax/parse.js';
import { cellsReadBy, variationOf, type Expression, type Kernel } from './frame.js';
import { kernelOf, operateOnRows } from './kernels.js';
import { lift } from './lift.js';
import { OPERATORS } from './operators.js';

const ITEM_FUNCTIONS = Object.fromEntries(
  (Object.keys(OPERATORS) as Operator[]).map((operator): [Operator, ItemFunction] => {
    const binary = OPERATORS[operator];
    return [operator, { operator, actsAs: operator, compute: (items) => binary(items[0], items[1]) }];
  }),
);

function operateOnGrids(operator: Operator, a: Operand, b: Operand): Grid {
  const fn = ITEM_FUNCTIONS[operator];
  return lazily(fn, [a, b]) ?? lift([a, b], fn.compute);
}

const isValue = (operand: Operand): operand is Scalar => typeof operand !== 'object' || !(operand instanceof Grid);

/** Operators between operands, applied from left to right. */
export function chainExpression(operators: readonly Operator[], operands: readonly Expression[]): Expression {
  const binaries = operators.map((operator) => OPERATORS[operator]);
  const [first, ...rest] = operands.map(({ value }) => value);
  const value: Expression['value'] = (frame) => {
    let result = first(frame);
    for (let i = 0; i < rest.length; i++) {
      const next = rest[i](frame);
      result =
        isValue(result) && isValue(next) ? binaries[i](result, next) : operateOnGrids(operators[i], result, next);
    }
    return result;
  };
  const kernels = operands.flatMap((operand) => kernelOf(operand) ?? []);
  const kernel: Kernel = (frame, slots) =>
    operators.reduce(
      (cells, operator, i) => operateOnRows(operator, cells, kernels[i + 1](frame, slots)),
      kernels[0](frame, slots),
    );
  const hasKernel = kernels.length === operands.length;
  return {
    evaluate: value,
    value,
    variesWith: variationOf(operands),
    reach: [],
    cells: cellsReadBy(operands),
    kernel: hasKernel ? kernel : undefined,
  };
}
