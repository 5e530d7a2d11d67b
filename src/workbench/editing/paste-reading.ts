import { readPasted, type PasteSource } from '#core/commands/read-pasted';
import type { ClipboardContent, PastedBlock } from '#core/formats/clipboard/clipboard';
import type { Job } from '#workbench/session/jobs';
import { entityDecoder, htmlTableIn } from './html-table';

/** A shorter paste is read and stored within its event, so that a reload at once keeps it. */
export function isLong({ text, html }: ClipboardContent): boolean {
  return text.length > 250_000 || html.length > 1_000_000;
}

export function readNow(source: PasteSource): PastedBlock {
  return readPasted(source, htmlTableIn(source.html), entityDecoder());
}

export async function readLater(source: PasteSource, job: Job): Promise<PastedBlock> {
  return (await import('./long-paste')).readLongPaste(source, job);
}
