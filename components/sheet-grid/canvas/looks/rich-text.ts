import { firstIndexWhere } from '../../../../src/base/search-sorted.js';
import type { Lettering } from '../drawing-context.js';
import { UNITS_PER_PIXEL, characterStart, type TextMeasurer } from '../text-measurer.js';

/** A stretch of text in one lettering. */
export interface Run {
  readonly from: number;
  readonly to: number;
  readonly lettering: Lettering & { readonly face: TextMeasurer };
  /** How far its baseline is raised, as a superscript's is. */
  readonly rise: number;
}

/** A part of a text by its code units, end left out. */
export type Stretch = readonly [from: number, to: number];

const LINE_SPACING = 1.22;

/** A text in one or several fonts, which can be measured, cut and wrapped. */
export class RichText {
  constructor(
    readonly text: string,
    readonly runs: readonly Run[],
  ) {}

  /** The runs, cut down to a stretch. */
  within([from, to]: Stretch): Run[] {
    return this.runs
      .filter((run) => run.from < to && run.to > from)
      .map((run) => ({ ...run, from: Math.max(from, run.from), to: Math.min(to, run.to) }));
  }

  width(from: number, to: number): number {
    let sum = 0;
    for (const run of this.runs) {
      const [start, end] = [Math.max(from, run.from), Math.min(to, run.to)];
      if (start < end) sum += run.lettering.face.width(this.text.slice(start, end));
    }
    return sum;
  }

  /** The size of a line's largest font. */
  size([from, to]: Stretch): number {
    let size = 0;
    for (const run of this.runs)
      if (run.from <= Math.max(from, to - 1) && run.to >= from) size = Math.max(size, run.lettering.face.size);
    return size;
  }

  height(lines: readonly Stretch[]): number {
    return lines.reduce((sum, line) => sum + Math.round(this.size(line) * LINE_SPACING), 0);
  }

  /** How far the text from a point on fits a width, never ending inside a character. */
  endWithin([from, to]: Stretch, room: number): number {
    const most = Math.min(to - from, Math.ceil(room * UNITS_PER_PIXEL) + 1);
    const length = firstIndexWhere(most, (last) => this.width(from, from + last + 1) > room);
    return Math.max(from, characterStart(this.text, from + length));
  }

  /** At most so many lines, broken after spaces and hyphens where they can be. The last one holds all the rest. */
  wrap(room: number, maxLines: number): Stretch[] {
    const { text } = this;
    const lines: Stretch[] = [];
    let from = 0;
    while (lines.length < maxLines - 1) {
      const newline = text.indexOf('\n', from);
      const end = newline < 0 ? text.length : newline;
      let to = this.endWithin([from, end], room);
      if (to < end && text[to] !== ' ') {
        const word = text.slice(from, to).search(/[^ -]*$/);
        to = word > 0 ? from + word : Math.max(to, from + String.fromCodePoint(text.codePointAt(from) ?? 0).length);
      }
      let next = to;
      while (text[next] === ' ') next++;
      if (next >= text.length) break;
      lines.push([from, from + text.slice(from, to).trimEnd().length]);
      from = next === end ? next + 1 : next;
    }
    return [...lines, [from, from + text.slice(from).trimEnd().length]];
  }
}
