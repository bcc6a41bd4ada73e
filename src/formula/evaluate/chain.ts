import type { Operator } from '../syntax/parse.js';
import { cellsReadBy, variationOf, type Expression, type Kernel } from './frame.js';
import { kernelOf, operateOnRows } from './kernels.js';
import { OPERATORS, operate } from './operators.js';

/** Operators between operands, applied from left to right. */
export function chainExpression(operators: readonly Operator[], operands: readonly Expression[]): Expression {
  const binaries = operators.map((operator) => OPERATORS[operator]);
  const [first, ...rest] = operands.map(({ value }) => value);
  const value: Expression['value'] = (frame) => {
    let result = first(frame);
    for (let i = 0; i < rest.length; i++) result = operate(binaries[i], result, rest[i](frame));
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
