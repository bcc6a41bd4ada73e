import assert from 'node:assert/strict';
import { test } from 'node:test';
import { changed, emptyWorkbook, read } from '../support.js';
import { examples } from './examples.js';

examples(
  'CELL tells where a cell is and what it holds',
  {
    'CELL("address",B2:C3)': '$B$2',
    'CELL("Address",XLOOKUP("x",A1:A2,B1:B2))': '$B$2',
    'CELL("row",B7)&CELL("col",C7)&CELL("col")': '7326',
    'CELL("contents",A1:A2)': 5,
    'CELL("type",A1)&CELL("type",A2)&CELL("type",A3)': 'vlb',
    'CELL("row",Z1)': 1,
    'TEXTAFTER(CELL("filename",A1),"]")': 'Sheet1',
    'TEXTJOIN(",",TRUE,CELL("width",A1))': '8,TRUE',
    'CELL("colour",A1)': '#VALUE!',
    'CELL("row",1)': '#VALUE!',
  },
  { A1: 5, A2: 'x' },
);

test("the address of another sheet's cell is one that INDIRECT reads", () => {
  const cells = { 'Two!B2': 7, A1: '=CELL("address",Two!B2)', A2: '=INDIRECT(A1)' };
  assert.deepEqual(read(changed(emptyWorkbook('One', 'Two'), cells), 'A1:A2'), [['Two!$B$2'], [7]]);
});
