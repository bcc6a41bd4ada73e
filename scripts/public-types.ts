// Fails if the built declarations name a type that no entry exports.
import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { DIST } from '../test/support/paths.js';

/** The engine's own objects, which ports and cell types only pass along. Their members are no part of the API. */
const OPAQUE = new Set(['Workbook', 'Sheet', 'Table', 'Column', 'Slots', 'RemoteRecords', 'Pen', 'Defined']);

/** A type that its own module keeps to itself only spells part of another. */
const isLocal = ({ declarations = [] }: ts.Symbol): boolean =>
  declarations.every((node) => !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export));

/** Whether users of a class can't see a member. */
function isHidden(node: ts.Node): boolean {
  const { name } = node as ts.NamedDeclaration;
  const flags = ts.isClassElement(node) ? ts.getCombinedModifierFlags(node) : 0;
  return (
    (name !== undefined && ts.isPrivateIdentifier(name)) ||
    (flags & ts.ModifierFlags.NonPublicAccessibilityModifier) !== 0
  );
}

/** Each as `Name in path`. `program` is of declaration files, of which those under `root` are the package's. */
function unexportedTypes(program: ts.Program, entries: readonly string[], root: string): string[] {
  const checker = program.getTypeChecker();
  const resolved = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const exported = new Set(
    entries.flatMap((entry) => {
      const module = checker.getSymbolAtLocation(program.getSourceFile(entry) as ts.SourceFile) as ts.Symbol;
      return checker.getExportsOfModule(module).map(resolved);
    }),
  );
  const reached = new Set(exported);
  const missing: string[] = [];
  const visit = (node: ts.Node): void => {
    if (isHidden(node)) return;
    const name = ts.isTypeReferenceNode(node) ? node.typeName : ts.isImportTypeNode(node) ? node.qualifier : undefined;
    const base = ts.isExpressionWithTypeArguments(node) ? node.expression : undefined;
    const found = (name ?? base) && checker.getSymbolAtLocation((name ?? base) as ts.Node);
    const symbol = found && resolved(found);
    const path = symbol && relative(root, symbol.declarations?.[0].getSourceFile().fileName ?? '..');
    if (
      symbol &&
      path &&
      !path.startsWith('..') &&
      !OPAQUE.has(symbol.name) &&
      !(symbol.flags & ts.SymbolFlags.TypeParameter)
    ) {
      reached.add(symbol);
      // What an interface extends is part of it, and needs no name of its own.
      if (name && !exported.has(symbol) && !isLocal(symbol)) missing.push(`${symbol.name} in ${path}`);
    }
    ts.forEachChild(node, visit);
  };
  for (const symbol of reached) symbol.declarations?.forEach(visit);
  return [...new Set(missing)];
}

const root = join(DIST, 'types');
const entries = [
  ...readdirSync(join(root, 'src/entries')).map((file) => `src/entries/${file}`),
  'components/index.d.ts',
].map((path) => join(root, path));
const program = ts.createProgram(entries, { module: ts.ModuleKind.NodeNext, types: [], noLib: true });
const missing = unexportedTypes(program, entries, root);
if (missing.length > 0) throw new Error(`Public signatures name types that no entry exports:\n${missing.join('\n')}`);
