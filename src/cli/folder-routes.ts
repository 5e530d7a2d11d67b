import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { z } from 'zod';
import type { FolderServer } from '#core/folder/protocol';
import { folderNames, refusals, type ReplyKind } from '#core/folder/wire';
import { megabytes } from '#core/formats/bytes/file-size';
import { limits } from '#core/model/limits';
import { messageOf, Problem } from '#core/model/problem';
import { inert, isFromOwnPage, isOwnHost } from './own-pages';

const text = z.string();
const offset = z.int().min(0);
const state = z.object({
  branch: text.optional(),
  commit: text.optional(),
  problem: text.optional(),
  versions: z.record(text, text),
  allowsCommands: z.boolean(),
});
const splices = z.array(z.object({ start: offset, end: offset, text }));
const writes = z.array(z.object({ path: text, change: z.union([splices, z.object({ text })]) }));

interface Route {
  readonly mostBytes: number;
  readonly call: (body: unknown, signal: AbortSignal) => Promise<unknown>;
}

const namesOnly = 2 ** 20;
// As JSON, a file's text can be twice as long.
const wholeFiles = 2 * limits.fileBytes;

function routesTo(folder: FolderServer): Map<string, Route> {
  const route = <Given>(
    mostBytes: number,
    schema: z.ZodType<Given>,
    call: (given: Given, signal: AbortSignal) => Promise<unknown>,
  ): Route => ({
    mostBytes,
    call(body, signal) {
      const { success, data, error } = schema.safeParse(body);
      if (!success)
        throw new Problem(`The server cannot read this call: ${z.prettifyError(error)}`);
      return call(data, signal);
    },
  });
  const routes: Record<keyof FolderServer, Route> = {
    list: route(namesOnly, z.tuple([]), () => folder.list()),
    state: route(namesOnly, z.tuple([text]), (given) => folder.state(...given)),
    read: route(namesOnly, z.tuple([text, text, text]), (given) => folder.read(...given)),
    readCommitted: route(namesOnly, z.tuple([text, text, text]), (given) =>
      folder.readCommitted(...given),
    ),
    write: route(wholeFiles, z.tuple([text, state, writes]), (given) => folder.write(...given)),
    create: route(wholeFiles, z.tuple([text, writes]), (given) => folder.create(...given)),
    runCommand: route(limits.fileBytes, z.tuple([text, z.array(text), text]), (given, signal) =>
      folder.runCommand(...given, signal),
    ),
  };
  return new Map(
    Object.entries(routes).map(([name, each]) => [`/${folderNames.endpoint}${name}`, each]),
  );
}

async function bodyOf(request: IncomingMessage, mostBytes: number): Promise<unknown> {
  // Node reads no more than the stated length.
  if (!(Number(request.headers['content-length']) <= mostBytes))
    throw new Problem(`A call must state its length, and the limit is ${megabytes(mostBytes)}.`);
  return JSON.parse(Buffer.concat(await request.toArray()).toString());
}

async function answer(
  { mostBytes, call }: Route,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  // A refusal is an answer too. With another status, the browser would log each as an error.
  function reply(kind: ReplyKind, body: string | Uint8Array = ''): void {
    const headers = { [folderNames.header]: kind, 'content-length': Buffer.byteLength(body) };
    response.writeHead(200, { ...inert, ...headers }).end(body);
  }
  const cancel = new AbortController();
  response.on('close', () => cancel.abort());
  try {
    const result = await call(await bodyOf(request, mostBytes), cancel.signal);
    if (result === undefined) reply('nothing');
    else if (result instanceof Uint8Array) reply('bytes', result);
    else reply('json', JSON.stringify(result));
  } catch (error) {
    reply(refusals.find(([, type]) => error instanceof type)?.[0] ?? 'problem', messageOf(error));
  }
}

/** Answers the app's calls to the served folder. */
export function withFolder(folder: FolderServer, files: RequestListener): RequestListener {
  const routes = routesTo(folder);
  return (request, response) => {
    const route = routes.get(request.url ?? '');
    if (request.url === `/${folderNames.marker}` && isOwnHost(request)) {
      response.writeHead(200, { ...inert, 'content-type': 'application/json' });
      response.end(JSON.stringify({ isServed: true }));
    } else if (!route) files(request, response);
    else if (isFromOwnPage(request, folderNames.header)) void answer(route, request, response);
    else response.writeHead(403, inert).end('The folder is served only to Goldsheet’s own pages.');
  };
}
