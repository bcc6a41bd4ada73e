import { StillLoading } from '../../../src/base/loading.js';
import type { Screen } from '../../../src/controller/view/screen.js';
import type { SheetScope } from '../../../src/formula/scope.js';
import type { Anchor } from '../../../src/formula/syntax/area-reference.js';
import { attachmentsAt, hasAttachments } from '../../../src/rules/anchors.js';
import type { Attachment } from '../../../src/rules/attachment.js';
import { ConditionalLooks } from '../../../src/rules/conditional-looks.js';
import { sheetById } from '../../../src/store/lookup.js';
import type { Slot } from '../../../src/store/rows/slots.js';
import { sheetIndexOfColumn, type Column } from '../../../src/store/tables/table.js';
import type { Sheet, SheetObject } from '../../../src/store/workbook.js';
import type { DrawingContext } from '../canvas/drawing-context.js';
import type { Rect } from '../canvas/layout.js';
import type { CellLook } from '../grid.js';
import { RULE_ICON_SIZE, paintRuleIcon } from './rule-icons.js';
import { paintSparkline, pointsOf } from './sparklines.js';

type Adornment = NonNullable<CellLook['adorn']>;

const ROWS_REMEMBERED = 2048;
const NOTE_MARK_SIZE = 6;
/** A file's bars are in full colours, on which text couldn't be read. */
const BAR_STRENGTH = '65%';

/** The triangle in the corner of a cell that has a note. */
function paintNoteMark(draw: DrawingContext, { x, y, width }: Rect): void {
  const size = NOTE_MARK_SIZE;
  draw.stamp('note', { x: x + width - size - 1, y, width: size, height: size }, ({ context, theme }) => {
    context.fillStyle = theme.colors.removed;
    context.fill(new Path2D(`M0 0H${size}L${theme.isRtl ? 0 : size} ${size}z`));
  });
}

const paintProposal: Adornment = (draw, rect) => draw.outline(draw.theme.colors.added, rect, { isDashed: true });

/** How conditional formats, sparklines, links and notes look, on one version of a sheet. Only painted cells are worked out. */
export class AttachmentLooks {
  readonly #conditional: ConditionalLooks;
  readonly #known = new Map<number, Map<Slot, CellLook | undefined>>();
  /** The sheet without the draft, while a draft changes its objects. */
  readonly #committed?: { readonly sheet: Sheet; readonly proposed: ReadonlySet<SheetObject['id']> };

  constructor(
    screen: Screen,
    readonly scope: SheetScope,
    private readonly onLoading: (stillLoading: StillLoading) => void,
  ) {
    this.#conditional = new ConditionalLooks(scope);
    const sheet = sheetById(screen.committed, scope.sheet.id);
    const ids = screen.changes?.patches.flatMap((patch) => (patch.kind === 'object' ? patch.id : [])) ?? [];
    if (sheet && ids.length > 0) this.#committed = { sheet, proposed: new Set(ids) };
  }

  forColumn(shown: Column): ((slot: Slot) => CellLook | undefined) | undefined {
    const { sheet } = this.scope;
    if (sheet.objects.length === 0 && !this.#committed) return undefined;
    const column = sheetIndexOfColumn(sheet, shown);
    if (column < 0 || ![sheet, this.#committed?.sheet].some((one) => one && hasAttachments(one, column)))
      return undefined;
    const known = this.#known.get(column) ?? new Map<Slot, CellLook | undefined>();
    this.#known.set(column, known);
    return (slot) => {
      if (known.has(slot)) return known.get(slot);
      if (known.size > ROWS_REMEMBERED) known.clear();
      const row = sheet.order.rowOf(slot);
      try {
        known.set(slot, row < 0 ? undefined : this.#lookAt({ row, column }));
      } catch (thrown) {
        if (!(thrown instanceof StillLoading)) throw thrown;
        this.onLoading(thrown);
      }
      return known.get(slot);
    };
  }

  /** Whether the draft gives the cell something, or takes something from it. */
  isProposed(cell: Anchor): boolean {
    if (!this.#committed) return false;
    const { sheet, proposed } = this.#committed;
    const [before, after] = [sheet, this.scope.sheet].map((one) =>
      attachmentsAt(one, cell).flatMap(({ id, ranges: _, ...rest }) => (proposed.has(id) ? [id, rest] : [])),
    );
    return JSON.stringify(before) !== JSON.stringify(after);
  }

  #lookAt(cell: Anchor): CellLook | undefined {
    const attachments = attachmentsAt(this.scope.sheet, cell);
    const { icon, bar, ...style } = this.#conditional.at(cell) ?? {};
    const adornments = attachments.flatMap((attachment) => this.#adornmentOf(attachment) ?? []);
    if (icon) adornments.push((draw, rect) => paintRuleIcon(draw, rect, icon, style.hidesValue === true));
    if (this.isProposed(cell)) adornments.push(paintProposal);
    const look: CellLook = {
      ...style,
      ...(bar && { bar: { ...bar, color: `color-mix(in srgb, ${bar.color} ${BAR_STRENGTH}, transparent)` } }),
      ...(icon && { startRoom: RULE_ICON_SIZE }),
      ...(adornments.length > 0 && { adorn: (draw, rect) => adornments.forEach((adorn) => adorn(draw, rect)) }),
    };
    return Object.keys(look).length > 0 ? look : undefined;
  }

  #adornmentOf(attachment: Attachment): Adornment | undefined {
    if (attachment.kind === 'note') return paintNoteMark;
    if (attachment.kind !== 'sparkline') return undefined;
    const points = pointsOf(attachment, this.scope);
    return (draw, rect) => paintSparkline(draw, rect, attachment, points);
  }
}
