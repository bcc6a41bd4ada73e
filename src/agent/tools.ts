import * as v from 'valibot';
import type { Caller, CallOptions } from '../controller/pipeline/caller.js';
import { internalsOf } from '../controller/controller.js';
import { allowedOperations } from '../controller/listing.js';
import { requireOperation, toolNameOf } from '../controller/tool-names.js';
import type { GridController } from '../controller/types.js';
import { fail, toOpError, type OpResult } from '../base/failure.js';
import { downloaded } from '../base/loading.js';
import { splitImage } from '../base/media.js';
import type { Operation } from '../operations/define.js';
import { describedAs } from '../operations/input/fields.js';
import { isRecord, unquoted } from '../operations/input/lenient.js';
import { parseInput } from '../operations/input/parse.js';
import { screenshot } from '../operations/visuals/screenshot.js';
import { quote } from '../values/names.js';
import { annotationsOf, type ToolAnnotations } from './annotations.js';
import type * as Answers from './answers.js';
import { asAgent } from './as-agent.js';
import { inputSchemaOf, jsonSchemaOf, type InputSchema } from './json-schema.js';
import { toPortableSchema } from './portable-schema.js';
import { COMPACT_PROFILE } from '../operations/catalog.js';

/** A tool, in a form that any model SDK can take. */
export interface GridTool {
  readonly name: string;
  readonly description: string;
  readonly input_schema: InputSchema;
  readonly annotations: ToolAnnotations;
  /** Never rejects, and its result is at most 16 KB of JSON, apart from a screenshot's `image`. */
  execute(input?: unknown, options?: CallOptions): Promise<OpResult>;
}

export type ToolProfile = 'full' | 'compact' | 'small' | 'deferred';

export interface ToolOptions extends Pick<CallOptions, 'checkTouchedCells'> {
  readonly profile?: ToolProfile;
  /** Only these tools, by name. It also bounds what `grid_execute` and `grid_batch` reach. */
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  /** The agent's name, which its drafts, history entries and events carry. */
  readonly name?: string;
  /** Keeps unions and `null` in the schemas, for a model that is known to take them. */
  readonly exactSchemas?: boolean;
  /** The `form` of `grid_read_range` where a call gives none. The default is `dense`. */
  readonly readForm?: 'full' | 'dense' | 'addressed';
  /** You hand a result's `image` to the model as a picture, so it gets `grid_screenshot`. Over MCP, that is the default. */
  readonly vision?: boolean;
}

/** With the chat's tool for asking the person, they stay within 12,000 bytes. */
const COMPACT_BYTES = 11_600;
/** Only programs need these. A model is told each write's outcome, and can undo it. */
const RARE_FIELDS = ['expectedRevision', 'dryRun'];
const ONLY_MOVE_CELLS = new Set(['sort_range', 'apply_sort', 'undo', 'redo'].map(toolNameOf));
/** With the gateway, these leave a context of 4,096 tokens room for a conversation. */
const SMALL = ['query', 'update_rows'].map(toolNameOf);

/** Only a call needs this code, so a page that just lists the tools goes without it. */
function loadAnswers(): Promise<typeof Answers> {
  return downloaded('The code for tools', import('./answers.js'));
}

function withinLimit(result: OpResult): Promise<OpResult> {
  return loadAnswers().then(({ cutResult }) => cutResult(result), toOpError);
}

/** The bytes that a model is sent for some tools. */
function bytesOfTools(tools: readonly GridTool[]): number {
  return new TextEncoder().encode(
    JSON.stringify(tools.map(({ name, description, input_schema }) => ({ name, description, input_schema }))),
  ).length;
}

/** The operations of a controller as one agent may use them. What is allowed is looked up at each call. */
export class Toolbox {
  readonly controller: GridController;
  readonly #options: ToolOptions;

  constructor(controller: GridController, options: ToolOptions) {
    this.controller = asAgent(controller, options.name);
    this.#options = options;
  }

  readonly offers = (tool: string): boolean => {
    const { include, exclude, vision } = this.#options;
    const isIn = (names: readonly string[]): boolean => names.some((name) => toolNameOf(name) === toolNameOf(tool));
    return (!include || isIn(include)) && !isIn(exclude ?? []) && (vision === true || !isIn([screenshot.name]));
  };

  get operations(): Operation[] {
    const { state, caller } = internalsOf(this.controller);
    return allowedOperations(state, caller.source).filter(
      ({ name, isSupported }) => this.offers(name) && isSupported?.() !== false,
    );
  }

  /** An operation that is listed now. */
  require(tool: string): Operation {
    const { operations } = this;
    const operation = requireOperation(internalsOf(this.controller).state, tool);
    return operations.includes(operation)
      ? operation
      : fail('denied', `${quote(tool)} isn't allowed here. grid_catalog lists what is.`);
  }

  async run(tool: string, input: unknown, options?: CallOptions): Promise<OpResult> {
    const { checkTouchedCells, readForm = 'dense' } = this.#options;
    const name = toolNameOf(String(tool));
    const given = unquoted(input);
    try {
      const { cutResult, outcomeOf, withSaveNews, CallWatcher } = await loadAnswers();
      const watcher = new CallWatcher();
      const told: Omit<Caller, 'source'> = {
        checkTouchedCells,
        ...options,
        offers: this.offers,
        onAttempt: watcher.onAttempt,
        // An agent that was kept from reading isn't shown cells for writing either.
        tellMore: this.offers('read_range') ? (changes) => outcomeOf(changes, ONLY_MOVE_CELLS.has(name)) : undefined,
      };
      const isRead = name === 'grid_read_range' && isRecord(given);
      const answer = await this.controller.execute(tool, isRead ? { form: readForm, ...given } : input, told);
      if (answer.ok && options?.turn) watcher.keep(options.turn, answer.value);
      const result = options?.dryRun ? answer : await withSaveNews(this.controller, answer);
      const [rest, image] = this.#options.vision ? splitImage(result) : [result];
      const cut = cutResult(rest);
      return image && cut.ok ? { ...cut, value: { ...(cut.value as object), image } } : cut;
    } catch (thrown) {
      return toOpError(thrown);
    }
  }

  toolFor(operation: Operation, detail: 'brief' | 'full'): GridTool {
    const name = toolNameOf(operation.name);
    const schema = inputSchemaOf(operation, detail);
    return {
      name,
      description: operation.description ?? '',
      input_schema: this.#options.exactSchemas ? schema : toPortableSchema(schema),
      annotations: annotationsOf(name, [operation]),
      execute: (input, options) => this.run(name, input, options),
    };
  }
}

function catalogEntry(operation: Operation): object {
  return {
    name: toolNameOf(operation.name),
    description: operation.description?.split(/(?<!e\.g)\. /)[0],
    fields: Object.keys(operation.input.entries).join(' '),
  };
}

/** The three tools that reach all the others. `unlisted` are named in a description, so that a model knows to look. */
function gatewayTools(
  box: Toolbox,
  all: readonly Operation[],
  unlisted = all,
  catalog = (): unknown => box.operations.map(catalogEntry),
): GridTool[] {
  const gateway = <Input extends object>(
    { name, description, runs = [] }: { name: string; description: string; runs?: readonly Operation[] },
    schema: v.GenericSchema<object, Input>,
    run: (input: Input, options?: CallOptions) => Promise<OpResult> | object,
  ): GridTool => ({
    name,
    description,
    input_schema: jsonSchemaOf(schema),
    annotations: annotationsOf(name, runs),
    async execute(input, options) {
      try {
        const answer = run(parseInput(schema, input ?? {}), options);
        return answer instanceof Promise
          ? await answer
          : await withinLimit({ ok: true, value: answer, revision: box.controller.revision });
      } catch (thrown) {
        return withinLimit(toOpError(thrown));
      }
    },
  });
  const more = unlisted.flatMap(({ name, isNotable }) => (isNotable ? toolNameOf(name).slice('grid_'.length) : []));
  return [
    gateway(
      {
        name: 'grid_catalog',
        description: `List every tool${more.length > 0 ? `, such as ${more.join(', ')}` : ''}.`,
      },
      v.object({}),
      () => ({ tools: catalog() }),
    ),
    gateway(
      { name: 'grid_describe_tool', description: "Get a tool's guide and input schema." },
      v.strictObject({ name: v.string() }),
      ({ name }) => {
        const operation = box.require(name);
        const { description, input_schema } = box.toolFor(operation, 'brief');
        return { name: toolNameOf(operation.name), description, guide: operation.guide, input_schema };
      },
    ),
    gateway(
      { name: 'grid_execute', runs: all, description: 'Run any tool from grid_catalog.' },
      v.strictObject({ name: v.string(), input: v.optional(describedAs(v.unknown(), { type: 'object' })) }),
      ({ name, input }, options) => box.run(name, input, options),
    ),
  ];
}

/** A field of a field is named by its path, as in `def.width`. */
function withoutFields<Schema extends Partial<InputSchema>>(
  schema: Schema,
  fields: readonly string[],
  path = '',
): Schema {
  if (!schema.properties) return schema;
  const kept = Object.entries(schema.properties)
    .filter(([name]) => !fields.includes(path + name))
    .map(([name, field]) => [name, withoutFields(field, fields, `${path}${name}.`)] as const);
  return { ...schema, properties: Object.fromEntries(kept) };
}

/** A tool without the fields that `grid_describe_tool` is left to tell of. */
function shortTool(box: Toolbox, operation: Operation): GridTool {
  const tool = box.toolFor(operation, 'brief');
  // A range that must be given can name its sheet.
  const namesSheet = tool.input_schema.required?.includes('range') ? ['sheet'] : [];
  const fields = [...RARE_FIELDS, ...namesSheet, ...(operation.rareFields ?? [])];
  return { ...tool, input_schema: withoutFields(tool.input_schema, fields) };
}

function compactTools(box: Toolbox): GridTool[] {
  const { operations } = box;
  // By name, since a sheet in a database replaces operations with its own.
  const offered = (wanted: readonly Operation[]): Operation[] =>
    wanted.flatMap(({ name }) => operations.filter((operation) => operation.name === name));
  const listed = new Map(offered(COMPACT_PROFILE.always).map((operation) => [operation, shortTool(box, operation)]));
  const all = (): GridTool[] => {
    const unlisted = operations.filter((operation) => !listed.has(operation));
    return [...listed.values(), ...gatewayTools(box, operations, unlisted)];
  };
  for (const operation of [...operations.filter(({ isHosts }) => isHosts), ...offered(COMPACT_PROFILE.ifRoom)]) {
    if (listed.has(operation)) continue;
    listed.set(operation, shortTool(box, operation));
    if (bytesOfTools(all()) > COMPACT_BYTES) listed.delete(operation);
  }
  return all();
}

/** Its catalog holds only names, since the whole one would fill a small context. */
function smallTools(box: Toolbox): GridTool[] {
  const { operations } = box;
  const listed = operations.filter(({ name }) => SMALL.includes(toolNameOf(name)));
  const unlisted = operations.filter((operation) => !listed.includes(operation));
  const names = (): string => box.operations.map(({ name }) => toolNameOf(name).slice('grid_'.length)).join(' ');
  return [...listed.map((operation) => shortTool(box, operation)), ...gatewayTools(box, operations, unlisted, names)];
}

/** The tools that an agent may use now. Listen for `catalog.changed` to learn when to ask again. */
export function describeGridTools(controller: GridController, options: ToolOptions = {}): GridTool[] {
  const box = new Toolbox(controller, options);
  if (options.profile === 'deferred') return gatewayTools(box, box.operations);
  if (options.profile === 'small') return smallTools(box);
  if (options.profile === 'compact') return compactTools(box);
  return box.operations.map((operation) => box.toolFor(operation, 'full'));
}
