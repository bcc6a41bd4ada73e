import type { GridStrings } from '../strings.js';
import type { Autosave, Trouble } from './autosave.js';
import type { Notice } from './notices.js';

/** Tells the person what is wrong with saving, and what they can do. It stays until that is resolved. */
export function savingNotice(
  trouble: Trouble,
  autosave: Autosave,
  strings: GridStrings,
  downloadCopy: () => unknown,
): Notice {
  if ('error' in trouble) {
    const { name, message } = trouble.error instanceof Error ? trouble.error : new Error(String(trouble.error));
    const cause = name === 'QuotaExceededError' ? strings.storageFull : message;
    const [text, retry] =
      trouble.kind === 'unsaved'
        ? [strings.notSaved(cause), { label: strings.saveAgain, run: () => autosave.save() }]
        : [strings.notRestored(cause), { label: strings.saveOverIt, run: () => autosave.keepThisVersion() }];
    return { tone: 'error', text, actions: [retry, { label: strings.downloadCopy, run: downloadCopy }] };
  }
  const useOther = { label: strings.useOtherVersion, run: () => autosave.useVersion(trouble.copy) };
  const [text, keep] =
    trouble.kind === 'conflict'
      ? [strings.savedByOtherTab, { label: strings.keepThisVersion, run: () => autosave.keepThisVersion() }]
      : [strings.otherVersionKept, { label: strings.discardOtherVersion, run: () => autosave.discard(trouble.copy) }];
  return { tone: 'warning', text, actions: [keep, useOther] };
}
