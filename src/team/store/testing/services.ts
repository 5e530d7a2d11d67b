import { execFileSync, spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { findService } from '../../../../scripts/find-services.js';

export const password = 'the-password';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Vitest's `test`, or Playwright's. */
type Hooks = Record<'beforeAll' | 'afterAll', (hook: () => Promise<void>) => void>;

/** A server on a port of its own, which can be stopped abruptly and started again. */
function service(
  hooks: Hooks,
  program: string,
  ready: RegExp,
  crash: NodeJS.Signals,
  prepare: (folder: string, port: number) => { args: string[]; options?: SpawnOptions },
) {
  let folder: string;
  let command: ReturnType<typeof prepare>;
  let child: ChildProcess | undefined;
  let ended: Promise<unknown>;
  const self = {
    port: 0,
    async start() {
      if (child) return;
      const started = spawn(findService(program), command.args, {
        cwd: folder,
        ...command.options,
      });
      child = started;
      ended = once(started, 'close');
      let log = '';
      await new Promise((resolve, reject) => {
        for (const stream of [started.stdout, started.stderr]) {
          stream.on('data', (chunk) => ready.test((log += chunk)) && resolve(undefined));
        }
        ended.then(() => reject(new Error(`${program} ended:\n${log}`)), reject);
      });
    },
    async crash() {
      child?.kill(crash);
      child = undefined;
      await ended;
    },
  };
  hooks.beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), `goldsheet-${program}-`));
    self.port = await freePort();
    command = prepare(folder, self.port);
    await self.start();
  });
  hooks.afterAll(async () => {
    await self.crash();
    rmSync(folder, { recursive: true, force: true });
  });
  return self;
}

export function useRedis(hooks: Hooks) {
  const redis = service(hooks, 'redis-server', /Ready to accept/, 'SIGKILL', (_, port) => ({
    args: ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--requirepass', password],
  }));
  return Object.assign(redis, { url: () => `redis://:${password}@127.0.0.1:${redis.port}` });
}

export function usePostgres(hooks: Hooks) {
  // SIGQUIT ends it with no checkpoint, so the next start recovers as after a crash.
  const postgres = service(hooks, 'postgres', /ready to accept/, 'SIGQUIT', (folder, port) => {
    const idOf = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
    // It refuses to run as root.
    const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
    if (user) chownSync(folder, user.uid, user.gid);
    writeFileSync(join(folder, 'password'), password);
    const setUp = '-D data -U team --pwfile password -A password -E UTF8 --locale C --no-sync';
    execFileSync(findService('initdb'), setUp.split(' '), { cwd: folder, ...user });
    const settings = [
      'listen_addresses=127.0.0.1',
      'unix_socket_directories=',
      // No test cuts the power.
      'fsync=off',
      // Defaults that the store must not depend on.
      'synchronous_commit=off',
      'default_transaction_isolation=serializable',
    ];
    const args = ['-D', 'data', '-p', `${port}`, ...settings.flatMap((each) => ['-c', each])];
    return { args, options: user };
  });

  const urlOf = (name: string) => `postgres://team:${password}@127.0.0.1:${postgres.port}/${name}`;
  let count = 0;
  async function emptyDatabase(options = '') {
    const name = `team${++count}`;
    const client = new pg.Client(urlOf('postgres'));
    await client.connect();
    await client.query('SET synchronous_commit = on');
    await client.query(`CREATE DATABASE ${name} ${options}`).finally(() => client.end());
    return urlOf(name);
  }
  return Object.assign(postgres, { emptyDatabase });
}
