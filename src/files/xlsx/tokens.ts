import { tokenTypes, type Token } from '@borgar/fx';

/** The formula's text, with each call replaced by what `rewrite` makes of its name and the text between its brackets. */
export function rewriteCalls(
  tokens: readonly Token[],
  rewrite: (name: string, inside: string) => string | undefined,
): string {
  const open: { name: string; before: string }[] = [];
  let text = '';
  tokens.forEach(({ type, value }, at) => {
    const bracket = type === tokenTypes.OPERATOR ? value : '';
    const call = bracket === ')' ? open.pop() : undefined;
    if (call) {
      text = call.before + (rewrite(call.name.toUpperCase(), text) ?? `${call.name}(${text})`);
    } else if (bracket === '(') {
      open.push({ name: tokens[at - 1]?.type === tokenTypes.FUNCTION ? tokens[at - 1].value : '', before: text });
      text = '';
    } else if (type !== tokenTypes.FUNCTION) {
      text += value;
    }
  });
  return open.reduceRight((rest, { name, before }) => `${before}${name}(${rest}`, text);
}
