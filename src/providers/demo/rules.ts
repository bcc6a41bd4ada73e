import type { Rule } from './rule.js';
import { changeRules } from './rules/changes.js';
import { questionRules } from './rules/questions.js';
import { viewRules } from './rules/views.js';

/** Everything that the demo understands. The first rule that can carry out a request gets it. */
export const rules: readonly Rule[] = [...questionRules, ...viewRules, ...changeRules];
