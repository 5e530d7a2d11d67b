// Checks the built product against real models on this computer: npm run live [-- NAME]
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { liveFolder, llamaServer, modelFile } from './live-setup.js';
import { run } from './run.js';

const key = randomUUID();
/** @type {import('node:child_process').ChildProcess[]} */
const servers = [];

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}

/**
 * Returns the server's base URL once its model has loaded.
 * @param {string} repository
 * @param {string} flags
 */
async function startServer(repository, flags) {
  const [file, name] = [await modelFile(repository), basename(repository)];
  const [program, port] = [llamaServer(), await freePort()];
  const logPath = join(liveFolder, `${name}.log`);
  const log = openSync(logPath, 'w');
  const common = `--alias ${name} --host 127.0.0.1 --port ${port} --threads 1 --offline`;
  const server = spawn(program, ['--model', file, ...`${common} ${flags}`.split(' ')], {
    stdio: ['ignore', log, log],
    env: { ...process.env, LLAMA_API_KEY: key, MKL_NUM_THREADS: '1' },
  });
  servers.push(server);
  await once(server, 'spawn');
  const origin = `http://127.0.0.1:${port}`;
  const deadline = Date.now() + 120_000;
  while (server.exitCode === null && server.signalCode === null && Date.now() < deadline) {
    if ((await fetch(`${origin}/health`).catch(() => undefined))?.ok) return `${origin}/v1`;
    await delay(200);
  }
  throw new Error(`The server for ${name} did not start. See ${logPath}.`);
}

async function check(name = '') {
  if (!/^[\w-]*$/.test(name)) throw new Error('Name a file of e2e/live, such as “sheet”.');
  if (!run('npm run setup && npm run build && node scripts/browser.js')) return false;
  const chat = '--ctx-size 4096 --parallel 2 --n-predict 160';
  return run(`npx playwright test --workers=1 --timeout=600000 e2e/live/${name}`, {
    GOLDSHEET_TEST_FOLDER: 'live',
    GOLDSHEET_LIVE_KEY: key,
    GOLDSHEET_LIVE_CHAT: await startServer('HuggingFaceTB/SmolLM2-135M-Instruct', chat),
    GOLDSHEET_LIVE_EMBEDDING: await startServer(
      'sentence-transformers/all-MiniLM-L6-v2',
      '--embeddings',
    ),
  });
}

try {
  process.exitCode = (await check(process.argv[2])) ? 0 : 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
} finally {
  for (const server of servers) server.kill();
}
