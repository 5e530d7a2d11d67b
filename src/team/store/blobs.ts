import type { Database } from './database';
import { writeTo } from './datasets';
import { hashOf } from './secrets';

/** Verdicts, snapshots and runs: large, never edited, and known by their SHA-256 in hex. */
export class Blobs {
  constructor(
    private readonly database: Database,
    private readonly datasetBytes: number,
  ) {}

  /**
   * Resolves to the hash. One that is already there costs nothing.
   * @param writer A member's id: refused if they have been revoked, on whichever instance.
   */
  async put(dataset: string, content: Uint8Array, writer?: string): Promise<string> {
    const hash = hashOf(content);
    await writeTo(
      this.database,
      dataset,
      async ({ query, count }) => {
        const sql = 'SELECT hash FROM blobs WHERE dataset = $1 AND hash = $2';
        if ((await query(sql, dataset, hash)).length > 0) return;
        await count(content.length, this.datasetBytes);
        await query('INSERT INTO blobs VALUES ($1, $2, $3)', dataset, hash, content);
      },
      writer,
    );
    return hash;
  }

  async hashes(dataset: string): Promise<string[]> {
    const sql = 'SELECT hash FROM blobs WHERE dataset = $1';
    return (await this.database.query<{ hash: string }>(sql, dataset)).map(({ hash }) => hash);
  }

  /** 0 if there is none. */
  async size(dataset: string, hash: string): Promise<number> {
    const sql = 'SELECT length(content) AS bytes FROM blobs WHERE dataset = $1 AND hash = $2';
    return (await this.database.query<{ bytes: number }>(sql, dataset, hash))[0]?.bytes ?? 0;
  }

  /** Frees its bytes. One that is not there is no fault. */
  async delete(dataset: string, hash: string, writer?: string): Promise<void> {
    await writeTo(
      this.database,
      dataset,
      async ({ query, count }) => {
        const sql =
          'DELETE FROM blobs WHERE dataset = $1 AND hash = $2 RETURNING length(content) AS bytes';
        const [row] = await query<{ bytes: number }>(sql, dataset, hash);
        if (row) await count(-row.bytes, this.datasetBytes);
      },
      writer,
    );
  }

  async get(dataset: string, hash: string): Promise<Uint8Array | undefined> {
    const sql = 'SELECT content FROM blobs WHERE dataset = $1 AND hash = $2';
    return (await this.database.query<{ content: Uint8Array }>(sql, dataset, hash))[0]?.content;
  }
}
