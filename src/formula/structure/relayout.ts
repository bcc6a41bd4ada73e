import { findSheet } from '../../store/lookup.js';
import type { Layout, SheetLayout } from '../../store/patches/layout.js';
import type { Patch } from '../../store/patches/patch.js';
import { sheetsNamed } from '../evaluate/schema.js';
import type { Anchor } from '../syntax/area-reference.js';
import { STILL, cellMoveBetween, type Axes, type CellMove } from './cell-move.js';
import { cutMoves, type Cut } from './cut.js';

/** What has become of a sheet. */
export interface SheetChange {
  readonly old: SheetLayout;
  readonly next: SheetLayout;
  readonly move: CellMove;
}

/** What holds a formula (a cell, a table's column, a name or an object), where it stood and where it stands. */
export interface Holder {
  readonly home: SheetLayout;
  readonly newHome: SheetLayout;
  /** The cell that the formula is written for. */
  readonly from: Anchor;
  readonly to: Anchor;
  /**
   * For a formula that stands for several rows, or columns: how many. Its relative parts are then offsets that hold for
   * all of them. A name stands for `Infinity` of both.
   */
  readonly height?: number;
  readonly width?: number;
}

/** The way from one layout of a workbook to another. */
export class Relayout {
  readonly #changes = new Map<SheetLayout, SheetChange | undefined>();
  readonly #prefixes = new Map<string, SheetLayout[]>();
  readonly #patch?: Patch;
  readonly #cutMoves?: (sheetId: string) => CellMove;

  /** @param cause What led from one to the other, if that is known. */
  constructor(
    readonly from: Layout,
    readonly to: Layout,
    cause?: Patch | Cut,
  ) {
    if (cause && 'kind' in cause) this.#patch = cause;
    else this.#cutMoves = cause && cutMoves(cause);
  }

  /** None if the sheet is gone. */
  changeOf(old: SheetLayout): SheetChange | undefined {
    if (!this.#changes.has(old)) {
      const next = this.to.find(({ id }) => id === old.id);
      const move = next && (this.#cutMoves?.(old.id) ?? cellMoveBetween(old, next, this.#patch));
      this.#changes.set(old, move && { old, next, move });
    }
    return this.#changes.get(old);
  }

  /** How the formula of a cell moves. A cut is followed once its cells stand in their new place. */
  axesOfCell({ move }: SheetChange, { row, column }: Anchor): Axes {
    if (this.#cutMoves) return STILL;
    return move.axesFor({ top: row, left: column, bottom: row + 1, right: column + 1 }) ?? STILL;
  }

  /** The sheets that a reference in a formula on `home` meant. */
  sheetsOf(prefix: string | undefined, home: SheetLayout): readonly SheetLayout[] {
    if (prefix === undefined) return [home];
    let sheets = this.#prefixes.get(prefix);
    if (!sheets) this.#prefixes.set(prefix, (sheets = sheetsNamed(this.from, prefix)));
    return sheets;
  }

  /** How a formula that stands on `home` names a sheet, in the spelling that it had if that still serves. */
  prefixFor(sheet: SheetLayout, written: string | undefined, home: SheetLayout): string | undefined {
    if (written === undefined) return sheet.id === home.id ? undefined : sheet.name;
    return findSheet(this.to, written) === sheet ? written : sheet.name;
  }

  /** The prefix for what is left of several sheets. As in Excel, an end that is moved past the other one drops out. */
  prefixOfSeveral(sheets: readonly SheetLayout[], written: string | undefined): string | undefined {
    let kept = sheets.flatMap((sheet) => this.changeOf(sheet)?.next ?? []);
    const ends = (): SheetLayout[] => [kept[0], kept[kept.length - 1]];
    if (kept.length === 0) return undefined;
    if (this.to.indexOf(kept[0]) > this.to.indexOf(kept[kept.length - 1])) {
      const movedId = this.#patch?.kind === 'moveSheet' ? this.#patch.sheetId : undefined;
      kept = kept.filter(({ id }) => id !== movedId);
    }
    const named = sheetsNamed(this.to, written ?? '');
    if (named[0] === kept[0] && named.at(-1) === kept.at(-1)) return written;
    return [...new Set(ends())].map(({ name }) => name).join(':');
  }
}

/** The holder as undoing finds it. */
export function reversed(holder: Holder): Holder {
  return { ...holder, home: holder.newHome, newHome: holder.home, from: holder.to, to: holder.from };
}
