import { examples } from './examples.js';

const CELLS = { A1: 3, A2: 1, A3: 4, B1: 10, B2: 20, B3: 30, C1: '#DIV/0!', C2: 'two' };

examples(
  'conditional functions run once for each of an array of references',
  {
    'SUMIF(INDIRECT({"A1:A2","B1:B2"}),">1")': [[3, 30]],
    'SUM(COUNTIF(INDIRECT("\'"&{"Sheet1","Sheet1"}&"\'!A:A"),1))': 2,
    'SUMIFS(INDIRECT({"A:A","B:B"}),A:A,{3;4})': [
      [3, 10],
      [4, 30],
    ],
    'SUBTOTAL(9,OFFSET(A1,0,0,{1;2;3}))': [[3], [4], [8]],
    'SUMPRODUCT(SUBTOTAL(3,OFFSET(A1,ROW(A1:A3)-1,0)),B1:B3)': 60,
    'AGGREGATE(9,6,OFFSET(A1,0,0,{1,2}))': [[3, 4]],
    'COUNTBLANK(OFFSET(A1,0,0,{3,5}))': [[0, 2]],
    'COUNTIF(INDIRECT({"A:A","nowhere"}),1)': [[1, '#REF!']],
  },
  CELLS,
);

examples(
  'elsewhere an array of references is their values, and never just the first cell of each',
  { 'SUM(N(OFFSET(A1,{0,1,2},0)))': 8, 'INDIRECT({"A1","B2"})': [[3, 20]], 'SUM(OFFSET(A1,0,0,{1,2}))': '#VALUE!' },
  CELLS,
);

examples(
  'a LAMBDA sees each cell past the edge of the sheet',
  { 'SUM(MAP(A1:A20,LAMBDA(x,ROW(x))))': 210, 'SUM(BYROW(A1:B20,LAMBDA(x,ROW(x))))': 210 },
  CELLS,
);

examples(
  "a lookup's position that comes from an unfit cell is #REF!, and a computed one keeps its error",
  {
    'VLOOKUP(1,A1:B3,C1,FALSE)': '#REF!',
    'VLOOKUP(1,A1:B3,3,FALSE)': '#REF!',
    'VLOOKUP(99,A1:B3,3,FALSE)': '#N/A',
    'HLOOKUP(3,A1:B3,C2,FALSE)': '#REF!',
    'VLOOKUP(1,A1:B3,MATCH("x",A1:B1,0),FALSE)': '#N/A',
  },
  CELLS,
);

examples(
  'a fold without an initial value starts from the first item, and one from a blank cell does not',
  {
    'REDUCE(,A1:A3,LAMBDA(a,b,a*b))': 12,
    'REDUCE(,{2,3},LAMBDA(a,b,a+b^2))': 11,
    'SCAN(,A1:A3,MIN)': [[3], [1], [1]],
    'REDUCE(A9,A1:A3,LAMBDA(a,b,a*b))': 0,
  },
  CELLS,
);
