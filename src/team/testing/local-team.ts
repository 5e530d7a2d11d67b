import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import * as Y from 'yjs';
import { documentName, type Part } from '#core/sharing/documents';
import { folderWith } from '../../cli/testing/command';
import { teamLimits, type TeamLimits } from '../limits';
import { startTeamServer, type TeamServerOptions } from '../server';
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
  const store = await openStore({ file: join(folder, 'team.db') }, limits);
  const logged: string[] = [];
  const server = await startTeamServer({
    store,
    limits,
    log: (line) => logged.push(line),
    app: (_, response) => response.end('the app'),
    port: 0,
    host: '127.0.0.1',
    ...options,
  });
  onTestFinished(async () => {
    await server.stop();
    await store.close();
    rmSync(folder, { recursive: true });
  });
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
  return { address, store, logged, secret, sharer, owner, stored };
}
