import '../../components/index.js';
import { createHttpSource } from '../../src/entries/sql.js';

const grid = document.querySelector('sheet-grid');
if (grid) grid.source = createHttpSource({ url: '/api/sql', table: 'orders' });
