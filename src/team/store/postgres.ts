import type { ClientBase, Pool } from 'pg';
import { Problem } from '#core/model/problem';
import { checkValues, type Database, type Query, type Value } from './database';

/** Any number that other programs on the database are unlikely to lock: "gold" in ASCII. */
const setUpLock = 0x676f6c64;

// Whatever the server's defaults: a statement sees all earlier commits, a commit is flushed, and an
// instance that hangs lets go of its locks.
const begin = `
  BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL idle_in_transaction_session_timeout = '20s';
  SELECT set_config('synchronous_commit', 'on', true)
    WHERE current_setting('synchronous_commit') = 'off'`;

/** Without the password, which may be in the query too. */
export function postgresName(url: string): string {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^postgres(ql)?:$/.test(address.protocol)) {
    throw new Problem('--database takes an address like postgres://USER:PASSWORD@HOST:5432/NAME.');
  }
  return `${address.protocol}//${address.host}${address.pathname}`;
}

function queryOn(client: ClientBase | Pool): Query {
  return async <Row>(sql: string, ...values: Value[]) => {
    checkValues(values);
    return (await client.query(sql, values)).rows as Row[];
  };
}

/** A lost connection also fails the query that needs it, but unheard it would end the process. */
function leaveToQuery(): void {}

export async function openPostgres(url: string): Promise<Database> {
  const name = postgresName(url);
  const { default: pg } = await import('pg');
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'goldsheet',
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
    keepAlive: true,
    types,
  });
  pool.on('error', leaveToQuery).on('connect', (client) => client.on('error', leaveToQuery));

  async function transaction<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    const client = await pool.connect();
    try {
      await client.query(begin);
      const result = await work(queryOn(client));
      await client.query('COMMIT');
      client.release();
      return result;
    } catch (error) {
      // After anything but our own refusal the connection is in doubt. Ending it rolls back too.
      const isSound =
        error instanceof Problem && (await client.query('ROLLBACK').catch(() => false));
      client.release(!isSound);
      throw error;
    }
  }

  return {
    name,
    query: queryOn(pool),
    transaction,
    setUp: (work) =>
      transaction(async (query) => {
        const [server] = await query<{ server_encoding: string }>('SHOW server_encoding');
        if (server?.server_encoding !== 'UTF8') {
          throw new Problem(`${name} cannot hold every language. Create it with ENCODING 'UTF8'.`);
        }
        await query('SELECT pg_advisory_xact_lock($1)', setUpLock);
        await work(query);
      }),
    async close() {
      if (!pool.ending) await pool.end();
    },
  };
}
