import { randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export function hasCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.code === code;
}

/** A folder that only its owner can read, with a JSON file for each record, so that processes never overwrite each other's. */
export class Records<Value> {
  constructor(
    private readonly folder: string,
    private readonly parse: (text: string) => Value | undefined,
  ) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
  }

  /** Undefined if the record is missing, damaged or in a newer format. */
  get(name: string): Value | undefined {
    try {
      return this.parse(readFileSync(this.#path(name), 'utf8'));
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return undefined;
      throw error;
    }
  }

  all(): Value[] {
    const names = readdirSync(this.folder).flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);
    return names.flatMap((name) => this.get(name) ?? []);
  }

  set(name: string, value: Value): void {
    const draft = join(this.folder, `${randomUUID()}.tmp`);
    writeFileSync(draft, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600 });
    renameSync(draft, this.#path(name));
  }

  delete(name: string): void {
    rmSync(this.#path(name), { force: true });
  }

  watch(listener: () => void): void {
    watch(this.folder, { persistent: false }, listener);
  }

  #path(name: string): string {
    return join(this.folder, `${name}.json`);
  }
}
