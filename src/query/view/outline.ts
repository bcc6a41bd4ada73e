import { cellAt } from '../../store/vectors/cells.js';
import { SlotList, type Slot, type Slots } from '../../store/rows/slots.js';
import { foldCase } from '../../values/compare.js';
import { isError, type Scalar } from '../../values/scalar.js';
import type { Arrangement, GroupLevel } from './arrangement.js';
import { firstIndexWhere } from '../../base/search-sorted.js';
import type { GroupEntry, ViewEntry, ViewSpec } from './view-types.js';

/** Names a group by its key and those of the groups around it, outermost first. */
export function groupPath(keys: readonly Scalar[]): string {
  return JSON.stringify(keys.map((key) => (typeof key === 'string' ? foldCase(key) : isError(key) ? [key.code] : key)));
}

const startOf = ({ ends }: GroupLevel, group: number): number => (group === 0 ? 0 : ends[group - 1]);

/** The headers that can be seen, in order, one item in each list. */
interface Headers {
  readonly lines: Uint32Array;
  readonly depths: Uint32Array;
  readonly groups: Uint32Array;
  /** The position of the group's first row. */
  readonly starts: Uint32Array;
  readonly lineCount: number;
}

/** The lines of a view before paging: the header of each group that can be seen, and the rows of the open ones. */
export class Outline {
  readonly #body: Arrangement;
  readonly #whole: Arrangement;
  readonly #allCollapsed: boolean;
  readonly #exceptions: ReadonlySet<string>;
  readonly #headers: Headers;
  readonly #entries = new Map<number, GroupEntry>();

  /** `whole` is `body` with the pinned rows, which count in their groups though they are shown elsewhere. */
  constructor(body: Arrangement, whole: Arrangement, collapsed: ViewSpec['collapsed']) {
    this.#body = body;
    this.#whole = whole;
    this.#allCollapsed = collapsed.all;
    this.#exceptions = new Set(collapsed.except);
    this.#headers = this.#layOut();
  }

  get count(): number {
    return this.#headers.lineCount;
  }

  entryAt(line: number): ViewEntry {
    const header = this.#headerAt(line);
    if (header >= 0 && this.#headers.lines[header] === line) return this.#groupEntry(header);
    return { kind: 'data', slot: this.#body.rows.slotAt(this.#positionAt(line, header)) };
  }

  /** The line of a row, or -1. */
  lineOf(slot: Slot): number {
    const position: number = this.#body.rows.rowOf(slot);
    const { lines, starts } = this.#headers;
    if (position < 0 || lines.length === 0) return position;
    const header = firstIndexWhere(starts.length, (i) => starts[i] > position) - 1;
    const line = lines[header] + 1 + position - starts[header];
    return line < this.#endOf(header) ? line : -1;
  }

  /** The data rows among the lines `from` to `to`, end left out. */
  slotsBetween(from: number, to: number): Slots {
    const { lines } = this.#headers;
    if (lines.length === 0 || from >= to) return this.#body.rows.slotsBetween(from, to);
    const { slots } = this.#body.rows;
    const found = new Uint32Array(to - from);
    let count = 0;
    for (let header = this.#headerAt(from); header < lines.length && lines[header] < to; header++) {
      const [first, end] = [Math.max(from, lines[header] + 1), Math.min(to, this.#endOf(header))];
      for (let at = this.#positionAt(first, header), left = end - first; left > 0; left--) found[count++] = slots[at++];
    }
    return found.subarray(0, count);
  }

  #headerAt(line: number): number {
    const { lines } = this.#headers;
    return firstIndexWhere(lines.length, (i) => lines[i] > line) - 1;
  }

  #endOf(header: number): number {
    return this.#headers.lines[header + 1] ?? this.count;
  }

  #positionAt(line: number, header: number): number {
    return header < 0 ? line : this.#headers.starts[header] + line - this.#headers.lines[header] - 1;
  }

  #pathOf(depth: number, group: number): string {
    const { levels } = this.#body;
    const start = startOf(levels[depth], group);
    const around = ({ keys, ends }: GroupLevel): Scalar =>
      cellAt(
        keys,
        firstIndexWhere(ends.length, (i) => ends[i] > start),
      );
    return groupPath(levels.slice(0, depth + 1).map(around));
  }

  #isCollapsed(depth: number, group: number): boolean {
    return this.#allCollapsed !== (this.#exceptions.size > 0 && this.#exceptions.has(this.#pathOf(depth, group)));
  }

  #layOut(): Headers {
    const { levels, rows } = this.#body;
    const [lines, depths, groups, starts] = [new SlotList(), new SlotList(), new SlotList(), new SlotList()];
    const nextGroups = levels.map(() => 0);
    let line = 0;
    const visit = (depth: number, from: number, to: number): void => {
      if (depth === levels.length) return void (line += to - from);
      const { ends } = levels[depth];
      for (let start = from; start < to; start = ends[nextGroups[depth]]) {
        while (ends[nextGroups[depth]] <= start) nextGroups[depth]++;
        const group = nextGroups[depth];
        lines.push(line++);
        depths.push(depth);
        groups.push(group);
        starts.push(start);
        if (!this.#isCollapsed(depth, group)) visit(depth + 1, start, ends[group]);
      }
    };
    visit(0, 0, rows.count);
    return {
      lines: lines.finish(),
      depths: depths.finish(),
      groups: groups.finish(),
      starts: starts.finish(),
      lineCount: line,
    };
  }

  /** Entries are kept, so that their aggregates, which are remembered by list, are too. */
  #groupEntry(header: number): GroupEntry {
    const ENTRIES_KEPT = 4096;
    let entry = this.#entries.get(header);
    if (entry) return entry;
    const [depth, group] = [this.#headers.depths[header], this.#headers.groups[header]];
    const level = this.#whole.levels[depth];
    entry = {
      kind: 'group',
      path: this.#pathOf(depth, group),
      level: depth,
      columnId: level.columnId,
      key: cellAt(level.keys, group),
      slots: this.#whole.rows.slots.subarray(startOf(level, group), level.ends[group]),
      isCollapsed: this.#isCollapsed(depth, group),
    };
    if (this.#entries.size === ENTRIES_KEPT) this.#entries.clear();
    this.#entries.set(header, entry);
    return entry;
  }
}
