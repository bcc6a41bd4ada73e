/** Keeps the manifest to what a page can use: the elements, and their public members. */
const publicElementsOnly = {
  name: 'public-elements-only',
  packageLinkPhase({ customElementsManifest: manifest }) {
    const isElement = (declaration) => declaration.customElement;
    const isPublic = ({ name, privacy = 'public' }) => privacy === 'public' && !name.startsWith('#');
    manifest.modules = manifest.modules
      .filter(
        ({ declarations, exports }) =>
          declarations.some(isElement) || exports.some(({ kind }) => kind === 'custom-element-definition'),
      )
      .sort((a, b) => a.path.localeCompare(b.path, 'en'));
    for (const element of manifest.modules.flatMap(({ declarations }) => declarations).filter(isElement)) {
      element.members = element.members?.filter(isPublic);
    }
  },
};

export default {
  globs: ['components/**/*.ts'],
  exclude: ['components/{chart,file-page}/**', 'components/agent-chat/**/*-panel.ts'],
  litelement: true,
  packagejson: false,
  plugins: [publicElementsOnly],
};
