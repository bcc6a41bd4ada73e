import { ERRORS } from '../../../values/scalar.js';
import { define, strictNumber, text, type FormulaFunction } from '../define.js';
import { UNITS, type Unit } from './units.js';

/** Powers of ten. Excel writes deca as `e` too. */
const DECIMAL_PREFIXES = {
  Y: 24,
  Z: 21,
  E: 18,
  P: 15,
  T: 12,
  G: 9,
  M: 6,
  k: 3,
  h: 2,
  da: 1,
  e: 1,
  d: -1,
  c: -2,
  m: -3,
  u: -6,
  n: -9,
  p: -12,
  f: -15,
  a: -18,
  z: -21,
  y: -24,
};
const BINARY_PREFIXES = ['ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei', 'Zi', 'Yi'];

function withPrefixes(name: string, unit: Unit): [string, Unit][] {
  const { prefixPower, quantity, size, zero = 0 } = unit;
  if (!prefixPower) return [];
  const factors = Object.entries(DECIMAL_PREFIXES).map(
    ([prefix, tens]) => [prefix, Number(`1e${tens * prefixPower}`)] as const,
  );
  if (quantity === 'information')
    factors.push(...BINARY_PREFIXES.map((prefix, i) => [prefix, 1024 ** (i + 1)] as const));
  return factors.map(([prefix, factor]) => [prefix + name, { quantity, size: size * factor, zero: zero / factor }]);
}

// A unit's own name comes last, and so wins over the same letters read as a prefix and a unit.
const ALL_UNITS = new Map([...[...UNITS].flatMap(([name, unit]) => withPrefixes(name, unit)), ...UNITS]);

export const convert: FormulaFunction = define(
  'CONVERT',
  'Converts a measurement to another unit, such as "mi" to "km".',
  [strictNumber('number'), text('from_unit'), text('to_unit')],
  (amount, fromName, toName) => {
    const [from, to] = [ALL_UNITS.get(fromName), ALL_UNITS.get(toName)];
    if (!from || from.quantity !== to?.quantity) return ERRORS.na;
    if (from.size === to.size && from.zero === to.zero) return amount;
    return ((amount - (from.zero ?? 0)) * from.size) / to.size + (to.zero ?? 0);
  },
);
