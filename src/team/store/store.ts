import { setTimeout } from 'node:timers/promises';
import { messageOf, Problem } from '#core/model/problem';
import { Blobs } from './blobs';
import type { Database } from './database';
import { Datasets } from './datasets';
import { Invites } from './invites';
import { Members } from './members';
import { Owners } from './owners';
import { openPostgres, postgresName } from './postgres';
import { migrate } from './schema';
import { openSqlite } from './sqlite';
import { Updates } from './updates';

/** A SQLite file, which is made if need be, or a PostgreSQL database. */
export type StorePlace = { readonly file: string } | { readonly url: string };

interface StoreLimits {
  /** The most that one dataset's updates and blobs may take. */
  readonly datasetBytes: number;
}

/** All that a team server keeps. A write is on the disk when it resolves. */
export interface Store {
  readonly owners: Owners;
  readonly datasets: Datasets;
  readonly members: Members;
  readonly invites: Invites;
  readonly updates: Updates;
  readonly blobs: Blobs;
  /** Whether the database answers now. */
  isReachable(): Promise<boolean>;
  close(): Promise<void>;
}

const healthWaitMs = 5000;

function isReachable(database: Database): Promise<boolean> {
  const answer = database.query('SELECT id FROM owner_link').then(
    () => true,
    () => false,
  );
  return Promise.race([answer, setTimeout(healthWaitMs, false, { ref: false })]);
}

export async function openDatabase(place: StorePlace): Promise<Database> {
  return 'file' in place ? openSqlite(place.file) : openPostgres(place.url);
}

export function storeOn(database: Database, { datasetBytes }: StoreLimits): Store {
  return {
    owners: new Owners(database),
    datasets: new Datasets(database),
    members: new Members(database),
    invites: new Invites(database),
    updates: new Updates(database, datasetBytes),
    blobs: new Blobs(database, datasetBytes),
    isReachable: () => isReachable(database),
    close: () => database.close(),
  };
}

export async function openStore(place: StorePlace, limits: StoreLimits): Promise<Store> {
  let database: Database | undefined;
  try {
    database = await openDatabase(place);
    await migrate(database);
    return storeOn(database, limits);
  } catch (error) {
    await database?.close();
    if (error instanceof Problem) throw error;
    const name = 'file' in place ? place.file : postgresName(place.url);
    // A host with several addresses fails with one error for each, and no message of its own.
    const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
    throw new Problem(`Cannot open the team's database ${name}: ${messageOf(cause)}`);
  }
}
