// A server that is restored from a backup gets the documents back from its members, and these list
// blobs that it no longer has. Each browser therefore keeps its own uploads, to send them again.
import { mayWrite } from '#core/sharing/documents';
import { BlobLog } from '#core/sharing/evidence/blob-log';
import { reuploadsIn } from '#core/sharing/evidence/unreadables';
import type { Companion, CompanionContext } from '#core/sharing/link/companion';
import { LinkEnded, Notes } from './notes';

/** A note's key goes on with the hash and the time, so that listing them reads no content. */
const prefix = 'upload ';
const keptMs = 30 * 24 * 60 * 60 * 1000;

export function keepingUploads(link: CompanionContext): CompanionContext {
  const { api } = link;
  const notes = new Notes(link);
  const putBlob: typeof api.putBlob = async (dataset, hash, content) => {
    await api.putBlob(dataset, hash, content);
    // A view would be stored with all of its buffer.
    const keep = (): Promise<void> => notes.set(`${prefix}${hash} ${Date.now()}`, content.slice());
    await notes.transaction([], keep).catch((error: unknown) => {
      if (!(error instanceof LinkEnded)) throw error;
    });
  };
  return {
    ...link,
    api: {
      putBlob,
      getBlob: api.getBlob.bind(api),
      deleteBlob: api.deleteBlob.bind(api),
      blobHashes: api.blobHashes.bind(api),
    },
  };
}

/** On each connection, uploads the kept blobs that the server lacks. */
export class Reuploads implements Companion {
  private readonly notes: Notes;
  private readonly verdictLog: BlobLog;
  private connections = 0;
  private checked = -1;
  /** Members who could not read them have yet to be told. */
  private hasNews = false;

  constructor(private readonly link: CompanionContext) {
    this.notes = new Notes(link);
    this.verdictLog = new BlobLog(link.setup, 'verdicts', () => undefined);
  }

  onConnected(): void {
    this.connections++;
    this.link.wake();
  }

  async exchange(): Promise<void> {
    const { api, dataset, setup, me } = this.link;
    const { connections } = this;
    if (this.checked === connections || !mayWrite(me(), { kind: 'setup' })) return;
    const kept = await this.prune();
    const stored = new Set(kept.size > 0 ? await api.blobHashes(dataset) : []);
    for (const [hash, key] of kept) {
      if (stored.has(hash)) continue;
      const content = await this.notes.get<Uint8Array<ArrayBuffer>>(key);
      if (content) await api.putBlob(dataset, hash, content);
      this.hasNews = true;
    }
    if (this.hasNews) reuploadsIn(setup).set(me().id, Date.now());
    this.hasNews = false;
    this.checked = connections;
  }

  /** Returns the keys of the notes that stay, by their blobs' hashes. */
  private async prune(): Promise<Map<string, string>> {
    const kept = new Map<string, string>();
    for (const key of await this.notes.keysStartingWith(prefix)) {
      const [hash = '', time] = key.slice(prefix.length).split(' ');
      const isOld = Number(time) < Date.now() - keptMs;
      if (isOld || this.verdictLog.wasDropped(hash)) await this.notes.delete(key);
      else kept.set(hash, key);
    }
    return kept;
  }
}
