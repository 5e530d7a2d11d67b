import { expect } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { findOtherBrowser } from '../../../scripts/find-browser.js';
import { windowSize, type Launch } from './driver';

/** WebDriver names these keys by characters of its own. */
const keyCodes = { Enter: '\uE007', Escape: '\uE00C', Control: '\uE009', ArrowDown: '\uE015' };

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** WebKitGTK's own small browser, over WebDriver, on a virtual screen. */
export const launchWebKit: Launch = async (folder) => {
  const port = await freePort();
  const driver = spawn(
    'xvfb-run',
    ['-a', '-s', '-screen 0 1600x1000x24', findOtherBrowser('webkit'), `--port=${port}`],
    {
      cwd: folder,
      env: {
        ...process.env,
        HOME: folder,
        TMPDIR: folder,
        WEBKIT_DISABLE_COMPOSITING_MODE: '1',
        NO_AT_BRIDGE: '1',
      },
      stdio: 'ignore',
      // So that the screen, the driver and the browser can be ended together.
      detached: true,
    },
  );
  const close = async () => void process.kill(-driver.pid!);
  let base = `http://127.0.0.1:${port}`;
  async function call(path: string, body?: object) {
    const reply = await fetch(base + path, body && { method: 'POST', body: JSON.stringify(body) });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`WebKit, ${path}: ${value.error} ${value.message}`);
    return value;
  }
  const act = (type: string, actions: object[]) =>
    call('/actions', { actions: [{ type, id: type, actions }] });
  try {
    await expect(() => call('/status')).toPass({ timeout: 60_000 });
    base += `/session/${(await call('/session', { capabilities: {} })).sessionId}`;
    await call('/window/rect', windowSize);
  } catch (error) {
    await close();
    throw error;
  }
  return {
    goto: (url) => call('/url', { url }),
    reload: () => call('/refresh', {}),
    evaluate: (expression) => call('/execute/sync', { script: `return ${expression}`, args: [] }),
    click: (at) =>
      act('pointer', [
        { type: 'pointerMove', ...at },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ]),
    press(...keys) {
      const values = keys.map((key) => keyCodes[key] ?? key);
      return act('key', [
        ...values.map((value) => ({ type: 'keyDown', value })),
        ...values.toReversed().map((value) => ({ type: 'keyUp', value })),
      ]);
    },
    async chooseFile(text) {
      const field = await call('/element', { using: 'css selector', value: 'input[type=file]' });
      await call(`/element/${Object.values(field)[0]}/value`, { text });
    },
    screenshot: async () => Buffer.from(await call('/screenshot'), 'base64'),
    close,
  };
};
