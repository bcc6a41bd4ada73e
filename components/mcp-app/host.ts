import type { App } from '@modelcontextprotocol/ext-apps';
import type { GridController } from '../../src/controller/types.js';
import { toOpError, unwrap } from '../../src/base/failure.js';
import { fromJSON } from '../../src/files/import.js';
import { toJSON } from '../../src/files/stored/write.js';

/** Brings back the work that the host kept from the last time that it showed this view. */
export async function restoreWork(app: App, controller: GridController): Promise<void> {
  const workbook = app.getHostContext()?.viewState?.workbook;
  if (workbook && !controller.policy.readOnly) unwrap(await fromJSON(controller, workbook));
}

/** Runs `work` when asked, one run at a time, with one more run for all that asked meanwhile. */
function coalesced(work: () => Promise<void>): () => void {
  let last = Promise.resolve();
  let isQueued = false;
  return () => {
    if (isQueued) return;
    isQueued = true;
    last = last.then(() => {
      isQueued = false;
      return work();
    });
  };
}

/** Tells the model how the grid stands, and has the host keep the work, as far as the host can do either. */
export function keepHostInformed(app: App, controller: GridController, say: (problem: string) => void): void {
  const { updateModelContext, viewState } = app.getHostCapabilities() ?? {};
  // A reader of its own, so that this doesn't count as the model's having read the cells.
  const reader = controller.as({ kind: 'agent', name: 'Model context' });
  const describe = coalesced(async () => {
    const draft = controller.draft ? 'Your changes wait for review.' : 'No changes wait for review.';
    const text = `${reader.describe()}\nRevision ${controller.revision}. ${draft}`;
    if (updateModelContext) await app.updateModelContext({ content: [{ type: 'text', text }] }).catch(console.error);
  });
  const keep = coalesced(async () => {
    try {
      if (!viewState || viewState.readOnly) throw new Error("This app doesn't keep the work in a view.");
      await app.setViewState({ workbook: toJSON(controller) });
      say('');
    } catch (thrown) {
      say(`Changes last until this view closes, so export what you need. ${toOpError(thrown).message}`);
    }
  });
  for (const type of ['transaction.committed', 'view.changed', 'draft.changed', 'draft.rejected'] as const)
    controller.on(type, describe);
  controller.on('transaction.committed', keep);
  describe();
}

/** A sandboxed frame can't download, so the host is asked to. */
export async function sendDownload(app: App, file: Blob, name: string): Promise<void> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  const url = reader.result as string;
  const resource = {
    uri: `file:///${encodeURIComponent(name)}`,
    mimeType: file.type,
    blob: url.slice(url.indexOf(',') + 1),
  };
  await app.downloadFile({ contents: [{ type: 'resource', resource }] });
}
