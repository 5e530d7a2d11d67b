import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { FolderServer, ServedFolder } from '#core/folder/protocol';
import { messageOf, Problem } from '#core/model/problem';
import { counted } from '#core/model/wording';
import { appFiles, surviving } from '#node/app-files';
import { withRelay } from './relay';
import { notify } from './terminal';

export interface ServeOptions {
  readonly port: number;
  readonly open: boolean;
  readonly relay?: readonly string[];
  readonly allowCommands?: boolean;
}

const host = '127.0.0.1';

async function openFolder(path: string, allowsCommands: boolean): Promise<FolderServer> {
  const { openServedFolder } = await import('#node/folder/served-folder');
  return openServedFolder(path, { allowsCommands });
}

function describe({ path, suites }: ServedFolder): string {
  if (suites.length === 0) return `${path} has no suite yet. A dataset can be saved into it.`;
  return `It serves ${counted(suites.length, 'suite')} in ${path}, and writes your edits there.`;
}

export async function serve(
  path: string | undefined,
  { port, open, relay = [], allowCommands = false }: ServeOptions,
): Promise<void> {
  const files = appFiles();
  if (allowCommands && path === undefined)
    throw new Problem('--allow-commands needs a folder or a suite, whose commands it allows.');
  const folder = path === undefined ? undefined : await openFolder(path, allowCommands);
  const served = await folder?.list();
  const app = folder ? (await import('./folder-routes')).withFolder(folder, files) : files;
  const server = createServer(surviving(withRelay(relay, app)));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new Problem(whyNotListening(error, port));
  }
  const only = served?.suites.length === 1 ? served.suites[0] : undefined;
  const route = only ? `#/folder/${encodeURIComponent(only.path)}` : '';
  const address = `http://${host}:${(server.address() as AddressInfo).port}/${route}`;
  console.log(`Goldsheet is at ${address}`);
  if (served) notify(describe(served));
  const problem = only && (await folder?.state(only.key))?.problem;
  if (problem) notify(problem);
  if (allowCommands) notify('Output in the sheet runs the commands of these suites.');
  if (relay.length > 0) notify(`It relays the app’s requests to ${relay.join(', ')}.`);
  notify('Press Ctrl+C to stop. Your datasets stay in the browser.');
  if (open) await openBrowser(address);
}

function whyNotListening(error: unknown, port: number): string {
  if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') {
    return `Cannot listen on port ${port}: ${messageOf(error)}`;
  }
  return (
    `Port ${port} is in use. If that is Goldsheet, open http://${host}:${port}/. ` +
    'Otherwise stop the other program or pass --port, ' +
    'bearing in mind that the browser keeps separate datasets for each port.'
  );
}

async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import('open');
  const explain = (): void => notify('No browser could be opened: open that address yourself.');
  await open(address).then((opener) => opener.on('error', explain), explain);
}
