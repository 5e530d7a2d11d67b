import type Libsql from 'libsql';
import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import PQueue from 'p-queue';
import { messageOf, Problem } from '#core/model/problem';
import { checkValues, type Database, type Query, type Value } from './database';

const lockWaitMs = 10_000;

// One for the process: libsql waits for a lock by blocking the thread, which its holder may need.
const turns = new PQueue({ concurrency: 1 });

/** Required at run time, since it is native code that cannot be bundled and may not be installed. */
function loadLibsql(): typeof Libsql {
  try {
    return createRequire(import.meta.url)('libsql') as typeof Libsql;
  } catch (error) {
    throw new Problem(
      `The embedded database needs the optional package libsql, which did not load (${messageOf(error).split('\n')[0] ?? ''}). ` +
        'Install Goldsheet again without --omit=optional, or use PostgreSQL with --database.',
    );
  }
}

function withByteArrays(row: Record<string, unknown>): Record<string, unknown> {
  for (const [column, value] of Object.entries(row)) {
    if (value instanceof ArrayBuffer) row[column] = new Uint8Array(value);
  }
  return row;
}

/** With a write-ahead log, a commit is one flush and a backup blocks no writer. */
async function startLog(connection: Libsql.Database): Promise<void> {
  const deadline = Date.now() + lockWaitMs;
  for (;;) {
    try {
      await turns.add(() => connection.exec('PRAGMA journal_mode = WAL'));
      return;
    } catch (error) {
      // For this statement, SQLite does not wait for another process's lock.
      if ((error as { code?: string }).code !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
      await setTimeout(10);
    }
  }
}

export function openSqlite(path: string): Database {
  const Connection = loadLibsql();
  const file = resolve(path);
  mkdirSync(dirname(file), { recursive: true });
  // Closing a file drops the process's locks on it, so one that exists is not opened here.
  if (!existsSync(file)) closeSync(openSync(file, 'a', 0o600));
  const connection = new Connection(file, { timeout: lockWaitMs });
  connection.exec('PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON');
  const statements = new Map<string, Libsql.Statement>();
  let isSetUp = false;

  function run<Row>(sql: string, values: Value[]): Row[] {
    checkValues(values);
    // SQLite numbers `$2` by where it first appears, and `?2` by its digit.
    const statement = statements.get(sql) ?? connection.prepare(sql.replace(/\$(?=\d)/g, '?'));
    statements.set(sql, statement);
    return (statement.all(values) as Record<string, unknown>[]).map(withByteArrays) as Row[];
  }

  function inTurn<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    return turns.add(() => {
      // libsql aborts the process when a closed connection is used.
      if (!connection.open) throw new Error(`${file} is closed.`);
      return work((sql, ...values) => Promise.resolve().then(() => run(sql, values)));
    });
  }

  function transaction<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    return inTurn(async (query) => {
      connection.exec('BEGIN IMMEDIATE');
      try {
        const result = await work(query);
        connection.exec('COMMIT');
        return result;
      } finally {
        if (connection.inTransaction) connection.exec('ROLLBACK');
      }
    });
  }

  return {
    name: file,
    query: (sql, ...values) => inTurn((query) => query(sql, ...values)),
    transaction,
    async setUp(work) {
      await transaction(work);
      // Only now, since it writes to the file, and one that is refused must stay as it was.
      await startLog(connection);
      isSetUp = true;
    },
    close: () =>
      turns.add(() => {
        if (!connection.open) return;
        // libsql closes only once its statements are collected, too late to empty the log.
        if (isSetUp) connection.exec('PRAGMA wal_checkpoint(TRUNCATE)');
        connection.close();
      }),
  };
}
