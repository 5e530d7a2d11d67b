import * as Y from 'yjs';
import { partNamed } from '#core/sharing/documents';
import { StoreRefusal, type Database } from './database';
import { writeTo } from './datasets';

interface StoredUpdates {
  readonly updates: Uint8Array[];
  /** Give it to the next `read` to get only what came since. */
  readonly revision: number;
}

function datasetOf(document: string): string {
  const dataset = partNamed(document)?.dataset;
  if (dataset === undefined) throw new StoreRefusal('invalid', `"${document}" is not a document.`);
  return dataset;
}

/** Through a document, since `Y.mergeUpdates` would keep every overwritten value. */
function merge(updates: readonly Uint8Array[]): Uint8Array {
  const document = new Y.Doc();
  document.transact(() => {
    for (const update of updates) Y.applyUpdate(document, update);
  });
  return Y.encodeStateAsUpdate(document);
}

/** The Yjs updates of each document, by its `documentName`. */
export class Updates {
  constructor(
    private readonly database: Database,
    private readonly datasetBytes: number,
  ) {}

  /**
   * On the disk when it resolves, to its revision. The caller has checked that Yjs can read it.
   * @param writer A member's id: refused if they have been revoked, on whichever instance.
   */
  async append(document: string, update: Uint8Array, writer?: string): Promise<number> {
    const dataset = datasetOf(document);
    return writeTo(
      this.database,
      dataset,
      async ({ query, revision, count }) => {
        await count(update.length, this.datasetBytes);
        await query(
          'INSERT INTO updates VALUES ($1, $2, $3, $4)',
          dataset,
          document,
          revision,
          update,
        );
        return revision;
      },
      writer,
    );
  }

  /** Everything stored after a revision. After a compaction that may include what came before. */
  async read(document: string, after = 0): Promise<StoredUpdates> {
    const rows = await this.database.query<{ revision: number; content: Uint8Array }>(
      `SELECT revision, content FROM updates
        WHERE dataset = $1 AND document = $2 AND revision > $3 ORDER BY revision`,
      datasetOf(document),
      document,
      after,
    );
    return { updates: rows.map((row) => row.content), revision: rows.at(-1)?.revision ?? after };
  }

  /** The revision that each of a dataset's documents has reached. */
  latest(dataset: string): Promise<{ document: string; revision: number }[]> {
    return this.database.query(
      'SELECT document, max(revision) AS revision FROM updates WHERE dataset = $1 GROUP BY document',
      dataset,
    );
  }

  /** Replaces a document's updates with one. Any instance may call it at any time. */
  async compact(document: string): Promise<void> {
    const dataset = datasetOf(document);
    const { updates, revision } = await this.read(document);
    if (updates.length < 2) return;
    // Before the dataset is locked, so that no append waits for it.
    const merged = merge(updates);
    await writeTo(this.database, dataset, async ({ query, count }) => {
      const replaced = await query<{ bytes: number }>(
        `DELETE FROM updates WHERE dataset = $1 AND document = $2 AND revision <= $3
          RETURNING length(content) AS bytes`,
        dataset,
        document,
        revision,
      );
      // Another compaction has gone further, or the dataset was deleted and shared again.
      if (replaced.length === 0) return;
      // Under the last one's revision, so a reader who lacks any of them is given it.
      await query(
        'INSERT INTO updates VALUES ($1, $2, $3, $4)',
        dataset,
        document,
        revision,
        merged,
      );
      await count(merged.length - replaced.reduce((sum, { bytes }) => sum + bytes, 0), Infinity);
    });
  }
}
