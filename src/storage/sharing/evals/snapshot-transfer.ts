import PQueue from 'p-queue';
import { z } from 'zod';
import { sha256, type Snapshot, type SnapshotPage } from '#core/evals/snapshot';
import { pageSchema, snapshotSchema } from '#core/sharing/evals/blob-schemas';
import type { Entries } from '#core/sharing/evals/entries';
import { readJson } from '#core/sharing/evals/read-json';
import { sharedColumn } from '#core/sharing/evals/without-keys';
import { UnreadableBlob, type Blobs } from '#core/sharing/evidence/blobs';
import { database } from '../../database';
import type { Notes } from '../notes';

async function forAll<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const queue = new PQueue({ concurrency: 6 });
  try {
    return await queue.addAll(items.map((item) => () => work(item)));
  } finally {
    queue.clear();
  }
}

/** Moves only the pages that the other side lacks. */
export class SnapshotTransfer {
  readonly sentSnapshots = new Map<string, string>();
  readonly sentPages = new Map<string, string>();

  constructor(
    private readonly datasetId: string,
    private readonly blobs: Blobs,
    private readonly notes: Notes,
  ) {}

  async storedPages(): Promise<Set<string>> {
    const keys = await database.snapshotPages.where({ datasetId: this.datasetId }).primaryKeys();
    return new Set(keys.map(([, hash]) => hash));
  }

  async send(snapshot: Snapshot, entries: Entries): Promise<void> {
    const { createdAt, caseCount, pages, ratedPages = [] } = snapshot;
    const due = [...pages, ...ratedPages].filter(
      (hash) => !entries.value('page', hash) && !this.sentPages.has(hash),
    );
    await forAll(due, async (hash) => {
      const page = await database.snapshotPages.get([this.datasetId, hash]);
      if (page) this.sentPages.set(hash, await this.blobs.put(page.text));
    });
    const columns = snapshot.columns.map(sharedColumn);
    const blob = await this.blobs.put({ createdAt, caseCount, columns, pages });
    this.sentSnapshots.set(snapshot.hash, blob);
  }

  /** It is stored after its pages. */
  async fetch(hash: string, entries: Entries, ratedPages: readonly string[] = []): Promise<void> {
    const { datasetId } = this;
    const { snapshots, snapshotPages } = database;
    const known = await snapshots.get([datasetId, hash]);
    const { createdAt, caseCount, columns, pages } =
      known ?? (await this.blobs.get(listed(entries.value('snapshot', hash)), snapshotSchema));
    const stored = await this.storedPages();
    const due = [...pages, ...ratedPages].filter((page) => !stored.has(page));
    await forAll(due, async (page) => {
      const fetched = await this.page(page, entries);
      await this.notes.transaction([snapshotPages], () => snapshotPages.put(fetched));
    });
    await this.notes.transaction([snapshots], async () => {
      if (await snapshots.get([datasetId, hash])) return;
      const safe = columns.map(sharedColumn);
      await snapshots.add({ datasetId, hash, createdAt, caseCount, columns: safe, pages });
    });
  }

  private async page(hash: string, entries: Entries): Promise<SnapshotPage> {
    const text = await this.blobs.get(listed(entries.value('page', hash)), z.string());
    if ((await sha256(text)) !== hash || !readJson(text, pageSchema))
      throw new UnreadableBlob('a page of its cases is damaged');
    return { datasetId: this.datasetId, hash, text };
  }
}

function listed(blob: string | undefined): string {
  if (blob === undefined) throw new UnreadableBlob('the team server has no copy of its cases');
  return blob;
}
