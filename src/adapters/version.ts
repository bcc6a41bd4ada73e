import manifest from '../../package.json' with { type: 'json' };

/** The package's version, which MCP has each side declare. */
export const VERSION: string = manifest.version;
