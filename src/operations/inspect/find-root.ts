/** An input, and by how much its result misses the goal. The gap is NaN where the result is no number. */
export interface Trial {
  readonly x: number;
  readonly gap: number;
}

const SECANT_STEPS = 12;
const BRACKET_STEPS = 120;
/** How far from the start a change of sign is looked for, in multiples of the start's size. */
const REACHES = [0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 1, 1.5, 2, 4, 8, 16, 64, 256, 1e3, 1e4, 1e6, 1e9, 1e12];
/** The same from zero, for a start that is of the wrong size or on the wrong side of a division by zero. */
const MAGNITUDES = Array.from({ length: 19 }, (_, i) => 10 ** (i - 9));

const secantOf = (a: Trial, b: Trial): number => b.x - (b.gap * (b.x - a.x)) / (b.gap - a.gap);
const straddle = (a: Trial, b: Trial): boolean => Math.sign(a.gap) * Math.sign(b.gap) < 0;

/**
 * Looks for the input near `start` at which a gap closes, and gives the best trial. Secants solve a smooth model in a few
 * steps. Where they don't, as with thresholds and rounding, it looks further and further out for a change of sign.
 */
export function findRoot(gapAt: (x: number) => number, start: number, tolerance: number): Trial {
  let best: Trial = { x: start, gap: NaN };
  const attempt = (x: number): Trial => {
    const trial = { x, gap: gapAt(x) };
    if (Math.abs(trial.gap) < Math.abs(best.gap) || (Number.isNaN(best.gap) && !Number.isNaN(trial.gap))) best = trial;
    return trial;
  };
  const isSolved = (): boolean => Math.abs(best.gap) <= tolerance;
  // Every other step halves the bracket, so that it closes whatever the model's shape.
  const narrow = (a: Trial, b: Trial): void => {
    for (let step = 0; step < BRACKET_STEPS && !isSolved(); step++) {
      const x = step % 2 === 0 ? secantOf(a, b) : a.x + (b.x - a.x) / 2;
      if (x === a.x || x === b.x) {
        if (step % 2 === 1) return;
        continue;
      }
      const trial = attempt(x);
      if (Number.isNaN(trial.gap)) return;
      if (straddle(a, trial)) b = trial;
      else a = trial;
    }
  };

  const origin = attempt(start);
  const size = Math.abs(start) || 1;
  let [older, newer] = [origin, isSolved() ? origin : attempt(start + size / 100)];
  for (let step = 0; step < SECANT_STEPS && !isSolved(); step++) {
    const x = secantOf(older, newer);
    if (straddle(older, newer) || !Number.isFinite(x)) break;
    [older, newer] = [newer, attempt(x)];
  }
  if (straddle(older, newer)) narrow(older, newer);

  const sweep = (centre: Trial, distances: readonly number[]): void => {
    const outermost = [centre, centre];
    for (const distance of distances) {
      for (const [side, sign] of [1, -1].entries()) {
        if (isSolved()) return;
        const trial = attempt(centre.x + sign * distance);
        if (straddle(outermost[side], trial)) narrow(outermost[side], trial);
        if (!Number.isNaN(trial.gap)) outermost[side] = trial;
      }
    }
  };
  sweep(
    origin,
    REACHES.map((reach) => reach * size),
  );
  sweep({ x: 0, gap: NaN }, MAGNITUDES);
  return best;
}
