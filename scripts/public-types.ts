// Finds the types that the package's declarations name and no entry exports.
import { relative } from 'node:path';
import ts from 'typescript';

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
export function unexportedTypes(program: ts.Program, entries: readonly string[], root: string): string[] {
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
    if (symbol && path && !path.startsWith('..') && !(symbol.flags & ts.SymbolFlags.TypeParameter)) {
      reached.add(symbol);
      // What an interface extends is part of it, and needs no name of its own.
      if (name && !exported.has(symbol)) missing.push(`${symbol.name} in ${path}`);
    }
    ts.forEachChild(node, visit);
  };
  for (const symbol of reached) symbol.declarations?.forEach(visit);
  return [...new Set(missing)];
}
