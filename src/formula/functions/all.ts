import { mapping } from './arrays/mapping.js';
import { selecting } from './arrays/selecting.js';
import { shaping } from './arrays/shaping.js';
import { subtotals } from './conditional/subtotals.js';
import { database } from './database/family.js';
import { distributions } from './distributions/family.js';
import { engineering } from './engineering/family.js';
import { EAGER_FAMILIES } from './families.js';
import type { Family } from './family.js';
import { finance } from './financial/family.js';
import { grouping } from './grouping/family.js';
import { provideFamily } from './loading.js';
import { pivotLookups } from './lookup/pivot-data.js';
import { references } from './lookup/references.js';
import { numerals } from './math/numerals.js';
import { series } from './math/series.js';
import { trigonometry } from './math/trigonometry.js';
import { matrices } from './matrix.js';
import { statistics } from './statistics/family.js';
import { textConversions } from './text/conversions.js';
import { regex } from './text/regex.js';
import { xmlFunctions } from './xml/family.js';

/** The families of `LAZY_FAMILIES`, imported outright. */
const RARE_FAMILIES: readonly Family[] = [
  selecting,
  shaping,
  mapping,
  grouping,
  references,
  pivotLookups,
  subtotals,
  numerals,
  regex,
  xmlFunctions,
  series,
  textConversions,
  trigonometry,
  finance,
  statistics,
  distributions,
  engineering,
  database,
  matrices,
];

export const ALL_FAMILIES: readonly Family[] = [...EAGER_FAMILIES, ...RARE_FAMILIES];

/** Makes every function available at once, for an entry where size matters less than synchronous answers. */
export function provideAllFunctions(): void {
  RARE_FAMILIES.forEach(provideFamily);
}
