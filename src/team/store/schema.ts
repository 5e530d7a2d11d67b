import { Problem } from '#core/model/problem';
import type { Database } from './database';

/** The statements that lead to each version. Never edit a released one: add another. */
export const migrations: readonly (readonly string[])[] = [
  [
    `CREATE TABLE owner_link (id INTEGER PRIMARY KEY CHECK (id = 1), secret_hash TEXT NOT NULL)`,
    `CREATE TABLE owners (
      id TEXT PRIMARY KEY,
      name TEXT NOT NULL,
      token_hash TEXT NOT NULL UNIQUE
    )`,
    `CREATE TABLE datasets (
      id TEXT PRIMARY KEY,
      name TEXT NOT NULL,
      data_version INTEGER NOT NULL,
      created_at BIGINT NOT NULL,
      is_seeded BOOLEAN NOT NULL DEFAULT FALSE,
      bytes BIGINT NOT NULL DEFAULT 0,
      revision BIGINT NOT NULL
    )`,
    // The revision that a new dataset starts from: past every deleted one's, since it may reuse an id.
    `CREATE TABLE first_revision (revision BIGINT NOT NULL)`,
    `INSERT INTO first_revision VALUES (0)`,
    `CREATE TABLE invites (
      id TEXT PRIMARY KEY,
      dataset TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
      revision BIGINT NOT NULL,
      role TEXT NOT NULL,
      secret_hash TEXT NOT NULL UNIQUE,
      created_at BIGINT NOT NULL,
      is_revoked BOOLEAN NOT NULL DEFAULT FALSE
    )`,
    `CREATE TABLE members (
      id TEXT PRIMARY KEY,
      dataset TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
      revision BIGINT NOT NULL,
      role TEXT NOT NULL,
      name TEXT NOT NULL,
      rater TEXT NOT NULL,
      token_hash TEXT NOT NULL,
      is_revoked BOOLEAN NOT NULL DEFAULT FALSE,
      UNIQUE (dataset, rater),
      UNIQUE (dataset, token_hash)
    )`,
    `CREATE TABLE updates (
      dataset TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
      document TEXT NOT NULL,
      revision BIGINT NOT NULL,
      content BYTEA NOT NULL,
      PRIMARY KEY (dataset, document, revision)
    )`,
    `CREATE TABLE blobs (
      dataset TEXT NOT NULL REFERENCES datasets ON DELETE CASCADE,
      hash TEXT NOT NULL,
      content BYTEA NOT NULL,
      PRIMARY KEY (dataset, hash)
    )`,
  ],
  [
    // A revision. Links from before it can neither bring the member back nor raise their role.
    `ALTER TABLE members ADD COLUMN revoked_at BIGINT NOT NULL DEFAULT 0`,
    `UPDATE members SET revoked_at = (SELECT revision + 1 FROM datasets WHERE id = members.dataset)
      WHERE is_revoked`,
  ],
  [`ALTER TABLE invites ADD COLUMN rater TEXT`],
];

/** Takes every missing step or none. */
export function migrate(database: Database, steps = migrations): Promise<void> {
  return database.setUp(async (query) => {
    await query('CREATE TABLE IF NOT EXISTS goldsheet_schema (version INTEGER PRIMARY KEY)');
    const [latest] = await query<{ version: number | null }>(
      'SELECT max(version) AS version FROM goldsheet_schema',
    );
    const version = latest?.version ?? 0;
    if (version > steps.length) {
      throw new Problem(
        `${database.name} was written by a newer Goldsheet: its schema is version ${version}, ` +
          `and this one knows up to ${steps.length}. Update Goldsheet. Nothing was changed.`,
      );
    }
    for (const [done, statements] of steps.slice(version).entries()) {
      for (const statement of statements) await query(statement);
      await query('INSERT INTO goldsheet_schema VALUES ($1)', version + done + 1);
    }
  });
}
