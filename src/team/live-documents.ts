import { Hocuspocus, type Document } from '@hocuspocus/server';
import type { IncomingMessage } from 'node:http';
import PQueue from 'p-queue';
import * as Y from 'yjs';
import { messageOf } from '#core/model/problem';
import { mayWriteNamed, type Member } from '#core/sharing/documents';
import { TeamRefusal } from '#core/sharing/protocol/team-api';
import type { Team } from './access';
import { checkUpdate } from './check-update';

/** How far a document has been read from the store, and what it has gained since a compaction. */
interface Progress {
  revision: number;
  updates: number;
  bytes: number;
  readonly writes: PQueue;
}

const compactAfter = { updates: 500, bytes: 16 * 2 ** 20 };

/** The documents in Hocuspocus's memory. Each holds only what the store already has. */
export class LiveDocuments {
  readonly hocuspocus = new Hocuspocus({
    onAuthenticate: ({ context, documentName, connectionConfig }) => {
      const { member } = context as { member: Member };
      connectionConfig.readOnly = !mayWriteNamed(member, documentName);
      return Promise.resolve();
    },
    onLoadDocument: ({ document }) =>
      this.catchUp(document).catch((error: unknown) => {
        // Hocuspocus would leave its timer running.
        document.destroy();
        throw error;
      }),
  });

  private readonly progress = new WeakMap<Document, Progress>();
  private readonly compactions = new Set<Promise<void>>();

  constructor(private readonly team: Team) {}

  /** Loaded here, since Hocuspocus reports a failure as a denial, which no provider retries. */
  async open(name: string, request: IncomingMessage): Promise<Document> {
    const loaded = this.hocuspocus.documents.get(name);
    if (loaded) await this.catchUp(loaded);
    const asReader = { isAuthenticated: true, readOnly: true };
    return this.hocuspocus.createDocument(name, request, '', asReader);
  }

  /** Applies what the store has gained, through this instance or another. */
  async catchUp(document: Document): Promise<void> {
    const progress = this.progressOf(document);
    const { updates, revision } = await this.team.store.updates.read(
      document.name,
      progress.revision,
    );
    document.transact(() => {
      for (const update of updates) Y.applyUpdate(document, update);
    });
    progress.revision = Math.max(progress.revision, revision);
    if (document.isLoading) this.count(document, updates.slice(1));
  }

  async catchUpAll(dataset: string): Promise<void> {
    for (const { document: name, revision } of await this.team.store.updates.latest(dataset)) {
      const document = this.hocuspocus.documents.get(name);
      if (document && revision > this.progressOf(document).revision) await this.catchUp(document);
    }
  }

  /** Stores an update, and only then applies it, which relays it. */
  write(document: Document, update: Uint8Array, writer: Member): Promise<void> {
    // One at a time, since a check holds only for the document as it was.
    return this.progressOf(document).writes.add(async () => {
      let checked = checkUpdate(document, update);
      if (checked.kind === 'early') {
        await this.catchUp(document);
        checked = checkUpdate(document, update);
      }
      if (checked.kind === 'known') return;
      if (checked.kind !== 'new') {
        const fault = checked.kind === 'early' ? 'builds on one that is missing' : 'is damaged';
        throw new TeamRefusal(
          'invalid',
          `A change to ${document.name} ${fault}, and was not kept.`,
        );
      }
      await this.team.store.updates.append(document.name, checked.update, writer.id);
      Y.applyUpdate(document, checked.update);
      this.count(document, [checked.update]);
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.compactions);
    await this.hocuspocus.hooks('onDestroy', { instance: this.hocuspocus });
  }

  private progressOf(document: Document): Progress {
    const progress = this.progress.get(document) ?? {
      revision: 0,
      updates: 0,
      bytes: 0,
      writes: new PQueue({ concurrency: 1 }),
    };
    this.progress.set(document, progress);
    return progress;
  }

  private count(document: Document, updates: readonly Uint8Array[]): void {
    const progress = this.progressOf(document);
    progress.updates += updates.length;
    for (const { length } of updates) progress.bytes += length;
    if (progress.updates < compactAfter.updates && progress.bytes < compactAfter.bytes) return;
    progress.updates = progress.bytes = 0;
    const compaction = this.team.store.updates
      .compact(document.name)
      .catch((error: unknown) =>
        this.team.log(`Cannot compact ${document.name}: ${messageOf(error)}`),
      )
      .finally(() => this.compactions.delete(compaction));
    this.compactions.add(compaction);
  }
}
