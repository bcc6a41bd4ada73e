export interface XY {
  readonly x: number;
  readonly y: number;
}

const STEPS_OF_CURVE = 60;

/** The polynomial that fits best, by least squares. The xs are centred and scaled first, or dates would overflow it. */
function fit(points: readonly XY[], degree: number): (x: number) => number {
  const mean = points.reduce((sum, { x }) => sum + x, 0) / points.length;
  const spread = Math.max(...points.map(({ x }) => Math.abs(x - mean))) || 1;
  const power = (x: number, exponent: number): number => ((x - mean) / spread) ** exponent;
  const size = Math.min(degree, points.length - 1) + 1;
  const rows = Array.from({ length: size }, (_, i) =>
    Array.from({ length: size + 1 }, (_, j) =>
      points.reduce((sum, { x, y }) => sum + power(x, i) * (j < size ? power(x, j) : y), 0),
    ),
  );
  for (let i = 0; i < size; i++) {
    const pivot = rows[i].map((value) => value / rows[i][i]);
    for (let k = 0; k < size; k++) rows[k] = k === i ? pivot : rows[k].map((value, j) => value - rows[k][i] * pivot[j]);
  }
  return (x) => rows.reduce((sum, row, i) => sum + row[size] * power(x, i), 0);
}

/**
 * Points along a trendline of one of Excel's kinds: at the given xs, or with `isCurve` evenly between their ends. None
 * where the values don't allow the kind, as a negative one doesn't allow `exp`.
 */
export function trendOf(points: readonly XY[], kind: string, order = 2, isCurve = false): XY[] {
  if (points.length < 2) return [];
  if (kind === 'movingAvg')
    return points.slice(order - 1).map(({ x }, i) => ({
      x,
      y: points.slice(i, i + order).reduce((sum, { y }) => sum + y, 0) / order,
    }));
  const along = kind === 'log' || kind === 'power' ? Math.log : Number;
  const [up, down] = kind === 'exp' || kind === 'power' ? [Math.log, Math.exp] : [Number, Number];
  const curve = fit(
    points.map(({ x, y }) => ({ x: along(x), y: up(y) })),
    kind === 'poly' ? order : 1,
  );
  const given = points.map(({ x }) => x);
  const [low, high] = [Math.min(...given), Math.max(...given)];
  const xs = isCurve
    ? Array.from({ length: STEPS_OF_CURVE + 1 }, (_, i) => low + ((high - low) * i) / STEPS_OF_CURVE)
    : given;
  return xs.map((x) => ({ x, y: down(curve(along(x))) })).filter(({ y }) => Number.isFinite(y));
}
