import type { Rule } from './rule.js';
import { changeRules } from './rules/changes.js';
import { bareTotalRule, questionRules } from './rules/questions.js';
import { viewRules } from './rules/views.js';
import { visualRules } from './rules/visuals.js';

/** Everything that the demo understands. The first rule that can carry out a request gets it. */
export const rules: readonly Rule[] = [...visualRules, ...questionRules, ...viewRules, ...changeRules, bareTotalRule];
