import type { PolicySettings } from '../../controller/policy/policy.js';
import type { WorkbookInput } from '../../controller/create-state.js';

/** What a view starts from. It is sent as JSON, so columns can have locks but no validators. */
export type GridAppData = WorkbookInput & Partial<PolicySettings>;

/** Where a tool result's `_meta` holds that data. Hosts give `_meta` to the view, and not to the model. */
export const DATA_KEY = 'agent-sheet/data';

/** The name of the view's `<meta>` that names the tool to ask for that data, where a host drops `_meta`. */
export const DATA_TOOL_META = 'agent-sheet-data-tool';
