import { applyUpdate, encodeStateAsUpdate, type Doc } from 'yjs';
import type { DocumentUpdate } from './storage';

/** A document with more stored updates than this is stored anew as one. */
const mostUpdates = 500;

/** Gathers what changes in the documents, here or elsewhere, until it is taken to be stored. */
export class UpdateLog {
  private readonly documents = new Map<string, Doc>();
  private readonly counts = new Map<string, number>();
  private waiting: DocumentUpdate[] = [];

  constructor(private readonly onUpdate: (document: string) => void) {}

  /** Documents that it has already are left as they are. */
  watch(documents: ReadonlyMap<string, Doc>, stored: readonly DocumentUpdate[] = []): void {
    for (const [document, doc] of documents) {
      if (this.documents.has(document)) continue;
      this.documents.set(document, doc);
      const own = stored.filter((each) => each.document === document);
      doc.transact(() => {
        for (const { update } of own) applyUpdate(doc, update);
      });
      this.counts.set(document, own.length);
      doc.on('update', (update: Uint8Array) => {
        this.waiting.push({ document, update });
        this.onUpdate(document);
      });
    }
  }

  take(): DocumentUpdate[] {
    let taken = this.waiting;
    this.waiting = [];
    for (const { document } of taken)
      this.counts.set(document, (this.counts.get(document) ?? 0) + 1);
    for (const [document, doc] of this.documents) {
      if ((this.counts.get(document) ?? 0) <= mostUpdates) continue;
      this.counts.set(document, 1);
      const whole = { document, update: encodeStateAsUpdate(doc), isWhole: true };
      taken = taken.filter((each) => each.document !== document).concat(whole);
    }
    return taken;
  }
}
