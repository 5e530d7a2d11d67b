import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import * as Y from 'yjs';
import { documentName, type Part } from '#core/sharing/documents';
import { folderWith } from '../../cli/testing/command';
import { teamLimits, type TeamLimits } from '../limits';
import { startTeamServer, type TeamServerOptions } from '../server';
import { backUp } from '../store/backup';
import { openStore } from '../store/store';
import { cellsOf, Client, joinAsOwner, type Seat } from './clients';

export const until = <Result>(check: () => Result) =>
  vi.waitUntil(check, { timeout: 30_000, interval: 5 });

export function connect(seat: Seat) {
  const client = new Client(seat);
  onTestFinished(() => client.close());
  return client;
}

export const refusalOf = (client: Client) => until(() => client.refusals[0]);

/** A server in this process, on a real SQLite file, with one dataset shared. */
export async function localTeam(
  changes: Partial<TeamLimits> = {},
  options: Partial<TeamServerOptions> = {},
) {
  const folder = folderWith({});
  const limits = { ...teamLimits, ...changes };
  const [file, copy] = [join(folder, 'team.db'), join(folder, 'copy.db')];
  const logged: string[] = [];
  const start = (port: number) =>
    startTeamServer({
      store,
      limits,
      log: (line) => logged.push(line),
      app: (_, response) => response.end('the app'),
      port,
      host: '127.0.0.1',
      ...options,
    });
  let store = await openStore({ file }, limits);
  let server = await start(0);
  async function stop() {
    await server.stop();
    await store.close();
  }
  onTestFinished(async () => {
    await stop();
    rmSync(folder, { recursive: true });
  });
  /** Backs up now, and gives what restores that at the same address. */
  async function restorePoint() {
    await backUp(file, copy);
    return async () => {
      await stop();
      store = await openStore({ file: copy }, limits);
      server = await start(server.port);
    };
  }
  const secret = (await store.owners.createLink())!;
  const address = `http://127.0.0.1:${server.port}`;
  const sharer = await joinAsOwner(address, secret);
  const owner = await sharer.share();

  async function stored(part: Part, dataset = owner.dataset) {
    const document = new Y.Doc();
    const { updates } = await store.updates.read(documentName(dataset, part));
    for (const update of updates) Y.applyUpdate(document, update);
    return cellsOf({ document }).toJSON();
  }
  return { address, store, logged, secret, sharer, owner, stored, restorePoint };
}
