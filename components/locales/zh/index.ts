// Simplified Chinese, translated by a language model.

import { createPack } from '../pack.js';
import { cells } from './cells.js';
import { charts } from './charts.js';
import { chat } from './chat.js';
import { menus } from './menus.js';
import { panels } from './panels.js';
import { refusals } from './refusals.js';
import { rules } from './rules.js';

const pack = createPack({
  grid: { ...cells, ...menus, ...panels, ...rules },
  chat,
  charts,
  refusals,
  actions: {
    read: '读取',
    query: '查询',
    edit: '编辑单元格',
    fill: '填充',
    move: '移动',
    changeColumn: '更改列',
    select: '选择',
    script: '运行脚本',
    several: '多项更改',
    export: '导出',
  },
});

/** For the `strings` of `<sheet-grid>`. */
export const strings = pack.strings;
/** For the `text` of `<agent-chat>`. */
export const text = pack.text;
