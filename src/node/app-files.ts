import { existsSync } from 'node:fs';
import type { RequestListener, ServerResponse } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { Problem } from '#core/model/problem';
import { policyFor } from '#core/services/content-policy';

// Relative to the bundle in dist/cli.
const appFolder = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));

function setHeaders(response: ServerResponse, path: string): void {
  response.setHeader('Content-Security-Policy', policyFor(path));
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Referrer-Policy', 'no-referrer');
}

/** Serves the built app. Use it inside `surviving`. */
export function appFiles(): RequestListener {
  if (!existsSync(appFolder)) throw new Problem('The app is not built. Run `npm run build`.');
  // `dev` looks files up on each request, so a rebuild shows without a restart.
  return sirv(appFolder, { dev: true, etag: true, setHeaders });
}

/** What goes wrong with one request ends that request, and never the server. */
export function surviving(listener: RequestListener): RequestListener {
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
