const workerPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";

/** The page itself can reach no other address: only workers call models, endpoints and teams. */
export const pagePolicy = [
  "default-src 'none'",
  ...['script', 'worker', 'style', 'font', 'img', 'manifest', 'connect'].map(
    (kind) => `${kind}-src 'self'`,
  ),
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

function reachOf(script: string): string {
  if (script.includes('/services-worker')) return 'http: https:';
  // A local app can share through any team server.
  return /\/(share|team)-worker/.test(script) ? 'http: https: ws: wss:' : "'self'";
}

/** A worker's policy comes with its script, so it takes a server's header. */
export function policyFor(path: string): string {
  if (!path.endsWith('.js')) return `${pagePolicy}; frame-ancestors 'none'`;
  return `${workerPolicy}; connect-src ${reachOf(path)}`;
}
