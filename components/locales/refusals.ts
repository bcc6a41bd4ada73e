// The controller refuses in English, which agents and programs rely on. A pack translates the sentences that it
// recognizes where they are shown. Its tests provoke each one, so that a reworded sentence is noticed.

import type { ErrorCode } from '../../src/base/failure.js';

/** The sentences that people commonly meet. The first that matches counts. */
export const SENTENCES = {
  inColumn: /Column "((?:[^"\\]|\\.)*)":/y,
  inRow: /Row "((?:[^"\\]|\\.)*)":/y,
  notNumber: /("(?:[^"\\]|\\.)*"|\S+) isn't a number\. Write one like (\S+)\./y,
  notDate: /("(?:[^"\\]|\\.)*"|\S+) isn't a date\. Write one like (\S+)\./y,
  notBoolean: /("(?:[^"\\]|\\.)*"|\S+) isn't TRUE or FALSE\./y,
  notOption: /"((?:[^"\\]|\\.)*)" isn't one of its options\./y,
  nearest: /Nearest: (".*")\./y,
  notValid: /The value isn't valid\./y,

  chooseFrom: /Choose from its list(?::|, such as) (.*)\./y,
  enterWhole: /Enter a whole number(?= (?:between|not between|equal|other|greater|less|of at) )/y,
  enterNumber: /Enter a number(?= (?:between|not between|equal|other|greater|less|of at) )/y,
  enterDate: /Enter a date(?= (?:between|not between|equal|other|greater|less|of at) )/y,
  enterTime: /Enter a time(?= (?:between|not between|equal|other|greater|less|of at) )/y,
  enterLength: /Enter text with a length(?= (?:between|not between|equal|other|greater|less|of at) )/y,
  between: /(?<=Enter [a-z ]+ )between (.+) and (.+)\./y,
  notBetween: /(?<=Enter [a-z ]+ )not between (.+) and (.+)\./y,
  equal: /(?<=Enter [a-z ]+ )equal to (.+)\./y,
  notEqual: /(?<=Enter [a-z ]+ )other than (.+)\./y,
  greater: /(?<=Enter [a-z ]+ )greater than (.+)\./y,
  atLeast: /(?<=Enter [a-z ]+ )of at least (.+)\./y,
  less: /(?<=Enter [a-z ]+ )less than (.+)\./y,
  atMost: /(?<=Enter [a-z ]+ )of at most (.+)\./y,
  mustHold: /The value must make (.+) true, as written for (\S+)\./y,

  readOnlyGrid: /The grid is read-only\. It can still be read, sorted and filtered\./y,
  readOnlyColumn: /Column "((?:[^"\\]|\\.)*)" can't be edited\./y,
  readOnlyCell: /Column "((?:[^"\\]|\\.)*)" can't be edited in row "((?:[^"\\]|\\.)*)"\./y,
  computedColumn:
    /Column "((?:[^"\\]|\\.)*)" is computed by its formula\. Change the cells that it uses, or the column's formula\./y,
  lockedCell: /Sheet "((?:[^"\\]|\\.)*)" is protected, and (\S+) is locked\./y,
  protectedSheet: /Sheet "((?:[^"\\]|\\.)*)" is protected, and [^.]+\./y,
  liftProtection: /Lift the protection in the menu of the sheet's tab\./y,

  tooManyCells: /(?<amount>[\d,]+) is past the limit of (?<max>[\d,]+) cells in [^.]+\./y,
  tooManyCharacters: /(?<amount>[\d,]+) is past the limit of (?<max>[\d,]+) characters in [^.]+\./y,
  pastLimit: /(?<amount>[\d,]+) is past the limit of (?<max>[\d,]+) ([^.]+)\./y,

  nameTaken: /There is already a (?:sheet|table|table or a range) called "((?:[^"\\]|\\.)*)"\. Use another name\./y,
  changedSince: /What that turn changed has been changed again since\. Take back the later change first\./y,

  formulaEnds: /The formula ends at position (\d+), where .+? should be\./y,
  formulaHas: /The formula has "((?:[^"\\]|\\.)*)" at position (\d+), where .+? should be\./y,
  unknownName: /The formula has the unknown \w+ "((?:[^"\\]|\\.)*)" at position (\d+)\./y,
  wrongArguments: /(\S+) at position (\d+) can't take these \d+ arguments\. Write (.+)\./y,
  closeText: /Close the text with a double quote\./y,
  quoteText: /Text goes in (?:straight )?double quotes\./y,
  useCommas: /Separate arguments with commas\./y,

  serverRefused: /The server refused it\./y,
  serverAnswered: /The server answered (\d+)\./y,
  serverSilent: /The server didn't answer in time\./y,
  // What `fetch` says in Chromium, Firefox and Safari.
  serverUnreachable: /(?:Failed to fetch|NetworkError when attempting to fetch resource\.|Load failed)$/y,
};

type SentenceName = keyof typeof SENTENCES;

/** A language's refusals. */
export interface RefusalWords {
  readonly language: string;
  /** `$1` stands for the first group of the sentence's pattern. */
  readonly sentences: Readonly<Record<SentenceName, string>>;
  /** Goes before a message whose cause isn't recognized. */
  readonly codes: Readonly<Record<ErrorCode, string>>;
}

/** A stretch of a message, with its translation if it has one. */
interface Part {
  readonly original: string;
  readonly translation?: string;
}

const UP_TO_NEXT_SENTENCE = /\s+|.+?(?:[.?!:](?=\s)|$)/sy;

function matchAt(pattern: RegExp, message: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(message);
}

function partAt(message: string, at: number, { language, sentences }: RefusalWords): Part {
  for (const [name, pattern] of Object.entries(SENTENCES)) {
    const match = matchAt(pattern, message, at);
    if (!match) continue;
    // Named groups are numbers in English notation, whose commas most languages would read as decimal marks.
    const figures = Object.values(match.groups ?? {});
    const fill = (_: string, group: string): string => {
      const text = match[Number(group)];
      return figures.includes(text) ? Number(text.replaceAll(',', '')).toLocaleString(language) : text;
    };
    return { original: match[0], translation: sentences[name as SentenceName].replace(/\$(\d)/g, fill) };
  }
  return { original: matchAt(UP_TO_NEXT_SENTENCE, message, at)?.[0] ?? message.slice(at) };
}

/** Translates the sentences that are recognized. Others, such as a validator's or a server's own, stay as they are. */
export function translate(message: string, words: RefusalWords): string {
  let translated = '';
  for (let at = 0; at < message.length;) {
    const { original, translation = original } = partAt(message, at, words);
    translated += translation;
    at += original.length;
  }
  return translated;
}

/** A refusal for a person. It always starts in their language, or with the cell that a validation refused. */
export function explain({ code, message }: { code: string; message: string }, words: RefusalWords): string {
  const translated = translate(message, words);
  const isRecognized = code === 'validation_failed' || (message !== '' && partAt(message, 0, words).translation);
  // A host's tool may fail with a code of its own.
  const lead = words.codes[code in words.codes ? (code as ErrorCode) : 'internal'];
  return isRecognized ? translated : `${lead} ${translated}`;
}
