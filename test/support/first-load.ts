import { build, type Rolldown } from 'vite';

/** Bundles entries as a page's own build would, and gives for each the chunks that load with it, before any `import()`. */
export async function firstLoads(
  input: Record<string, string>,
  outDir?: string,
): Promise<Record<string, Rolldown.OutputChunk[]>> {
  // Keeping the exports keeps an entry's code, also where no `sideEffects` pattern covers it.
  const rolldownOptions = { input, preserveEntrySignatures: 'allow-extension' } as const;
  const { output } = (await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: outDir !== undefined, outDir, target: 'es2022', modulePreload: false, rolldownOptions },
  })) as Rolldown.RolldownOutput;
  const chunks = output.filter((file) => file.type === 'chunk');
  const loadedWith = (entry: string): Rolldown.OutputChunk[] => {
    const loaded = new Set(chunks.filter(({ isEntry, name }) => isEntry && name === entry));
    for (const { imports } of loaded)
      for (const chunk of chunks) if (imports.includes(chunk.fileName)) loaded.add(chunk);
    return [...loaded];
  };
  return Object.fromEntries(Object.keys(input).map((entry) => [entry, loadedWith(entry)]));
}
