import { isSameData } from '../../base/same.js';
import { internalsOf } from '../../controller/controller.js';
import { visibleTo } from '../../controller/policy/redact.js';
import type { GridController } from '../../controller/types.js';
import type { SheetView } from '../../controller/view/sheet-views.js';
import { PLAIN_VIEW, type ViewSpec } from '../../query/view/view-types.js';
import type { CellStyle } from '../../store/looks/style.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import { FORMAT, FORMAT_VERSION, viewIdsOf, type StoredWorkbook } from './format.js';
import { StyleList, plain } from './packing.js';
import { storeBytes, storeSettings, withoutBytes } from './settings.js';
import { storeSheet, type SheetPart } from './write-sheet.js';

/** All that is stored, at one moment. It never changes, so it can be written out at leisure. */
export interface StateToStore {
  readonly workbook: Workbook;
  readonly views: ReadonlyMap<string, SheetView>;
  readonly activeSheetId: string;
}

/** A large piece of the stored form, which is only made if it is asked for. */
export type Piece = { make(): unknown } & (
  | (SheetPart & { readonly sheet: Sheet })
  | { readonly of: 'bytes'; readonly bytes: Uint8Array; readonly path: readonly string[] }
);

/** The committed workbook as this controller may read it, and how it is shown. */
export function stateOf(controller: GridController): StateToStore {
  const { state, caller } = internalsOf(controller);
  const isAgent = caller.source.kind === 'agent';
  const { workbook } = state.committed;
  const visible = isAgent ? visibleTo(caller.source, workbook, state.policy) : workbook;
  return {
    workbook: isAgent ? { ...visible, settings: withoutBytes(visible.settings) } : workbook,
    views: new Map(isAgent ? [] : state.display.views),
    activeSheetId: state.display.activeSheetOf(visible).id,
  };
}

function departures(spec: ViewSpec): object {
  return Object.fromEntries(
    Object.entries(spec).filter(([field, value]) => !isSameData(value, PLAIN_VIEW[field as keyof ViewSpec])),
  );
}

function storeViews({ workbook, views }: StateToStore): object[] {
  return viewIdsOf(workbook.sheets).flatMap((table) => {
    const { spec = PLAIN_VIEW, saved = [] } = views.get(table) ?? {};
    const view = departures(spec);
    const savedViews = [...saved].map(([name, other]) => [name, departures(other)]);
    return Object.keys(view).length + savedViews.length > 0 ? plain({ table, view, savedViews }) : [];
  });
}

/**
 * The stored form, with whatever `place` makes of each large piece in that piece's place. Making a piece adds its
 * styles to the outline's list, which starts as `earlierStyles`.
 */
export function outlineOf(state: StateToStore, place: (piece: Piece) => unknown, earlierStyles?: object[]): object {
  const { workbook, activeSheetId } = state;
  const styles = new StyleList<CellStyle>(earlierStyles);
  return {
    format: FORMAT,
    version: FORMAT_VERSION,
    title: workbook.title,
    activeSheet: activeSheetId,
    names: plain(workbook.names),
    settings: storeSettings(workbook.settings, (bytes, path) =>
      place({ of: 'bytes', bytes, path, make: () => storeBytes(bytes) }),
    ),
    sheets: workbook.sheets.map((sheet) =>
      storeSheet({
        sheet,
        styles,
        keepsResults: workbook.settings.iteration !== undefined,
        place: (part, make) => place({ ...part, sheet, make }),
      }),
    ),
    views: storeViews(state),
    styles: styles.styles,
  } satisfies Record<keyof StoredWorkbook, unknown>;
}

/** The committed workbook as plain JSON: values, formulas, styles, tables, row ids, names, objects, settings, locks and views. */
export function toJSON(controller: GridController): StoredWorkbook {
  return outlineOf(stateOf(controller), (piece) => piece.make()) as StoredWorkbook;
}
