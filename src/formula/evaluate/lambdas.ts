import { LIMITS } from '../../base/limits.js';
import { CellError, ERRORS } from '../../values/scalar.js';
import { Abort, limitError, spend } from '../runtime.js';
import { Lambda, NOTHING, expression, variationOf, type Expression, type Frame, type Result } from './frame.js';

const STEPS_PER_LAMBDA = 32;

/** Calls nest too deeply. */
export const TOO_DEEP = limitError('A LAMBDA or a name calls itself too deeply. Give it a way to stop.');

/** Evaluates the body of a LAMBDA or a name with locals of its own. `size` is what its operators cost. */
export function evaluateBody(frame: Frame, body: Expression, locals: Frame['locals'], size: number): Result {
  spend(STEPS_PER_LAMBDA + size);
  if (++frame.callDepth > LIMITS.nestedLambdaCalls) throw new Abort(TOO_DEEP);
  const outer = frame.locals;
  frame.locals = locals;
  const result = body.evaluate(frame);
  frame.locals = outer;
  frame.callDepth--;
  return result;
}

/** The shape of a LAMBDA, whose parameters are the locals from `firstLocal` on. */
export interface LambdaShape {
  readonly firstLocal: number;
  readonly required: number;
  readonly count: number;
  readonly size: number;
}

export function lambdaExpression(body: Expression, { firstLocal, required, count, size }: LambdaShape): Expression {
  const evaluate = (frame: Frame): Result => {
    const captured = Array.from({ length: firstLocal }, (_, i) => frame.locals[i]);
    return new Lambda(
      (args) =>
        args.length < required || args.length > count
          ? ERRORS.value
          : evaluateBody(frame, body, [...captured, ...args], size),
      required,
    );
  };
  return expression(evaluate, { variesWith: body.variesWith >= firstLocal ? NOTHING : body.variesWith, reach: [] });
}

export function letExpression(firstLocal: number, values: readonly Expression[], body: Expression): Expression {
  const evaluate = (frame: Frame): Result => {
    for (let i = 0; i < values.length; i++) frame.locals[firstLocal + i] = values[i].evaluate(frame);
    return body.evaluate(frame);
  };
  return expression(evaluate, { variesWith: variationOf([...values, body]), reach: body.reach });
}

export function invokeExpression(callee: Expression, args: readonly Expression[]): Expression {
  const evaluate = (frame: Frame): Result => {
    const lambda = callee.evaluate(frame);
    if (!(lambda instanceof Lambda)) return lambda instanceof CellError ? lambda : ERRORS.value;
    return lambda.call(args.map((arg) => (arg.isEmpty ? undefined : arg.evaluate(frame))));
  };
  return expression(evaluate, { variesWith: variationOf([callee, ...args]), reach: undefined });
}
