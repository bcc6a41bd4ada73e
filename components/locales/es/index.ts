// Spanish, translated by a language model.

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
    read: 'Leer',
    query: 'Consulta',
    edit: 'Editar celdas',
    fill: 'Rellenar',
    move: 'Mover',
    changeColumn: 'Cambiar columna',
    select: 'Seleccionar',
    script: 'Ejecutar script',
    several: 'Varios cambios',
    export: 'Exportar',
  },
});

/** For the `strings` of `<sheet-grid>`. */
export const strings = pack.strings;
/** For the `text` of `<agent-chat>`. */
export const text = pack.text;
