/** Names of tools and of their fields, and how to set those. */
const FOR_PROGRAMS = /\b[a-z]+(?:_[a-z]+|[A-Z][a-z]+)+\b|(?::| to )\s?(?:true|false)\b/;

/** A refusal gives its cause, and then advice. A person is spared the advice that only a program could follow. */
export function forPerson(message: string): string {
  const [cause = '', ...advice] = message.match(/(?:"(?:[^"\\]|\\.)*"|.)+?(?:[.?!](?=\s|$)|$)/gs) ?? [];
  return cause + advice.filter((sentence) => !FOR_PROGRAMS.test(sentence.replace(/"[^"]*"/g, ''))).join('');
}
