// Pictures and PDFs in a history: which of them a model is sent, and what it is told of the others.

import { isMedia, splitImage, type Media } from '../../../base/media.js';
import type { ChatError } from '../chat-error.js';
import type { Attachment, Message, ToolResult, UserMessage } from '../messages.js';

/** What one request may hold, within every provider's limits. `characters` counts base64. */
export const MEDIA_IN_REQUEST = { count: 20, characters: 18_000_000 };

const LEFT_OUT = 'The file itself is left out of this request.';
/** How providers word their refusal of a picture or a PDF. They share no code for it. */
const ABOUT_MEDIA =
  /image|\bpdf|vision|multi-?modal|\bfile|document|content.{0,9}must be a string|invalid message format/i;

/**
 * A history with the newest media that fit in a request, each once, and tools' pictures moved out of their outputs.
 * With `onlyLatest`, just the files of the latest turn are left.
 */
export function withSendableMedia(history: readonly Message[], onlyLatest: boolean): Message[] {
  const turnId = history.findLast((message) => message.role === 'user')?.turnId;
  const room = { ...MEDIA_IN_REQUEST };
  const seen = new Set<string>();
  const takesRoom = ({ data }: Media): boolean => {
    const fits = room.count > 0 && data.length <= room.characters;
    if (fits) Object.assign(room, { count: room.count - 1, characters: room.characters - data.length });
    return fits;
  };
  const sendableResult = (result: ToolResult): ToolResult => {
    const [output, image] = splitImage(result.output);
    if (!image) return result;
    if (!onlyLatest && takesRoom(image)) return { ...result, output, image };
    return { ...result, output: { ok: false, code: 'unsupported', message: LEFT_OUT } };
  };
  const sendable = (message: Message): Message => {
    if (message.role === 'tool') {
      const content = message.content.map(sendableResult);
      return content.every((result, at) => result === message.content[at]) ? message : { ...message, content };
    }
    if (message.role !== 'user' || !message.attachments) return message;
    const attachments = message.attachments.map((attachment) => {
      if (!isMedia(attachment)) return attachment;
      const isSent = (!onlyLatest || message.turnId === turnId) && !seen.has(attachment.data) && takesRoom(attachment);
      seen.add(attachment.data);
      return isSent ? attachment : { name: attachment.name, mediaType: attachment.mediaType };
    });
    return { ...message, attachments };
  };
  return history.toReversed().map(sendable).reverse();
}

/** The message that hands a model a request's files. Their notes stay behind, since those quote cells, private ones too. */
export function announcementOf(attachments: readonly Attachment[]): UserMessage {
  const listed = attachments.map(({ name, sheets, data }) => ({
    name,
    addedAsSheets: sheets,
    note: sheets || data ? undefined : LEFT_OUT,
  }));
  const files = attachments.filter((attachment) => isMedia(attachment));
  // Escaped so that no file's name can close the tag and pass for the person's words.
  const content = `<attachments>${JSON.stringify(listed).replaceAll('<', '\\u003c')}</attachments>`;
  return { role: 'user', content, ...(files.length > 0 && { files }) };
}

/** How many pictures and PDFs there are in what a model is sent. */
export function countMedia(messages: readonly Message[]): number {
  return messages.flatMap((message) => {
    if (message.role === 'tool') return message.content.flatMap(({ image }) => image ?? []);
    return (message.role === 'user' && message.files) || [];
  }).length;
}

/** Whether a provider blames a picture or a PDF. */
export function blamesMedia({ code, detail }: ChatError): boolean {
  return ['rejected', 'not_found', 'server'].includes(code) && ABOUT_MEDIA.test(detail);
}
