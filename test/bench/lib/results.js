import { median } from './stats.js';
import { OVER_CAP } from './time.js';

export const OURS = 'agent-sheet';

const figure = (x) => (x >= 100 ? Math.round(x).toLocaleString('en') : x.toPrecision(x >= 10 ? 3 : 2));
const markdown = ([head, ...rows]) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/** The median of one contender's samples, or the failure that spoils them. */
function summarize(samples = []) {
  const failure = samples.find((sample) => sample.failure)?.failure;
  if (failure)
    return { failed: true, text: failure === OVER_CAP ? failure : /WRONG/.test(failure) ? 'WRONG' : 'error' };
  if (samples.length === 0) return { text: '-' };
  const { value: first, note } = samples[0];
  if (first === undefined) return { text: note };
  const value = median(samples.map((sample) => sample.value));
  return { value, text: figure(value) + (note ? ` (${note})` : '') };
}

/** Samples by measure and contender, and the table that judges them. Lower values are better. */
export class Results {
  /** `samples[measure][contender]` lists `{ value, note? }` or `{ failure }`. */
  samples = {};

  /**
   * `measures` maps names to `{ label, ratio?, under? }`: ours must be `ratio` times better than the best peer, or
   * below `under`. Targets belong to one size of input; at any other, pass `judged: false`.
   */
  constructor(title, measures, { judged = true } = {}) {
    Object.assign(this, { title, measures, judged });
  }

  add(measure, contender, sample) {
    if (sample.failure) console.error(`  ${contender}, ${measure}: ${sample.failure}`);
    ((this.samples[measure] ??= {})[contender] ??= []).push(sample);
  }

  /** Adds the sample that `take` gives, or its failure. Resolves to whether it succeeded. */
  async record(measure, contender, take) {
    try {
      this.add(measure, contender, await take());
      return true;
    } catch (error) {
      this.add(measure, contender, { failure: error.message.split('\n')[0] });
      return false;
    }
  }

  overran(measure, contender) {
    return this.samples[measure]?.[contender]?.some(({ failure }) => failure === OVER_CAP) ?? false;
  }

  /** False if one of our results was wrong, failed, or missed its target. */
  get passed() {
    return this.#measured().every((measure) => !['FAILED', 'MISSED'].includes(this.#judge(measure).verdict));
  }

  toString() {
    const contenders = [...new Set(Object.values(this.samples).flatMap(Object.keys))];
    const rows = this.#measured().map((measure) => {
      const { best, ratio, needed, verdict } = this.#judge(measure);
      const cells = contenders.map((name) => summarize(this.samples[measure][name]).text);
      return [this.measures[measure].label, ...cells, best ?? '-', ratio ? `${figure(ratio)}x` : '-', needed, verdict];
    });
    return markdown([[this.title, ...contenders, 'Best peer', 'Our ratio', 'Needed', 'Target'], ...rows]);
  }

  #measured() {
    return Object.keys(this.measures).filter((measure) => measure in this.samples);
  }

  #judge(measure) {
    const { [OURS]: ourSamples, ...peers } = this.samples[measure];
    const ours = summarize(ourSamples);
    const [best] = Object.entries(peers)
      .map(([name, samples]) => ({ name, value: summarize(samples).value }))
      .filter(({ value }) => value !== undefined)
      .sort((a, b) => a.value - b.value);
    const ratio = best && ours.value !== undefined ? best.value / ours.value : undefined;
    const target = this.judged ? this.measures[measure] : {};
    const needed = target.ratio ? `${target.ratio}x` : target.under ? `under ${target.under}` : '-';

    let verdict = '-';
    if (ours.failed) verdict = 'FAILED';
    else if (target.ratio && ratio !== undefined) verdict = ratio >= target.ratio ? 'met' : 'MISSED';
    else if (target.under && ours.value !== undefined) verdict = ours.value < target.under ? 'met' : 'MISSED';
    else if (needed !== '-') verdict = 'not measured';
    return { best: best?.name, ratio, needed, verdict };
  }
}
