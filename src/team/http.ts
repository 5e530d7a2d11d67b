import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import { megabytes } from '#core/formats/bytes/file-size';
import { refusalStatus, TeamRefusal, versionHeader } from '#core/sharing/protocol/team-api';

const mostJsonBytes = 2 ** 20;

// Any origin may call: there are no cookies, so a page can do only what its own token allows.
const apiHeaders = {
  'access-control-allow-origin': '*',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

export function allowPreflight(response: ServerResponse): void {
  const allowed = {
    'access-control-allow-methods': 'GET, POST, PUT, DELETE',
    'access-control-allow-headers': `authorization, content-type, ${versionHeader}`,
    'access-control-max-age': '7200',
  };
  response.writeHead(204, { ...apiHeaders, ...allowed }).end();
}

export function reply(response: ServerResponse, result: unknown, status = 200): void {
  const isBytes = result instanceof Uint8Array;
  const type = isBytes ? 'application/octet-stream' : 'application/json';
  const body = isBytes ? result : JSON.stringify(result ?? null);
  const length = Buffer.byteLength(body);
  response.writeHead(status, { ...apiHeaders, 'content-type': type, 'content-length': length });
  response.end(body);
}

export function refuse(response: ServerResponse, { reason, message }: TeamRefusal): void {
  reply(response, { reason, message }, refusalStatus[reason]);
}

/** Counted as it comes, since a proxy may pass a body on without its length. */
export async function bytesOf(
  request: IncomingMessage,
  mostBytes: number,
  onChunk?: (bytes: number) => void,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    const body = request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
    for await (const chunk of body) {
      length += chunk.length;
      if (length > mostBytes) {
        throw new TeamRefusal('tooLarge', `The limit of this upload is ${megabytes(mostBytes)}.`);
      }
      onChunk?.(chunk.length);
      chunks.push(chunk);
    }
  } catch (error) {
    // A browser reads the refusal only once it has sent everything.
    request.resume();
    throw error instanceof TeamRefusal
      ? error
      : new TeamRefusal('invalid', 'The upload broke off.');
  }
  return Buffer.concat(chunks);
}

export async function jsonOf<Body>(
  request: IncomingMessage,
  schema: z.ZodType<Body>,
): Promise<Body> {
  const text = (await bytesOf(request, mostJsonBytes)).toString();
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : 'it is not JSON.';
    throw new TeamRefusal('invalid', `The server cannot read this request: ${cause}`);
  }
}
