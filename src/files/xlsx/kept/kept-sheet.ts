import type { KeptSheet } from '../../../store/looks/kept.js';
import { copyPart } from '../package/parts.js';
import { asFormula, identity, type SheetSource } from '../read/context.js';
import { followKeptReferences, type Follow } from './references.js';

/** The object through which a sheet follows the references in its kept parts. */
export function keptSheetOf({ packageId, part }: SheetSource): KeptSheet {
  const found = new Set<string>();
  followKeptReferences(copyPart(part), (formula) => (found.add(formula), formula));
  const references = [...found];
  return { ...identity('kept'), package: packageId, part: part.path, references, formulas: references.map(asFormula) };
}

/** Tells where those references point now. `spell` gives a file's text for a formula that has changed. */
export function followerOf({ references, formulas = [] }: KeptSheet, spell: (formula: string) => string): Follow {
  const current = new Map(references.map((reference, at) => [reference, formulas[at]]));
  return (reference) => {
    const formula = current.get(reference) ?? asFormula(reference);
    return formula === asFormula(reference) ? reference : spell(formula);
  };
}
