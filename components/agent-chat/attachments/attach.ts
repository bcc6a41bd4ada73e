// Turns the files that come with a request into sheets, and into what a model can be shown.

import { MEDIA_IN_REQUEST } from '../../../src/agent/loop/history/media.js';
import type { Attachment } from '../../../src/agent/loop/messages.js';
import { messageOf } from '../../../src/agent/loop/chat-error.js';
import { unwrap } from '../../../src/base/failure.js';
import type { Media } from '../../../src/base/media.js';
import type { GridController } from '../../../src/controller/types.js';
import { encodePicture, toMedia } from '../../media.js';
import type { ChatText } from '../text.js';

/** Where files go. */
export interface Destination {
  readonly controller: GridController;
  readonly text: ChatText;
  /** Whether the model may be able to take pictures and PDFs. */
  readonly takesMedia: boolean;
  readonly signal: AbortSignal;
}

const MEGABYTE = 1_000_000;
const MOST_MEGABYTES = { pdf: 10, picture: 50, together: Math.floor((MEDIA_IN_REQUEST.characters * 0.75) / MEGABYTE) };
/** What every provider takes. A larger picture is scaled down. */
const SENT_PICTURE = { side: 2000, bytes: 3 * MEGABYTE };
const PICTURE_START = /^(?:‰PNG|ÿØÿ|GIF8[79]a|RIFF....WEBP|....ftyp(?:avi|hei|mif))/s;

type Kind = 'pdf' | 'picture' | 'table';

/** A file's content says what it is, as names often lie. The grid's reader refuses what is no table either. */
async function kindOf(file: File): Promise<Kind> {
  const start = new TextDecoder('windows-1252').decode(await file.slice(0, 16).arrayBuffer());
  if (start.startsWith('%PDF-')) return 'pdf';
  return PICTURE_START.test(start) || file.type.startsWith('image/') ? 'picture' : 'table';
}

/** Drawing it anew turns a photo upright, and leaves behind where and when it was taken. */
async function readPicture(file: File, text: ChatText): Promise<Media> {
  const bitmap = await createImageBitmap(file).catch(() => Promise.reject(new Error(text.pictureUnreadable)));
  const scale = Math.min(1, SENT_PICTURE.side / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  Object.assign(context, { fillStyle: 'white', imageSmoothingQuality: 'high' });
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return encodePicture(context.canvas, SENT_PICTURE.bytes);
}

async function readMedia(file: File, { text, takesMedia }: Destination): Promise<Media | undefined> {
  const kind = await kindOf(file);
  if (kind === 'table') return undefined;
  if (!takesMedia) throw new Error(text.cannotSee);
  if (file.size > MOST_MEGABYTES[kind] * MEGABYTE) throw new Error(text.fileTooLarge(MOST_MEGABYTES[kind]));
  return kind === 'pdf' ? toMedia(file, 'application/pdf') : readPicture(file, text);
}

async function addSheets(file: File, controller: GridController, signal: AbortSignal): Promise<Attachment> {
  const { importFile } = await import('../../../src/files/import.js');
  const { sheets, notes } = unwrap(await importFile(controller, file, { add: true, signal }));
  return {
    name: file.name,
    sheets: sheets.map(({ name }) => name),
    ...(notes.length > 0 && { notes: notes.map(({ message }) => message) }),
  };
}

/** Takes all the files or none: tables become sheets in one undo step. Rejects with a sentence for the person. */
export async function attach(files: readonly File[], destination: Destination): Promise<Attachment[]> {
  const { controller, text, signal } = destination;
  const naming = <T>(file: File, work: Promise<T>): Promise<T> =>
    work.catch((cause: unknown) => Promise.reject(new Error(text.notAttached(file.name, messageOf(cause)), { cause })));

  const attachments = new Map<File, Attachment>();
  let characters = 0;
  for (const file of files) {
    const media = await naming(file, readMedia(file, destination));
    if (!media) continue;
    attachments.set(file, { name: file.name, ...media });
    characters += media.data.length;
    if (attachments.size > MEDIA_IN_REQUEST.count || characters > MEDIA_IN_REQUEST.characters)
      throw new Error(text.tooManyFiles(MEDIA_IN_REQUEST.count, MOST_MEGABYTES.together));
  }

  const tables = files.filter((file) => !attachments.has(file));
  const addTables = async (batch: GridController): Promise<void> => {
    for (const file of tables) attachments.set(file, await naming(file, addSheets(file, batch, signal)));
  };
  const label = `Add ${tables.map(({ name }) => name).join(', ')}`;
  if (tables.length > 0) unwrap(await controller.as({ kind: 'user' }).batch(addTables, { label, signal }));
  signal.throwIfAborted();
  return files.flatMap((file) => attachments.get(file) ?? []);
}
