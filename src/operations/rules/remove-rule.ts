import { fail } from '../../base/failure.js';
import { isAttachment } from '../../rules/attachment.js';
import { quote } from '../../values/names.js';
import type { WriteContext } from '../define.js';

export function runRemoveRule(id: string, { sheet, edit }: WriteContext): undefined {
  if (!sheet.objects.some((object) => object.id === id && isAttachment(object)))
    fail(
      'not_found',
      `Sheet ${quote(sheet.name)} has nothing with the id ${quote(id)}. grid_list_rules gives the ids.`,
    );
  edit.apply({ kind: 'object', sheetId: sheet.id, id });
}
