// Japanese, translated by a language model.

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
    read: '読み取り',
    query: 'クエリ',
    edit: 'セルの編集',
    fill: 'フィル',
    move: '移動',
    changeColumn: '列の変更',
    select: '選択',
    script: 'スクリプトの実行',
    several: '複数の変更',
    export: 'エクスポート',
  },
});

/** For the `strings` of `<sheet-grid>`. */
export const strings = pack.strings;
/** For the `text` of `<agent-chat>`. */
export const text = pack.text;
