import { existsSync, mkdirSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, Problem } from '#core/model/problem';
import type { Database } from './database';
import { openSqlite } from './sqlite';

/**
 * Copies a SQLite team as of one moment, while its server goes on writing. A copy of the file
 * alone would lack what is still in its write-ahead log.
 */
export async function backUp(file: string, copy: string): Promise<void> {
  if (!existsSync(file)) throw new Problem(`There is no team to back up: ${file} does not exist.`);
  // A log that was left there would be replayed into the copy.
  const inTheWay = [copy, `${copy}-wal`].find((path) => existsSync(path));
  if (inTheWay) throw new Problem(`${inTheWay} exists. Back up to a new folder.`);

  let database: Database | undefined;
  const partial = `${copy}.partial`;
  try {
    database = openSqlite(file);
    mkdirSync(dirname(copy), { recursive: true });
    const handle = await open(partial, 'w', 0o600);
    try {
      await database.query('VACUUM INTO $1', partial);
      await handle.sync();
    } catch (error) {
      await rm(partial);
      throw error;
    } finally {
      await handle.close();
    }
    await rename(partial, copy);
  } catch (error) {
    throw new Problem(`Cannot back up ${file} to ${copy}: ${messageOf(error)}`);
  } finally {
    await database?.close();
  }
}
