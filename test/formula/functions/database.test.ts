import { examples } from './examples.js';

const TREES = '{"Tree","Height","Yield";"Apple",18,14;"Pear",12,10;"Cherry",13,9;"Apple",14,"none";"Applewood",8,6}';

examples('criteria in a row must all hold, and any row may', {
  [`DSUM(${TREES},"Yield",{"Tree","Height";"Apple",">10"})`]: 14,
  [`DSUM(${TREES},"Yield",{"Tree","Height";"Apple",">10";"Pear",""})`]: 24,
  [`DCOUNTA(${TREES},1,{"Height","Height";">10","<14"})`]: 2,
  [`DMAX(${TREES},2,{"Tree";"Fig";""})`]: 18,
});

examples('plain text matches the start of a value, and "=" all of it', {
  [`DCOUNTA(${TREES},"tree",{"TREE";"apple"})`]: 3,
  [`DCOUNTA(${TREES},"Tree",{"Tree";"=apple"})`]: 2,
  [`DCOUNT(${TREES},"Yield",{"Tree";"apple"})`]: 2,
  [`DCOUNT(${TREES},,{"Tree";"apple"})`]: 3,
});

examples('what has no single answer is an error', {
  [`DGET(${TREES},"Yield",{"Tree";"Pear"})`]: 10,
  [`DGET(${TREES},"Yield",{"Tree";"Apple"})`]: '#NUM!',
  [`DGET(${TREES},"Yield",{"Tree";"Fig"})`]: '#VALUE!',
  [`DSUM(${TREES},"Age",{"Tree";"Pear"})`]: '#VALUE!',
  [`DSUM(${TREES},"Yield",{"Is tall";TRUE})`]: '#VALUE!',
  [`DAVERAGE(${TREES},"Yield",{"Tree";"Fig"})`]: '#DIV/0!',
});

examples(
  'whole columns serve as the table',
  { 'DSUM(A:B,"n",D1:D2)': 5 },
  { A1: 'key', B1: 'n', A2: 'a', B2: 2, A3: 'b', B3: 9, A4: 'a', B4: 3, D1: 'key', D2: 'a' },
);
