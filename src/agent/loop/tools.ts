import { internalsOf } from '../../controller/controller.js';
import { operationsOf } from '../../controller/listing.js';
import { isWrite } from '../../controller/pipeline/call.js';
import type { CallOptions } from '../../controller/pipeline/caller.js';
import { innerCall, toolNameOf } from '../../controller/tool-names.js';
import { describeGridTools, Toolbox, type ToolOptions } from '../tools.js';
import type { ToolCall, ToolOutput, ToolSpec } from './messages.js';
import type { LoopOptions, PendingCall } from './options.js';
import { acknowledgeQuestion, questionTool } from './question.js';

/** The tools of one turn. What is allowed is looked up at each use, since the policy can change meanwhile. */
export class TurnTools {
  profile: 'compact' | 'small' = 'compact';
  /** Until the model refuses one. */
  mayShowPictures = true;

  constructor(
    private readonly options: Pick<LoopOptions, 'controller' | 'toolFilter' | 'vision'>,
    private readonly callOptions: CallOptions = {},
  ) {}

  specs(): ToolSpec[] {
    return [
      ...describeGridTools(this.options.controller, { ...this.#toolOptions(), profile: this.profile }),
      questionTool,
    ]
      .filter(({ name }) => this.#allows(name))
      .map(({ name, description, input_schema }) => ({ name, description, input_schema }));
  }

  /** Every grid tool that the model may use, listed or not. */
  operationNames(): string[] {
    const { operations } = new Toolbox(this.options.controller, { vision: this.options.vision });
    return operations.map(({ name }) => toolNameOf(name)).filter((name) => this.#allows(name));
  }

  /** Whether a call would change the workbook. */
  isWrite(call: ToolCall): boolean {
    const operations = operationsOf(internalsOf(this.options.controller).state);
    const operation = operations.get(toolNameOf(innerCall(call).name));
    return operation !== undefined && isWrite(operation);
  }

  /** Plans a call without running it, to learn what it would do. */
  async effectsOf(call: ToolCall): Promise<PendingCall['effects']> {
    const preview = await this.run(call, { dryRun: true });
    return (preview.ok && (preview.value as Partial<PendingCall>).effects) || [];
  }

  async run(call: ToolCall, more?: CallOptions): Promise<ToolOutput> {
    const { name, input } = call;
    if (!this.#allows(name)) return { ok: false, code: 'denied', message: `"${name}" is not allowed here.` };
    if (name === questionTool.name) return acknowledgeQuestion(call);
    const { controller } = this.options;
    const [toolOptions, options] = [this.#toolOptions(), { ...this.callOptions, ...more }];
    const profile = this.profile === 'small' ? 'small' : 'deferred';
    const gateway = describeGridTools(controller, { ...toolOptions, profile }).find((tool) => tool.name === name);
    // Any other name goes to the whole catalog, since a model that has read it may call one of its tools directly.
    return gateway?.execute(input, options) ?? new Toolbox(controller, toolOptions).run(name, input, options);
  }

  #allows(name: string): boolean {
    return !this.options.toolFilter || this.options.toolFilter(name);
  }

  #toolOptions(): ToolOptions {
    return {
      checkTouchedCells: true,
      readForm: 'addressed',
      vision: this.options.vision && this.mayShowPictures,
      include: this.options.toolFilter && this.operationNames(),
    };
  }
}
