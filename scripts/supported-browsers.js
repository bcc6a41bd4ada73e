// An ESLint rule that holds the code to the oldest supported browsers. Types tell whose member is used, and MDN's
// data since when each browser has it.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { api, javascript } = require('@mdn/browser-compat-data');

const isNewer = (version, oldest) => version.replace('≤', '').localeCompare(oldest, 'en', { numeric: true }) > 0;

function lacks(support, oldest) {
  return ![support ?? []].flat().some(({ version_added: added, version_removed, flags, prefix, alternative_name }) => {
    if (!added || flags || prefix || alternative_name) return false;
    // A partial implementation is listed as removed in the version that completed it.
    return !isNewer(added, oldest) && (!version_removed || isNewer(version_removed, oldest));
  });
}

const isBuiltIn = (declaration) => /[\\/]typescript[\\/]lib[\\/]lib\./.test(declaration.getSourceFile().fileName);
const entryOf = (name) => javascript.builtins[name] ?? javascript.builtins.Intl[name] ?? api[name];

/** MDN files a member under the interface that has it, while TypeScript may declare it on a mixin or a constructor. */
function findMember(owners, member, isStatic) {
  for (const owner of owners) {
    const name = owner?.replace(/Constructor$|^Readonly/, '');
    const entry = entryOf(name);
    const feature = (isStatic && entry?.[`${member}_static`]) || entry?.[member];
    if (feature?.__compat) return { name: `${name}.${member}`, feature };
  }
}

export default {
  meta: { type: 'problem', schema: [{ type: 'object', additionalProperties: { type: 'string' } }] },
  create(context) {
    const { getSymbolAtLocation, getTypeAtLocation } = context.sourceCode.parserServices;
    const check = (node, found) => {
      const support = found?.feature?.__compat?.support;
      const missing = support
        ? Object.entries(context.options[0]).filter(([browser, oldest]) => lacks(support[browser], oldest))
        : [];
      const browsers = missing.map((browser) => browser.join(' ')).join(', ');
      if (browsers) context.report({ node, message: `${found.name} is missing from ${browsers}.` });
    };
    const checkGlobal = (node) => {
      if (node.type !== 'Identifier' || !getSymbolAtLocation(node)?.declarations?.some(isBuiltIn)) return;
      check(node, { name: node.name, feature: entryOf(node.name) ?? api.Window[node.name] });
    };
    return {
      'CallExpression, NewExpression': ({ callee }) => checkGlobal(callee),
      'MemberExpression[computed=false]'({ object, property, parent }) {
        // An optional call is a test for the feature.
        if (parent.type === 'CallExpression' && parent.optional) return;
        const declaration = getSymbolAtLocation(property)?.declarations?.find(isBuiltIn);
        if (!declaration) return;
        const isStatic = /^[A-Z]/.test(object.name ?? '');
        const owners = [
          declaration.parent.name?.text,
          getTypeAtLocation(object).getNonNullableType().symbol?.name,
          object.name,
        ];
        check(property, findMember(owners, property.name, isStatic));
      },
    };
  },
};
