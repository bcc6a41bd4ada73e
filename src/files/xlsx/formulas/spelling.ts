// A file spells some things otherwise than a person does: `_xlfn.XLOOKUP`, `_xlpm.x`, `Sales[[#This Row],[price]]`.

import { isFunctionName } from '../../../formula/functions/loading.js';
import type { Anchor } from '../../../formula/syntax/area-reference.js';
import { writeColumns, type ColumnReference } from '../../../formula/syntax/column-reference.js';
import { childrenOf, treeOf, type Node } from '../../../formula/syntax/parse.js';
import { tokenize, type Token } from '../../../formula/syntax/tokenize.js';
import { foldCase } from '../../../values/compare.js';
import { nameInFile } from './function-names.js';

/** Whether the workbook defines a name, which then hides a function of that name. */
export type IsDefined = (name: string) => boolean;

/** The nodes that introduce the names of LET and LAMBDA. An optional parameter, `[name]`, reads as a column. */
function declarationsIn(node: Node): Node[] {
  const name = node.kind === 'call' ? node.name.toUpperCase() : '';
  const children = childrenOf(node);
  const own = children.slice(0, -1).filter((_, at) => name === 'LAMBDA' || (name === 'LET' && at % 2 === 0));
  return [...own, ...children.flatMap(declarationsIn)];
}

/** By where they start: a formula's optional parameters, as a file spells them. */
export function optionalParameters(root: Node | undefined): Map<number, string> {
  return new Map(
    (root ? declarationsIn(root) : []).flatMap((node) =>
      node.kind === 'columns' ? [[node.at, `_xlop.${node.reference.columns[0]}`]] : [],
    ),
  );
}

/** Makes the function that gives a token of one formula the prefix that a file wants. */
export function prefixerFor(root: Node | undefined, isDefined: IsDefined): (token: Token) => string {
  const variables = (root ? declarationsIn(root) : [])
    .flatMap((node) => (node.kind === 'name' ? node.name : node.kind === 'columns' ? node.reference.columns : []))
    .map(foldCase);
  return (token) => {
    if ((token.kind !== 'name' && token.kind !== 'function') || token.text !== token.name) return token.text;
    const name = token.name.toUpperCase();
    if (variables.includes(foldCase(name))) return `_xlpm.${token.name}`;
    if (name === 'SINGLE' || name === 'ANCHORARRAY') return token.kind === 'name' ? token.name : nameInFile(name);
    if (!isFunctionName(name) || name === 'TRUE' || name === 'FALSE') return token.name;
    // A function can be passed as a value, as in BYROW(A1:C9, SUM).
    return token.kind === 'function' ? nameInFile(name) : isDefined(name) ? token.name : `_xleta.${name}`;
  };
}

/** A reference to a table's columns as a file spells it. */
export function columnsInFile(reference: ColumnReference): string {
  if (!reference.isThisRow) return writeColumns(reference);
  const names = reference.columns.map((name) => `[${name.replace(/[[\]#'@]/g, "'$&")}]`).join(':');
  return `${reference.sheet ?? ''}[${names ? `[#This Row],${names}` : '#This Row'}]`;
}

function withShortColumns(token: Token): string {
  const isShortened = token.kind === 'columns' && columnsInFile(token.reference) === token.text;
  return isShortened ? writeColumns(token.reference) : token.text;
}

const isSpillAt = (tokens: readonly Token[], at: number): boolean =>
  tokens[at]?.text === '_xlfn.ANCHORARRAY' && tokens[at + 2]?.kind === 'area' && tokens[at + 3]?.text === ')';

/**
 * A file's template, or its A1 text at `anchor`, as a person would write it. If saving wouldn't give the same prefixes
 * back, they stay and it is `isVerbatim`.
 */
export function fromFile(text: string, isDefined: IsDefined, anchor?: Anchor): { text: string; isVerbatim: boolean } {
  const tokens = tokenize(text, anchor);
  const bare = tokens.map((token) => ('name' in token && !token.sheet ? { ...token, text: token.name } : token));
  const hasVariables = tokens.some((token) => token.kind === 'function' && /^(?:LET|LAMBDA)$/i.test(token.name));
  const prefixed = prefixerFor(hasVariables ? treeOf(text, anchor) : undefined, isDefined);
  const isOptional = (at: number): boolean => tokens[at].kind === 'name' && tokens[at].text.startsWith('_xlop.');
  const isVerbatim = bare.some((token, at) => !isOptional(at) && prefixed(token) !== tokens[at].text);
  let shown = '';
  for (let at = 0; at < tokens.length; at++) {
    if (isOptional(at)) {
      shown += `[${bare[at].text}]`;
    } else if (!isSpillAt(tokens, at)) {
      shown += withShortColumns((isVerbatim ? tokens : bare)[at]);
    } else {
      shown += `${tokens[at + 2].text}#`;
      at += 3;
    }
  }
  return { text: shown, isVerbatim };
}
