import { lazyModule } from '../../base/loading.js';
import { isAttachment } from '../../rules/attachment.js';
import type { Sheet, Workbook } from '../../store/workbook.js';
import type * as RuleCode from './rule-code.js';

/** What enforces protection and the rules that lie on cells. Only a file or `execute` gives a workbook any. */
export const ruleCode = lazyModule('The code for rules', () => import('./rule-code.js'));

const hasRules = ({ settings, objects }: Sheet): boolean =>
  settings.protection !== undefined || objects.some(isAttachment);

/** That code, if one of these versions needs it. */
export function ruleCodeFor(...versions: Workbook[]): typeof RuleCode | undefined {
  return versions.some(({ sheets }) => sheets.some(hasRules)) ? ruleCode.get() : undefined;
}
