import type { IncomingMessage } from 'node:http';

/** Whatever is sent with these, the browser neither shows nor runs nor keeps it. */
export const inert = {
  'content-type': 'application/octet-stream',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/** Any other name is a foreign site that has pointed its DNS at this computer. */
export function isOwnHost({ headers: { host }, socket }: IncomingMessage): boolean {
  const port = socket.localPort === 80 ? '' : `:${socket.localPort}`;
  return host === `127.0.0.1${port}` || host === `localhost${port}`;
}

/** Another site cannot send the custom header without a preflight, which is never granted. */
export function isFromOwnPage(request: IncomingMessage, customHeader: string): boolean {
  const { host, origin, 'sec-fetch-site': site = 'same-origin' } = request.headers;
  return (
    isOwnHost(request) &&
    request.method === 'POST' &&
    origin === `http://${host}` &&
    site === 'same-origin' &&
    customHeader in request.headers
  );
}
