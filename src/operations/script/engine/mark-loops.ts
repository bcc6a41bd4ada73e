import jsTokens from 'js-tokens';

/** The global that holds the line of the loop that last went round. */
export const LOOP_LINE = '__loopLine';

/**
 * QuickJS blames an interrupted loop on the statement before it. So the condition of each `while` and `for` is made to
 * note its line. The script's lines stay as they are.
 */
export function markLoops(code: string): string {
  /** For each open bracket: whether it is that of a `for` whose condition is still to come. */
  const brackets: boolean[] = [];
  let [marked, previous, beforeThat, isAtCondition, line] = ['', '', '', false, 1];
  for (const { type, value } of jsTokens(code)) {
    line += value.split('\n').length - 1;
    if (/WhiteSpace|LineTerminator|Comment/.test(type)) {
      marked += value;
      continue;
    }
    if (isAtCondition && value !== ')') marked += `${LOOP_LINE} = ${line}${value === ';' ? '' : ','}`;
    marked += value;
    const keyword = value === '(' && !beforeThat.endsWith('.') ? previous : '';
    const endsStart = value === ';' && brackets.at(-1) === true;
    isAtCondition = keyword === 'while' || endsStart;
    if (endsStart) brackets[brackets.length - 1] = false;
    else if (type === 'Punctuator' && '([{'.includes(value)) brackets.push(keyword === 'for');
    else if (type === 'Punctuator' && ')]}'.includes(value)) brackets.pop();
    [beforeThat, previous] = [previous, value];
  }
  return marked;
}
