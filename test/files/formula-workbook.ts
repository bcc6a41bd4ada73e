import { createGridController } from '../../src/entries/core.js';
import { ok } from './support.js';

/** One of each thing that has to be spelled differently in a file. */
export const FORMULAS = [
  '=SUM(Orders!B2:B4)',
  '=Orders!$C$3*A2',
  '=COUNTA(Orders!A:A)',
  '=MATCH("pear",Orders!A:A,0)',
  '=SUM(Orders[total])',
  '=SUM(Orders!B2:B5*Orders!C2:C5)',
  '=SUMPRODUCT((Orders[qty]>2)*Orders[price])',
  '=MAX(IF(Orders[qty]<5,Orders[price]))',
  '=TEXTJOIN("<&>",TRUE,Orders[item])',
  '=IFS(A2>100,"big",TRUE,"small")',
  '=ROUND(STDEV.S(Orders[qty]),6)',
  '=ROW()*10+ROW(A3)',
  '=Rate*100',
  '=VLOOKUP("fig",Orders!A2:C5,3,FALSE)',
  '=SUMIFS(Orders[qty],Orders[day],">="&DATE(2024,2,1))',
  '=YEAR(Orders!D2)&"-"&MONTH(Orders!D2)',
  '=IFERROR(1/0,"none")',
  '=1/0',
  '=Orders!A5="00420"',
  '=MAXIFS(Orders[price],Orders[qty],">2")',
  '=SUM(Orders!2:2)',
  '=INDEX(Orders[item],2)',
];

/** These need Excel 2021 or LibreOffice 24.8. */
export const RECENT_FORMULAS = [
  '=LET(x,A2,y,x*2,x+y)',
  '=XLOOKUP("pear",Orders[item],Orders[qty])',
  '=SUM(FILTER(Orders[qty],Orders[qty]>2))',
];

export function formulaWorkbook(formulas: readonly string[]) {
  const controller = createGridController({
    sheets: [
      {
        name: 'Orders',
        columns: [
          { id: 'item' },
          { id: 'qty' },
          { id: 'price', header: 'Unit price', format: '0.00' },
          { id: 'day', type: 'date' },
          { id: 'total', formula: '=[@qty]*[@[Unit price]]' },
        ],
        rows: [
          ['fig', 3, 1.5, '2024-01-31'],
          ['pear', 10, 0.25, '2024-02-01'],
          ['=1+1', 1, 9, '2024-03-10'],
          ['00420', 4, 2, '1999-12-31'],
        ],
      },
      { name: "Ann's sums", columns: [{ id: 'result', type: 'any' }], rows: [] },
    ],
  });
  ok(controller.setName('Rate', '=Orders!$C$3'));
  ok(
    controller.writeCells({
      sheet: "Ann's sums",
      cells: formulas.map((formula, row) => ({ cell: `A${row + 2}`, formula })),
    }),
  );
  return controller;
}
