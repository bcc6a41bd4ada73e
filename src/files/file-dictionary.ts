import { Dictionary } from '../store/vectors/dictionary.js';

/** A longer substring is only a view of the text that it was cut from, and keeping it would keep a whole file. */
function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}

/** For a column whose texts are cut from a file. */
export function fileDictionary(): Dictionary {
  return new Dictionary(detached);
}
