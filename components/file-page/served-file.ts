import { fail } from '../../src/base/failure.js';
import type { Replaced, SaveTarget } from '../../src/files/in-place/saver.js';

/** The file that the command serves at `src`. */
export function servedFile(src: string, facts: Pick<SaveTarget, 'name' | 'format' | 'version'>): SaveTarget {
  return {
    ...facts,
    async read() {
      const { headers, body } = await fetch(src);
      return { size: Number(headers.get('content-length')), stream: () => body ?? new Blob().stream() };
    },
    async replace(body, version) {
      // Without a signal: once the file is on its way, the answer has to say what became of it.
      const response = await fetch(src, { method: 'PUT', headers: { 'if-match': version }, body }).catch(
        () => undefined,
      );
      if (!response || response.status === 403)
        fail('internal', 'Not saved, as "agent-sheet open" has stopped. Use Export to keep your work.');
      const answer = (await response.json()) as Replaced & { message: string };
      return response.ok || response.status === 412 ? answer : fail('internal', `Not saved. ${answer.message}`);
    },
  };
}
