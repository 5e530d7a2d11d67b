// With GOLDSHEET_TEST_LATE, every Node process of a test run loads this. Its servers then send the
// app's scripts late, so that a test fails if it does not wait for a screen's code.
import { Server } from 'node:http';

const longestMs = Number(process.env.GOLDSHEET_TEST_LATE);
const { emit } = Server.prototype;

Server.prototype.emit = function (event, ...args) {
  const pass = () => emit.call(this, event, ...args);
  // Not for the service worker, which fetches hundreds of them in turn.
  const use = event === 'request' && args[0].headers['sec-fetch-dest'];
  if (use !== 'script' && use !== 'worker') return pass();
  setTimeout(pass, Math.random() * longestMs);
  return true;
};
