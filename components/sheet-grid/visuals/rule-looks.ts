import type { StillLoading } from '../../../src/base/loading.js';
import { notationOf, styleAt } from '../../../src/store/cell-style.js';
import type { Column, Table } from '../../../src/store/tables/table.js';
import type { Workbook } from '../../../src/store/workbook.js';
import { displayText } from '../../../src/values/text.js';
import type { CellDecorator, Grid } from '../grid.js';
import { AttachmentLooks } from './attachment-looks.js';
import { Highlighter } from './highlighter.js';
import { Tints } from './tint.js';

/** Lays highlights over conditional formats, and both over a cell's own style. */
export class RuleLooks {
  readonly #highlighter = new Highlighter();
  readonly #tints = new Tints();
  #latest?: { readonly looks: AttachmentLooks; readonly committed: Workbook };

  /** `onLoading` hears that a rule can't be worked out until its functions have loaded. */
  constructor(
    private readonly grid: Pick<Grid, 'screen'>,
    private readonly onLoading: (stillLoading: StillLoading) => void,
  ) {}

  decoratorFor(column: Column, table: Table | undefined): CellDecorator | undefined {
    const attached = this.#attachmentLooks().forColumn(column);
    const highlighted = table && this.#highlighter.decoratorFor(this.grid.screen, column, table);
    if (!attached && !highlighted) return undefined;
    return (slot, value) => {
      const [under, over] = [attached?.(slot), highlighted?.(slot, value)];
      const look = under && over ? { ...under, ...over } : (under ?? over);
      if (!look?.background && !look?.border && !look?.numberFormat) return look;
      const own = styleAt(column, slot, this.grid.screen.sheet.rowFormats.get(slot));
      return {
        ...look,
        ...(look.numberFormat && {
          text: displayText(
            value,
            notationOf({ type: column.type, format: look.numberFormat }, this.grid.screen.workbook),
          ),
        }),
        ...(look.background && { pattern: undefined }),
        ...(look.border && { border: { ...own.border, ...look.border } }),
        // Text that has a colour of its own was chosen to be read on the fill as it is.
        ...(look.background && !look.color && !own.color && { background: this.#tints.of(look.background) }),
      };
    };
  }

  #attachmentLooks(): AttachmentLooks {
    const { workbook, committed, sheet } = this.grid.screen;
    const { scope } = this.#latest?.looks ?? {};
    if (this.#latest?.committed !== committed || scope?.workbook !== workbook || scope.sheet !== sheet)
      this.#latest = { looks: new AttachmentLooks(this.grid.screen, { workbook, sheet }, this.onLoading), committed };
    return this.#latest.looks;
  }
}
