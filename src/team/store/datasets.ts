import { StoreRefusal, type Database, type Query } from './database';

interface NewDataset {
  readonly id: string;
  readonly name: string;
  /** Of what its documents hold, which the server does not read. */
  readonly dataVersion: number;
}

interface StoredDataset extends NewDataset {
  readonly isSeeded: boolean;
  /** Of its updates and blobs. */
  readonly bytes: number;
  /** Rises with every write to anything in the dataset. */
  readonly revision: number;
}

/** One transaction on a dataset, during which nobody else writes to it. */
export interface Writing {
  readonly query: Query;
  readonly revision: number;
  /** Counts bytes that were added, or freed if negative, and refuses growth beyond `most`. */
  readonly count: (bytes: number, most: number) => Promise<void>;
}

const columns = `id, name, data_version AS "dataVersion", is_seeded AS "isSeeded", bytes, revision`;
const lockFirstRevision = 'UPDATE first_revision SET revision = revision';

function datasetOf(row: Omit<StoredDataset, 'isSeeded'> & { isSeeded: unknown }): StoredDataset {
  return { ...row, isSeeded: Boolean(row.isSeeded) };
}

function inMegabytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toLocaleString('en', { maximumSignificantDigits: 4 })} MB`;
}

/**
 * Every write to a dataset starts by locking its row, so revisions are committed in order. A
 * sequence's numbers are not, and a reader who had seen 7 could miss a 6 that came later.
 * @param writer A member's id, if the write is to be refused once they are revoked.
 */
export function writeTo<Result>(
  database: Database,
  dataset: string,
  work: (writing: Writing) => Promise<Result>,
  writer?: string,
): Promise<Result> {
  return database.transaction(async (query) => {
    const [row] = await query<{ name: string; bytes: number; revision: number }>(
      'UPDATE datasets SET revision = revision + 1 WHERE id = $1 RETURNING name, bytes, revision',
      dataset,
    );
    if (!row) throw new StoreRefusal('gone', `The dataset ${dataset} is not on this server.`);
    if (writer !== undefined) {
      const sql = 'SELECT id FROM members WHERE id = $1 AND dataset = $2 AND NOT is_revoked';
      if ((await query(sql, writer, dataset)).length === 0) {
        throw new StoreRefusal('revoked', `You are no longer a member of "${row.name}".`);
      }
    }
    const count = async (bytes: number, most: number): Promise<void> => {
      if (bytes > 0 && row.bytes + bytes > most) {
        throw new StoreRefusal(
          'full',
          `"${row.name}" is full: this server keeps at most ${inMegabytes(most)} for a dataset.`,
        );
      }
      row.bytes += bytes;
      await query('UPDATE datasets SET bytes = $2 WHERE id = $1', dataset, row.bytes);
    };
    return work({ query, revision: row.revision, count });
  });
}

export class Datasets {
  constructor(private readonly database: Database) {}

  async create({ id, name, dataVersion }: NewDataset): Promise<StoredDataset> {
    const [row] = await this.database.transaction(async (query) => {
      await query(lockFirstRevision);
      return query<StoredDataset>(
        `INSERT INTO datasets (id, name, data_version, created_at, revision)
          VALUES ($1, $2, $3, $4, (SELECT revision FROM first_revision))
          ON CONFLICT DO NOTHING RETURNING ${columns}`,
        id,
        name,
        dataVersion,
        Date.now(),
      );
    });
    if (!row) throw new StoreRefusal('taken', `The dataset ${id} is already on this server.`);
    return datasetOf(row);
  }

  async get(id: string): Promise<StoredDataset | undefined> {
    const sql = `SELECT ${columns} FROM datasets WHERE id = $1`;
    return (await this.database.query<StoredDataset>(sql, id)).map(datasetOf)[0];
  }

  /** The oldest first. */
  async list(): Promise<StoredDataset[]> {
    const sql = `SELECT ${columns} FROM datasets ORDER BY created_at, id`;
    return (await this.database.query<StoredDataset>(sql)).map(datasetOf);
  }

  async rename(id: string, name: string): Promise<void> {
    await writeTo(this.database, id, ({ query }) =>
      query('UPDATE datasets SET name = $2 WHERE id = $1', id, name),
    );
  }

  async finishSeeding(id: string): Promise<void> {
    await writeTo(this.database, id, ({ query }) =>
      query('UPDATE datasets SET is_seeded = TRUE WHERE id = $1', id),
    );
  }

  /** With its members, links, documents and blobs. False if there is none. */
  delete(id: string): Promise<boolean> {
    return this.database.transaction(async (query) => {
      await query(lockFirstRevision);
      const sql = 'DELETE FROM datasets WHERE id = $1 RETURNING revision';
      const [deleted] = await query<{ revision: number }>(sql, id);
      if (!deleted) return false;
      await query('UPDATE first_revision SET revision = $1 WHERE revision < $1', deleted.revision);
      return true;
    });
  }
}
