import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import type { FolderServer, ServedFolder } from '#core/folder/protocol';
import { messageOf, Problem } from '#core/model/problem';
import { counted } from '#core/model/wording';
import { policyFor } from '#core/services/content-policy';
import { withRelay } from './relay';
import { notify } from './terminal';

export interface ServeOptions {
  readonly port: number;
  readonly open: boolean;
  readonly relay?: readonly string[];
  readonly allowCommands?: boolean;
}

const host = '127.0.0.1';
// Relative to the bundle in dist/cli.
const appFolder = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));

function setHeaders(response: ServerResponse, path: string): void {
  response.setHeader('Content-Security-Policy', policyFor(path));
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Referrer-Policy', 'no-referrer');
}

/** What goes wrong with one request ends that request, and never the server. */
function surviving(listener: RequestListener): RequestListener {
  return (request, response) => {
    // sirv trusts the range that it is given, and the app asks for none.
    delete request.headers.range;
    response.on('pipe', (file) => file.on('error', () => response.destroy()));
    try {
      listener(request, response);
    } catch {
      if (response.headersSent) response.destroy();
      else response.writeHead(400).end();
    }
  };
}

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
  if (!existsSync(appFolder)) throw new Problem('The app is not built. Run `npm run build`.');
  if (allowCommands && path === undefined)
    throw new Problem('--allow-commands needs a folder or a suite, whose commands it allows.');
  const folder = path === undefined ? undefined : await openFolder(path, allowCommands);
  const served = await folder?.list();
  // `dev` looks files up on each request, so a rebuild shows without a restart.
  const files = sirv(appFolder, { dev: true, etag: true, setHeaders });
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
