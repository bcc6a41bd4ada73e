// History steps and tool calls are named in English, after their operation. Most have a menu item to take a name from.

import type { GridStrings } from '../sheet-grid/strings.js';

/** Names for what no menu item is called after. */
export type ActionWords = Readonly<
  Record<
    'read' | 'query' | 'edit' | 'fill' | 'move' | 'changeColumn' | 'select' | 'script' | 'several' | 'export',
    string
  >
>;

/** The names of operations in a language, by their tools' names without `grid_`. */
export function actionNames(grid: Partial<GridStrings>, own: ActionWords): ReadonlyMap<string, string | undefined> {
  const tools: [name: string | undefined, tools: string][] = [
    [own.read, 'describe get_workbook get_schema get_data get_cell get_selection get_layout read_range'],
    [own.read, 'list_values list_pivots list_visuals list_rules list_views screenshot'],
    [own.query, 'query query_rows evaluate compare'],
    [own.edit, 'enter_text set_cell set_cells set_formula write_cells write_range update_row update_rows'],
    [own.fill, 'fill_range'],
    [own.move, 'move_row move_rows move_column move_sheet move_drawing'],
    [own.changeColumn, 'update_column resize_columns'],
    [own.select, 'select activate_sheet'],
    [own.script, 'run_script'],
    [own.several, 'batch'],
    [own.export, 'export_file'],
    [grid.undo, 'undo'],
    [grid.redo, 'redo'],
    [grid.paste, 'paste_range'],
    [grid.clearCells, 'clear_range clear_formula'],
    [grid.find, 'find'],
    [grid.replace, 'replace_text'],
    [grid.insertCells, 'insert_cells'],
    [grid.deleteCells, 'delete_cells'],
    [grid.protectionActions?.insertRows, 'add_row add_rows insert_rows'],
    [grid.protectionActions?.deleteRows, 'delete_row delete_rows'],
    [grid.protectionActions?.insertColumns, 'add_column insert_columns'],
    [grid.protectionActions?.deleteColumns, 'delete_column delete_columns'],
    [grid.protectionActions?.formatCells, 'set_format format_text'],
    [grid.sheetLayout, 'set_layout format_sheet'],
    [grid.tableStyle, 'format_table'],
    [grid.makeTable, 'make_table'],
    [grid.table, 'update_table'],
    [grid.moveTable, 'move_table'],
    [grid.unmakeTable, 'unmake_table'],
    [grid.addSheet, 'add_sheet'],
    [grid.renameSheet, 'rename_sheet'],
    [grid.copySheet, 'copy_sheet'],
    [grid.deleteSheet, 'delete_sheet'],
    [grid.name, 'set_name'],
    [grid.sort, 'sort_range set_sort apply_sort'],
    [grid.filter, 'set_filter'],
    [grid.view, 'set_view save_view apply_view clear_sort'],
    [grid.deleteView, 'delete_view'],
    [grid.profile, 'profile'],
    [grid.pivot, 'pivot'],
    [grid.editPivot, 'update_pivot'],
    [grid.refreshPivots, 'refresh_pivots'],
    [grid.join, 'join_sheets'],
    [grid.split, 'split_column'],
    [grid.fillBlanks, 'fill_blanks'],
    [grid.convert, 'convert_column'],
    [grid.changeValues, 'map_values'],
    [grid.aiColumn, 'ai_column'],
    [grid.chart, 'add_chart'],
    [grid.chartEdit, 'update_chart'],
    [grid.highlight, 'add_highlight'],
    [grid.remove, 'remove_visual remove_rule'],
    [grid.checkFormulas, 'trace audit'],
    [grid.whatIf, 'what_if'],
    [grid.goalSeek, 'goal_seek'],
    [grid.conditionalFormat, 'set_conditional_format'],
    [grid.validation, 'set_validation'],
    [grid.link, 'set_link'],
    [grid.note, 'set_note'],
    [grid.protectSheet, 'protect_sheet'],
    [grid.unprotectSheet, 'unprotect_sheet'],
    [grid.agentAccess, 'set_person_lock'],
  ];
  return new Map(tools.flatMap(([name, list]) => list.split(' ').map((tool) => [tool, name])));
}
