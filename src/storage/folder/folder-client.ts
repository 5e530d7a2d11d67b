import { FolderOffline, type FolderServer } from '#core/folder/protocol';
import { folderNames, refusals, type ReplyKind } from '#core/folder/wire';

/** A worker's script is in the app's `assets`. */
const inApp = (path: string): URL =>
  new URL('document' in globalThis ? path : `../${path}`, location.href);

const offline = (): FolderOffline =>
  new FolderOffline('No folder is served here. Start `goldsheet serve FOLDER` on this port.');

/** A server that is suspended takes calls and answers none. */
const patience = (): AbortSignal => AbortSignal.timeout(15_000);

/** Whether the last call was answered. If not, the marker is asked first: any host can answer it. */
let isAnswering = false;

export async function isFolderServed(): Promise<boolean> {
  try {
    const reply = await fetch(inApp(folderNames.marker), { cache: 'no-store', signal: patience() });
    isAnswering = ((await reply.json()) as { isServed?: unknown }).isServed === true;
  } catch {
    // The app runs on after its server has stopped.
    isAnswering = false;
  }
  return isAnswering;
}

async function call<Result>(
  method: keyof FolderServer,
  given: readonly unknown[],
  cancel?: AbortSignal,
): Promise<Result> {
  if (!isAnswering && !(await isFolderServed())) throw offline();
  const headers = { [folderNames.header]: '1' };
  const signal = method === 'state' ? patience() : cancel;
  const request = { method: 'POST', headers, body: JSON.stringify(given), signal };
  let kind: ReplyKind | null = null;
  let bytes: Uint8Array | undefined;
  try {
    const reply = await fetch(inApp(folderNames.endpoint + method), request);
    kind = reply.headers.get(folderNames.header) as ReplyKind | null;
    bytes = new Uint8Array(await reply.arrayBuffer());
  } catch {
    cancel?.throwIfAborted();
  }
  if (!kind || !bytes) {
    isAnswering = false;
    throw offline();
  }
  if (kind === 'nothing') return undefined as Result;
  if (kind === 'bytes') return bytes as Result;
  const text = new TextDecoder().decode(bytes);
  const [, Refusal] = refusals.find(([name]) => name === kind) ?? [];
  if (Refusal) throw new Refusal(text);
  return JSON.parse(text) as Result;
}

/** All the tabs of a browser share six connections to a server. Links need the other two. */
const commandsAtOnce = 4;
const callsInLane = Array<number>(commandsAtOnce).fill(0);

async function inFreeLane<Result>(
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  const lane = callsInLane.indexOf(Math.min(...callsInLane));
  const count = (step: number): void => void (callsInLane[lane] = (callsInLane[lane] ?? 0) + step);
  count(1);
  try {
    return await navigator.locks.request(`command-lane:${lane}`, { signal }, work);
  } finally {
    count(-1);
  }
}

/** The folder that `goldsheet serve` serves with this page. */
export const folderServer: FolderServer = {
  list: () => call('list', []),
  state: (suite) => call('state', [suite]),
  read: (suite, path, version) => call('read', [suite, path, version]),
  readCommitted: (suite, path, commit) => call('readCommitted', [suite, path, commit]),
  write: (suite, expected, files) => call('write', [suite, expected, files]),
  create: (folder, files) => call('create', [folder, files]),
  runCommand: (suite, command, input, signal) =>
    inFreeLane(signal, () => call('runCommand', [suite, command, input], signal)),
};
