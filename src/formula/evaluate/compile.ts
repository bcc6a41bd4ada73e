import { Failure } from '../../base/failure.js';
import { LIMITS } from '../../base/limits.js';
import { findSheet } from '../../store/lookup.js';
import type { NamedFormula } from '../../store/workbook.js';
import { foldCase } from '../../values/compare.js';
import { CellError, ERRORS } from '../../values/scalar.js';
import { signatureOf, type FormulaFunction, type Param } from '../functions/define.js';
import { isFunctionName, isLazyFunction, loadedFunction } from '../functions/loading.js';
import { FIRST_CELL, type Anchor } from '../syntax/area-reference.js';
import { parse, type Node, type NodeOf } from '../syntax/parse.js';
import { bindDataTable, bindReference, unknown, type CompileSite } from './bind.js';
import { callExpression, callWith, paramsFor } from './call.js';
import { chainExpression } from './chain.js';
import {
  Lambda,
  NOTHING,
  ROW,
  constant,
  expression,
  variationOf,
  type Expression,
  type Frame,
  type Result,
} from './frame.js';
import { firstCellOf, intersectWithCell, intersected, isOneCell, useOf, type Use } from './intersection.js';
import { TOO_DEEP, evaluateBody, invokeExpression, lambdaExpression, letExpression } from './lambdas.js';
import { Findings, type FormulaSource, type Program } from './program.js';
import { arrayOf, combinedExpression, isSameShape, spilledRange, stretchedExtents } from './references.js';
import { definitionOf, tableMeant, type WorkbookSchema } from './schema.js';

const BAD_SYNTAX = CellError.of('#NAME?', 'The formula has a syntax error.');
const BAD_CALL = CellError.of('#VALUE!', 'A function has the wrong arguments.');

type Local = Pick<Expression, 'variesWith' | 'reach'> & { readonly name: string };

/** What the formula and the definitions of its names share while they are compiled. */
interface Shared {
  readonly names: Map<NamedFormula, Expression>;
  constantCount: number;
  nodeCount: number;
  nameDepth: number;
}

function mayAskForRegex(mode: Node | undefined): boolean {
  if (mode?.kind === 'literal') return !(Number(mode.value) < 3);
  return mode !== undefined && mode.kind !== 'empty' && !(mode.kind === 'unary' && mode.operand.kind === 'literal');
}

/** Turns a syntax tree into closures, and notes in the site's findings what they depend on. */
class Compiler {
  readonly #locals: Local[] = [];
  /** Whether a range gives one of its cells here, where a value is wanted. */
  #intersects = false;

  constructor(
    readonly site: CompileSite,
    readonly shared: Shared,
  ) {}

  formula(text: string, anchor?: Anchor): Expression {
    try {
      return this.remembered(this.#used(parse(text, anchor), 'value'));
    } catch (thrown) {
      if (!(thrown instanceof Failure)) throw thrown;
      this.site.findings.problem ??= thrown;
      this.site.findings.isForeign = true;
      return constant(BAD_SYNTAX);
    }
  }

  /** A subexpression that is the same in every row is computed once, which keeps `[@x]/SUM([x])` linear. */
  remembered(inner: Expression): Expression {
    if (inner.variesWith !== NOTHING || inner.isEmpty) return inner;
    const index = this.shared.constantCount++;
    const evaluate = (frame: Frame): Result => {
      const known = frame.constants[index];
      if (known !== undefined) return known;
      const result = inner.evaluate(frame);
      if (!frame.reader.book.awaited) frame.constants[index] = result;
      return result;
    };
    return expression(evaluate, { variesWith: NOTHING, reach: inner.reach });
  }

  #used(node: Node, use: Use, isPosition = false): Expression {
    const { source, isInName, findings } = this.site;
    if (!source.isLegacy || isInName) return this.#compile(node, isPosition);
    const outer = this.#intersects;
    const intersects = (this.#intersects = use === 'value' || use === 'reference' || (outer && use !== 'array'));
    const inner = this.#compile(node, isPosition);
    this.#intersects = outer;
    if (!intersects || use === 'range' || use === 'reference' || inner.reach?.every(isOneCell)) return inner;
    findings.usesPosition = true;
    return intersected(this.remembered(inner));
  }

  #operands(nodes: readonly Node[], use: (index: number) => Use, params?: readonly Param<unknown>[]): Expression[] {
    const operands = nodes.map((node, i) => this.#used(node, use(i), params?.[i].passing === 'position'));
    if (variationOf(operands) === NOTHING) return operands;
    return operands.map((inner, i) => (nodes[i].kind === 'literal' ? inner : this.remembered(inner)));
  }

  #compile(node: Node, isPosition = false): Expression {
    this.shared.nodeCount++;
    switch (node.kind) {
      case 'empty':
        return { ...constant(null), isEmpty: true };
      case 'literal':
        return constant(node.value);
      case 'array':
        return constant(arrayOf(node.rows));
      case 'area':
      case 'columns':
        return this.#reading(bindReference(this.site, node), isPosition);
      case 'name':
        return this.#named(node) ?? this.#otherName(node);
      case 'call':
        return this.#call(node);
      case 'invoke': {
        const [callee, ...args] = this.#operands([node.callee, ...node.args], () => 'array');
        return invokeExpression(callee, args);
      }
      case 'unary':
        return this.#unary(node);
      case 'chain':
        return chainExpression(
          node.operators,
          this.#operands(node.operands, () => 'item'),
        );
      case 'span':
        return this.#reading(
          combinedExpression(
            node.kind,
            this.#operands(node.operands, () => 'range'),
          ),
          isPosition,
        );
      default:
        return combinedExpression(
          node.kind,
          this.#operands(node.operands, () => 'range'),
        );
    }
  }

  #reading(inner: Expression, isPosition: boolean): Expression {
    const { findings } = this.site;
    if (!inner.reach) findings.readsAnywhere = true;
    for (const extent of inner.reach ?? []) (isPosition ? findings.positions : findings.reads).add(extent);
    return inner;
  }

  #unary({ operator, operand }: NodeOf<'unary'>): Expression {
    const inner = this.#used(operand, operator === '-' || operator === '%' ? 'item' : 'range');
    if (operator === '-') return chainExpression(['*'], [inner, constant(-1)]);
    if (operator === '%') return chainExpression(['/'], [inner, constant(100)]);
    if (operator === '#') {
      return expression((frame) => spilledRange(inner.evaluate(frame)), {
        variesWith: inner.variesWith,
        reach: undefined,
      });
    }
    this.site.findings.usesPosition = true;
    return expression((frame) => intersectWithCell(inner.evaluate(frame), frame), {
      variesWith: ROW,
      reach: inner.reach,
    });
  }

  #localIndex(name: string): number {
    return this.#locals.findLastIndex((local) => local.name === foldCase(name));
  }

  /** A local, or a name of a sheet or of the workbook. */
  #named({ name, sheet, at }: NodeOf<'name' | 'call'>): Expression | undefined {
    const { schema, scope } = this.site;
    const index = sheet === undefined ? this.#localIndex(name) : -1;
    if (index >= 0) {
      const { variesWith, reach } = this.#locals[index];
      return expression((frame) => frame.locals[index] ?? null, { variesWith, reach });
    }
    // In a file, `[0]` is the workbook itself.
    const owner = sheet === undefined ? scope : findSheet(schema.sheets, sheet)?.id;
    if (sheet !== undefined && sheet !== '[0]' && !owner) return unknown(this.site, { kind: 'sheet', name: sheet, at });
    const definition = definitionOf(schema.names, name, owner);
    return definition && (this.shared.names.get(definition) ?? this.#define(definition));
  }

  #define(definition: NamedFormula): Expression {
    const { shared, site } = this;
    if (shared.nameDepth >= LIMITS.nestingDepth) return constant(TOO_DEEP);
    site.findings.uses.add(`${definition.name}${definition.formula}`);
    const evaluate = (frame: Frame): Result => evaluateBody(frame, body, [], size);
    // What a name that uses itself finds while it is being compiled.
    shared.names.set(definition, expression(evaluate, { variesWith: ROW, reach: undefined }));
    const nodesBefore = shared.nodeCount;
    shared.nameDepth++;
    const { scope } = definition;
    const sheet = Math.max(
      0,
      site.schema.sheets.findIndex(({ id }) => id === scope),
    );
    const body = new Compiler({ ...site, sheet, scope, isInName: true }, shared).formula(
      definition.formula,
      FIRST_CELL,
    );
    shared.nameDepth--;
    const size = shared.nodeCount - nodesBefore;
    const named = expression(evaluate, { variesWith: body.variesWith, reach: body.reach });
    shared.names.set(definition, named);
    return named;
  }

  #function(name: string): FormulaFunction | undefined {
    const { findings } = this.site;
    const fn = loadedFunction(name);
    findings.uses.add(name);
    findings.usesLazyFunction ||= isLazyFunction(name);
    if (!fn) findings.missingFunction ??= name;
    for (const trait of ['isVolatile', 'isDaily', 'usesPosition', 'readsAnywhere', 'skipsHiddenRows'] as const) {
      if (fn?.[trait]) findings[trait] = true;
    }
    return fn;
  }

  /** A name that nobody has defined: that of a function, or of a table, which stands for its records. */
  #otherName({ name, at }: NodeOf<'name'>): Expression {
    const { site } = this;
    const own = tableMeant(site.schema.sheets, { columns: [name] }, site.source);
    const isColumn = own?.table?.columns.some(({ id, header }) => id === name || header === name);
    if (!isColumn && isFunctionName(name.toUpperCase())) return this.#functionAsValue(name);
    const reference = { sheet: name, columns: [], isThisRow: false };
    if (!isColumn && tableMeant(site.schema.sheets, reference, site.source)?.table)
      return this.#compile({ kind: 'columns', at, reference });
    return unknown(site, { kind: 'name', name, at, home: own }, ERRORS.name);
  }

  /** A function's name where a LAMBDA is wanted, as in `BYROW(A1:C9, SUM)`. */
  #functionAsValue(name: string): Expression {
    const { site } = this;
    const fn = this.#function(name.toUpperCase());
    if (!fn) return constant(ERRORS.busy);
    if (fn.stretchesThird) site.findings.readsAnywhere = true;
    const variesWith = fn.isVolatile || fn.usesPosition || fn.readsAnywhere ? ROW : NOTHING;
    const arity = paramsFor(fn, 1) ? 1 : 2;
    return expression((frame) => new Lambda((args) => callWith(fn, frame, args), arity, fn.name), {
      variesWith,
      reach: [],
    });
  }

  #call(node: NodeOf<'call'>): Expression {
    const name = node.name.toUpperCase();
    if (!isFunctionName(name)) {
      const callee = this.#named(node);
      if (callee)
        return invokeExpression(
          callee,
          this.#operands(node.args, () => 'array'),
        );
      const error = unknown(this.site, { kind: 'function', name: node.name, at: node.at }, ERRORS.name);
      // What the arguments read tells when a saved value is out of date.
      this.#operands(node.args, () => 'array');
      return error;
    }
    const fn = this.#function(name);
    const params = fn && paramsFor(fn, node.args.length);
    if (fn && !params) return this.#misused(fn, node);
    if (fn && name === 'LET') return this.#let(node) ?? this.#misused(fn, node);
    if (fn && name === 'LAMBDA') return this.#lambda(node) ?? this.#misused(fn, node);
    if (name === 'ISOMITTED') return this.#isOmitted(node.args[0]);
    const args = this.#operands(node.args, (i) => useOf(name, i, params?.[i]), params);
    if (this.#intersects && args.length === 1 && (name === 'ROW' || name === 'COLUMN')) args[0] = firstCellOf(args[0]);
    if (!fn || !params) return constant(ERRORS.busy);
    if (mayAskForRegex(node.args[fn.matchModeAt ?? -1])) this.#function('REGEXTEST');
    if (fn.stretchesThird && args.length === 3) this.#stretch(node, args[2], args[0]);
    return callExpression(fn, params, args);
  }

  #misused(fn: FormulaFunction, { at, args }: NodeOf<'call'>): Expression {
    const message = `${fn.name} at position ${at + 1} can't take these ${args.length} arguments. Write ${signatureOf(fn)}.`;
    this.site.findings.problem ??= new Failure('invalid_argument', message, { position: at + 1 });
    return constant(BAD_CALL);
  }

  #stretch({ args }: NodeOf<'call'>, { reach: stretched }: Expression, { reach: shape }: Expression): void {
    const { findings } = this.site;
    const areWritten = [args[0], args[2]].every(({ kind }) => kind === 'area' || kind === 'columns');
    if (!stretched || !shape) findings.readsAnywhere = true;
    else if (!(areWritten && stretched[0] && shape[0] && isSameShape(stretched[0], shape[0]))) {
      for (const extent of stretchedExtents(stretched, shape)) findings.reads.add(extent);
    }
  }

  #let({ args }: NodeOf<'call'>): Expression | undefined {
    const names = args.filter((_, i) => i % 2 === 0).slice(0, -1);
    if (args.length % 2 === 0 || !names.every((node) => node.kind === 'name')) return undefined;
    const firstLocal = this.#locals.length;
    const values = names.map(({ name }, i) => {
      const value = this.remembered(this.#used(args[2 * i + 1], 'array'));
      this.#locals.push({ name: foldCase(name), variesWith: value.variesWith, reach: value.reach });
      return value;
    });
    const body = this.#used(args[args.length - 1], 'array');
    this.#locals.length = firstLocal;
    return letExpression(firstLocal, values, body);
  }

  #lambda({ args }: NodeOf<'call'>): Expression | undefined {
    // An optional parameter, `[name]`, reads as a column.
    const params = args.slice(0, -1);
    const names = params.flatMap((node) =>
      node.kind === 'name' ? node.name : node.kind === 'columns' ? node.reference.columns : [],
    );
    if (new Set(names.map(foldCase)).size !== params.length) return undefined;
    const [firstLocal, nodesBefore] = [this.#locals.length, this.shared.nodeCount];
    for (const name of names) this.#locals.push({ name: foldCase(name), variesWith: firstLocal, reach: undefined });
    const body = this.#used(args[params.length], 'array');
    this.#locals.length = firstLocal;
    const required = params.findLastIndex(({ kind }) => kind === 'name') + 1;
    return lambdaExpression(body, {
      firstLocal,
      required,
      count: params.length,
      size: this.shared.nodeCount - nodesBefore,
    });
  }

  #isOmitted(node: Node): Expression {
    const index = node.kind === 'name' ? this.#localIndex(node.name) : -1;
    const { variesWith } = this.#compile(node);
    return expression((frame) => index >= 0 && frame.locals[index] === undefined, { variesWith, reach: [] });
  }
}

const PROGRAMS_KEPT = 500_000;
const programsOfSchemas = new WeakMap<object, Map<string, Program>>();

/** Compiles a formula, once per family of schemas. It never refuses: what is wrong is the program's `problem`. */
export function compile(schema: WorkbookSchema, source: FormulaSource): Program {
  const { text, sheet, column, row, table, isInRecords, isLegacy, dataTable } = source;
  if (dataTable || (table && !schema.sheets[sheet].tables.includes(table))) return compileAnew(schema, source);
  let programs = programsOfSchemas.get(schema.family);
  if (!programs || programs.size > PROGRAMS_KEPT) programsOfSchemas.set(schema.family, (programs = new Map()));
  const key = `${sheet} ${column} ${row} ${table?.id} ${!isInRecords} ${!isLegacy} ${text}`;
  let program = programs.get(key);
  if (!program) programs.set(key, (program = compileAnew(schema, source)));
  return program;
}

function compileAnew(schema: WorkbookSchema, source: FormulaSource): Program {
  const { text, sheet, column, row } = source;
  const findings = new Findings();
  const site = { schema, findings, source, sheet, scope: schema.sheets[sheet].id };
  if (source.dataTable) return Object.assign(findings, { root: bindDataTable(site, source.dataTable) });
  const compiler = new Compiler(site, { names: new Map(), constantCount: 0, nodeCount: 0, nameDepth: 0 });
  const root = compiler.formula(text, row === undefined ? undefined : { row, column });
  return Object.assign(findings, { root: findings.missingFunction ? constant(ERRORS.busy) : root });
}
