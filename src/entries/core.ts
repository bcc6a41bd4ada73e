import { createGridController as createController, type GridControllerOptions } from '../controller/controller.js';
import { provideCatalog } from '../controller/listing.js';
import * as excelNotes from '../controller/pipeline/excel-note.js';
import { excelNoteCode } from '../controller/pipeline/load-excel-note.js';
import { ruleCode } from '../controller/policy/load-rule-code.js';
import * as rules from '../controller/policy/rule-code.js';
import { savingCode } from '../controller/saving/outbox.js';
import * as saving from '../controller/saving/save-queue.js';
import type { GridController } from '../controller/types.js';
import { arrivalsCode } from '../controller/view/sheet-views.js';
import { provideAllFunctions } from '../formula/functions/all.js';
import * as copying from '../operations/copy-bodies.js';
import { copyBodies, lazyBodies, searchBodies } from '../operations/load-bodies.js';
import * as bodies from '../operations/lazy-bodies.js';
import * as upkeep from '../operations/upkeep.js';
import * as searching from '../operations/search-bodies.js';
import * as arrivals from '../query/view/arrivals.js';
import { upkeepCode } from '../operations/load-upkeep.js';
import type { Row } from '../store/workbook.js';

export { toJsonTools } from '../adapters/offered-tools.js';
export { buildAgentContext, type AgentContext, type ContextOptions } from '../agent/context.js';
export { executeEnvelope, parseEnvelope, type AgentEnvelope } from '../agent/envelope.js';
export type { InputSchema } from '../agent/json-schema.js';
export {
  createAgentSession,
  type AgentSession,
  type Capability,
  type CapabilityGuide,
  type Manifest,
  type SessionOptions,
} from '../agent/session.js';
export type { Media } from '../base/media.js';
export type {
  Attachment,
  GridReport,
  Json,
  JsonObject,
  Replay,
  TextBlock,
  ThinkingBlock,
} from '../agent/loop/messages.js';
export type { AgentLoop } from '../agent/loop/agent-loop.js';
export { createAgentLoop } from '../agent/loop/create-agent-loop.js';
export { ChatError, type ChatErrorCode } from '../agent/loop/chat-error.js';
export type { ToolAnnotations } from '../agent/annotations.js';
export type { LoopState, Wait } from '../agent/loop/loop-store.js';
export type {
  AssistantMessage,
  Block,
  Delta,
  Message,
  ModelRequest,
  Reply,
  Send,
  ToolCall,
  ToolMessage,
  ToolOutput,
  ToolResult,
  ToolSpec,
  Usage,
  UserMessage,
} from '../agent/loop/messages.js';
export type { AfterTool, BeforeTool, LoopOptions, PendingCall, ToolVerdict } from '../agent/loop/options.js';
export { makeRecipe } from '../agent/recipes/make-recipe.js';
export type { Recipe, RecipeStep } from '../agent/recipes/recipe.js';
export { runRecipe, type RecipeOptions, type RecipeReport, type RanStep } from '../agent/recipes/run-recipe.js';
export { describeGridTools, type GridTool, type ToolOptions, type ToolProfile } from '../agent/tools.js';
export type { CallOptions } from '../controller/pipeline/caller.js';
export type {
  CellChange,
  Change,
  ChangeSummary,
  RowChange,
  ColumnChange,
  ObjectChange,
  RangeChange,
  RowsMoved,
  SheetChange,
} from '../operations/change-types.js';
export type { GridControllerOptions } from '../controller/controller.js';
export type { GridEvent, GridEventOf, GridEventType, EventPayload } from '../controller/events.js';
export type { TurnStatus } from '../controller/history/turn-log.js';
export type { HistoryEntry } from '../controller/history/undo-stack.js';
export type { Approver, Policy, Preview, Verdict, PolicySettings, RowVerdict } from '../controller/policy/policy.js';
export type { Effect, ListedEffect } from '../operations/define.js';
export type { RecordChange, Rejection, Save, SaveOptions, SaveResult, SaveStatus } from '../controller/saving/types.js';
export type { WriteReport, ErrorSample, SampleChange } from '../operations/write-report.js';
export type { DraftHandle, GridController, HostOperation } from '../controller/types.js';
export type { WriteOptions, AnswerOf, InputOf, Written, WrittenBy } from '../operations/method.js';
export type { ReadOptions } from '../operations/method.js';
export type { ErrorCode, OpError, OpResult } from '../base/failure.js';
export { connectPorts } from '../controller/view/screen.js';
export type { Ports, ExportFormat, ExportRequest, Screenshot, ScreenshotRequest } from '../operations/ports.js';
export { LIMITS } from '../base/limits.js';
export type { Sliced } from '../base/slices.js';
export type { FeedPatch } from '../operations/host/host-data.js';
export type { EffectType, Scope, Snapshot, Source } from '../operations/define.js';
export type { QueryAnswer } from '../operations/analysis/query.js';
export type { Row } from '../operations/rows/read-rows.js';
export type { ProfileAnswer } from '../operations/analysis/profile.js';
export type { HostData } from '../operations/host/receive.js';
export type { ColumnSchema, Schema, WorkbookAnswer, SheetSummary } from '../operations/sheets/schema.js';
export type { SelectionAnswer } from '../operations/view/select.js';
export type { ColumnProfile, CountedValue, Finding as ProfileFinding } from '../query/profile/profile.js';
export type { Op, SortKey, ViewSpec, Where, Comparison, ViewAggregate } from '../query/view/view-types.js';
export type { RowInput } from '../store/tables/host-rows.js';
export type { SheetInput } from '../store/tables/load.js';
export type { RowId } from '../store/rows/row-ids.js';
export type { Feature, Features } from '../controller/policy/features.js';
export type { RowMenu } from '../operations/define.js';
export type { Option, OptionSearch } from '../values/labels.js';
export type { CellType, ColumnInput as Column, RowOf } from '../store/workbook.js';
export type { ColumnType, Value } from '../values/scalar.js';
export type { WorkbookInput } from '../controller/create-state.js';
export type { ChangeSubset } from '../controller/drafts/subset.js';
export type { SavedValues } from '../operations/cells/saved-values.js';
export type { SheetOutline, TableOutline } from '../operations/sheets/outline.js';
export type { Bucket, FieldInput, MeasureInput, Period } from '../query/query-types.js';
export type { AggregateFunction } from '../query/group/aggregate.js';
export type { Area } from '../values/address.js';

/** This entry bundles what the elements load on demand, so that no synchronous method has to wait. */
function provideEverything(): void {
  provideAllFunctions();
  provideCatalog();
  lazyBodies.provide(bodies);
  searchBodies.provide(searching);
  copyBodies.provide(copying);
  upkeepCode.provide(upkeep);
  excelNoteCode.provide(excelNotes);
  ruleCode.provide(rules);
  savingCode.provide(saving);
  arrivalsCode.provide(arrivals);
}

/** Makes a workbook and the host's controller of it. Options that make no sense, such as a repeated column id, throw. */
export function createGridController<R = Row>(options?: GridControllerOptions<R>): GridController<R> {
  provideEverything();
  return createController(options);
}
