/** Names of tools and of their fields, how to set those, and what an agent should ask for. */
const FOR_PROGRAMS = /\b[a-z]+(?:_[a-z]+|[A-Z][a-z]+)+\b|(?::| to )\s?(?:true|false)\b|Ask the person/;

/** A refusal gives its cause, and then advice. A person is spared the advice that only a program could follow. */
export function forPerson(message: string): string {
  const [cause = '', ...advice] = message.match(/(?:"(?:[^"\\]|\\.)*"|.)+?(?:[.?!](?=\s|$)|$)/gs) ?? [];
  return cause + advice.filter((sentence) => !FOR_PROGRAMS.test(sentence.replace(/"[^"]*"/g, ''))).join('');
}

/** A refusal as a person is shown it, in the words of an element's table of strings. */
export function wordRefusal<Refusal extends { message: string }>(
  error: Refusal,
  words: { refusal(error: Refusal): string },
): string {
  return words.refusal({ ...error, message: forPerson(error.message) });
}
