/** The units that CONVERT knows, under Excel's names and with Excel's values for the measured ones. */

export interface Unit {
  quantity: string;
  /** In the quantity's base unit. */
  size: number;
  /** The power to which a prefix applies: 2 for km2. Absent if the unit takes none. */
  prefixPower?: number;
  /** What the unit reads at the freezing point of water, for scales of temperature. */
  zero?: number;
}

/** Names separated by spaces, the size, and the power of a prefix. */
type Row = [names: string, size: number, prefixPower?: number];

const INCH = 0.0254;
const FOOT = 0.3048;
const MILE = 1609.344;
const NAUTICAL_MILE = 1852;
const SURVEY_FOOT = 1200 / 3937;
const POUND = 453.59237;
const GRAVITY = 9.80665;
const POUND_FORCE = (POUND / 1000) * GRAVITY;
const HORSEPOWER = 550 * FOOT * POUND_FORCE;
const GALLON = 231 * INCH ** 3;
const UK_GALLON = 0.00454609;

/** The lengths that also come squared and cubed, as `ft2` or `ft^3`. */
const SIDES: Row[] = [
  ['m', 1, 1],
  ['ang', 1e-10, 1],
  ['in', INCH],
  ['ft', FOOT],
  ['yd', 0.9144],
  ['mi', MILE],
  ['Nmi', NAUTICAL_MILE],
  ['Pica', INCH / 72],
  ['Picapt', INCH / 72],
];
const LIGHT_YEAR = 9_460_730_472_580_800;

function raised(power: number): Row[] {
  const sides: Row[] = [...SIDES, ['ly', LIGHT_YEAR]];
  return sides.map(([name, size, prefixed]) => [`${name}${power} ${name}^${power}`, size ** power, prefixed && power]);
}

const QUANTITIES: Record<string, Row[]> = {
  mass: [
    ['g', 1, 1],
    ['u', 1.660538782e-24, 1],
    ['sg', (POUND * GRAVITY) / FOOT],
    ['lbm', POUND],
    ['ozm', POUND / 16],
    ['grain', POUND / 7000],
    ['cwt shweight', 100 * POUND],
    ['uk_cwt lcwt hweight', 112 * POUND],
    ['stone', 14 * POUND],
    ['ton', 2000 * POUND],
    ['uk_ton LTON brton', 2240 * POUND],
  ],
  distance: [
    ...SIDES,
    ['ly', LIGHT_YEAR, 1],
    ['parsec pc', 3.0856775812815532e16, 1],
    ['ell', 45 * INCH],
    ['pica', INCH / 6],
    ['survey_mi', 5280 * SURVEY_FOOT],
  ],
  area: [
    ...raised(2),
    ['ar', 100, 1],
    ['ha', 10_000],
    ['Morgen', 2500],
    ['uk_acre', 43_560 * FOOT ** 2],
    ['us_acre', 43_560 * SURVEY_FOOT ** 2],
  ],
  volume: [
    ...raised(3),
    ['l L lt', 0.001, 1],
    ['tsp', GALLON / 768],
    ['tspm', 5e-6],
    ['tbs', GALLON / 256],
    ['oz', GALLON / 128],
    ['cup', GALLON / 16],
    ['pt us_pt', GALLON / 8],
    ['qt', GALLON / 4],
    ['gal', GALLON],
    ['uk_pt', UK_GALLON / 8, 1],
    ['uk_qt', UK_GALLON / 4],
    ['uk_gal', UK_GALLON],
    ['barrel', 42 * GALLON],
    ['bushel', 2150.42 * INCH ** 3],
    ['GRT regton', 100 * FOOT ** 3],
    ['MTON', 40 * FOOT ** 3],
  ],
  time: [
    ['sec s', 1, 1],
    ['mn min', 60],
    ['hr', 3600],
    ['day d', 86_400],
    ['yr', 365.25 * 86_400],
  ],
  speed: [
    ['m/s m/sec', 1, 1],
    ['m/h m/hr', 1 / 3600, 1],
    ['mph', MILE / 3600, 1],
    ['kn', NAUTICAL_MILE / 3600],
    ['admkn', (6080 * FOOT) / 3600],
  ],
  pressure: [
    ['Pa p', 1, 1],
    ['atm at', 101_325, 1],
    ['mmHg', 133.322, 1],
    ['psi', POUND_FORCE / INCH ** 2],
    ['Torr', 101_325 / 760],
  ],
  force: [
    ['N', 1, 1],
    ['dyn dy', 1e-5, 1],
    ['pond', GRAVITY / 1000, 1],
    ['lbf', POUND_FORCE],
  ],
  energy: [
    ['J', 1, 1],
    ['e', 1e-7, 1],
    ['c', 4.184, 1],
    ['cal', 4.1868, 1],
    ['eV ev', 1.602176487e-19, 1],
    ['Wh wh', 3600, 1],
    ['HPh hh', 3600 * HORSEPOWER],
    ['flb', FOOT * POUND_FORCE],
    ['BTU btu', 1055.05585262],
  ],
  power: [
    ['W w', 1, 1],
    ['HP h', HORSEPOWER],
    ['PS', 75 * GRAVITY],
  ],
  magnetism: [
    ['T', 1, 1],
    ['ga', 1e-4, 1],
  ],
  information: [
    ['bit', 1, 1],
    ['byte', 8, 1],
  ],
};

const TEMPERATURES: [row: Row, zero: number][] = [
  [['C cel', 1], 0],
  [['K kel', 1, 1], 273.15],
  [['F fah', 5 / 9], 32],
  [['Rank', 5 / 9], 491.67],
  [['Reau', 1.25], 0],
];

function entriesOf(quantity: string, [names, size, prefixPower]: Row, zero?: number): [string, Unit][] {
  return names.split(' ').map((name) => [name, { quantity, size, prefixPower, zero }]);
}

export const UNITS: ReadonlyMap<string, Unit> = new Map([
  ...Object.entries(QUANTITIES).flatMap(([quantity, rows]) => rows.flatMap((row) => entriesOf(quantity, row))),
  ...TEMPERATURES.flatMap(([row, zero]) => entriesOf('temperature', row, zero)),
]);
