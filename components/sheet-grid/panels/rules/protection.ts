import { fail } from '../../../../src/base/failure.js';
import type { Sheet } from '../../../../src/store/workbook.js';
import type { GridStrings } from '../../strings.js';
import type { PanelContext } from '../panel-context.js';
import { bind, checklistField, note, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';
import { choicesOf, type MenuItem } from '../widgets/menu-item.js';
import { RULE_ICONS } from './icons.js';

function protectForm(strings: GridStrings, sheet: string): Form {
  const values = { allows: new Array<string>(), password: '', again: '' };
  return {
    title: strings.protectSheet,
    fields: () => [
      note(strings.protectionHint),
      textField(strings.sheetPassword, bind(values, 'password'), { type: 'password', hint: strings.sheetPasswordHint }),
      textField(strings.sheetPasswordAgain, bind(values, 'again'), { type: 'password' }),
      checklistField(strings, strings.protectionAllows, bind(values, 'allows'), choicesOf(strings.protectionActions)),
    ],
    call() {
      const { allows, password, again } = values;
      if (password !== again) fail('invalid_argument', strings.sheetPasswordsDiffer);
      return ['grid_protect_sheet', { sheet, allows, password }];
    },
  };
}

function unprotectForm(strings: GridStrings, sheet: string): Form {
  const values = { password: '' };
  return {
    title: strings.unprotectSheet,
    fields: () => textField(strings.sheetPassword, bind(values, 'password'), { type: 'password', isRequired: true }),
    call: () => ['grid_unprotect_sheet', { sheet, ...values }],
  };
}

/** Protects a sheet, or lifts its protection. */
export function protectionItem(context: PanelContext, { name: sheet, settings: { protection } }: Sheet): MenuItem {
  const { strings } = context;
  const item = { icon: RULE_ICONS.lock, tool: protection ? 'grid_unprotect_sheet' : 'grid_protect_sheet' };
  if (!protection)
    return { ...item, label: `${strings.protectSheet}…`, run: () => context.openForm(protectForm(strings, sheet)) };
  if (!protection.password)
    return { ...item, label: strings.unprotectSheet, run: () => context.run(item.tool, { sheet }) };
  return { ...item, label: `${strings.unprotectSheet}…`, run: () => context.openForm(unprotectForm(strings, sheet)) };
}
