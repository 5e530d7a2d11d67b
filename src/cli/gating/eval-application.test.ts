import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { startEval, statuses } from '../testing/command';
import { equalsBest, serverForTest, suiteFolder } from '../testing/suites';

const node = JSON.stringify(process.execPath);
const commandSuite = (script, rest = '') =>
  suiteFolder(
    `output: { command: [${node}, app.cjs, $HOME;, 007] }\ncriteria: [${equalsBest}]\n${rest}`,
    {
      'app.cjs': `const row = JSON.parse(require('fs').readFileSync(0, 'utf8'));\n${script}`,
    },
  );

test('a command gets the case and its arguments as they are, and a crash costs one case', async () => {
  const { status, report } = await startEval(
    commandSuite(`
      if (row.country !== 'Chile') console.log(JSON.stringify([row, process.argv.slice(2)]));
      else { console.error('x'.repeat(9000) + ' KeyError: ñ'); process.exitCode = 3; }`),
  );
  expect([status, statuses(report, 'Capital')]).toEqual([2, ['fail', 'error']]);
  expect(report.cases[0]).toMatchObject({
    output: '[{"country":"Perú","best_answer":"Lima"},["$HOME;","007"]]',
    latencyMs: expect.any(Number),
  });
  expect(report.cases[1].error).toMatch(/^The command exited with code 3: …x{1,300} KeyError: ñ$/);
});

test('a command that hangs is an error, and a missing program stops the run', async () => {
  const hung = await startEval(commandSuite('setInterval(() => {}, 1000)', 'timeoutSeconds: 0.2'));
  expect(hung.report.cases[0].error).toBe('The command did not finish in 0.2 s.');
  const missing = await startEval(
    suiteFolder(`output: { command: [./lost] }\ncriteria: [${equalsBest}]`),
  );
  expect(missing).toMatchObject({ status: 2, report: undefined });
  expect(missing.stderr).toContain('Cannot run ./lost: no such file');
});

test('Ctrl+C ends the commands and what they started', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const grandchild = JSON.stringify(
    `net.connect(${(server.address() as AddressInfo).port}, '127.0.0.1')`,
  );
  const script = `require('child_process').spawn(process.execPath, ['-e', ${grandchild}])`;
  const running = startEval(commandSuite(script), ['--concurrency', '1']);
  const [socket] = await once(server, 'connection');
  const hasEnded = once(socket.resume(), 'close');
  running.child.kill('SIGINT');
  await running;
  expect(running.child.signalCode).toBe('SIGINT');
  await hasEnded;
});

test('retrieved columns and the application are asked on every run, under the same ids', async () => {
  const server = await serverForTest();
  let edition = 1;
  const search = server.route('/search', ({ query }) =>
    edition === 2 && query.get('q') === 'Chile'
      ? { status: 404 }
      : { body: { hits: [{ text: `"${query.get('q')}" ${edition}` }] } },
  );
  const app = server.route('/app', ({ body }) => ({ body: { answer: body.context } }));
  const folder = suiteFolder(`columns:
  context:
    request: { url: "${search}", query: { q: "{{ country }}", top: 3 } }
    items: $.hits
    text: text
output:
  http:
    url: ${app}
    method: POST
    body: { context: "{{ context }}" }
    auth: { type: bearer, secretEnv: APP_KEY }
    jsonPath: $.answer
criteria: [{ name: Cites, type: contains, expected: { column: country } }]`);
  expect((await startEval(folder)).stderr).toMatch(/line 13: Set the .* APP_KEY/);

  const first = await startEval(folder, [], { APP_KEY: 'open-sesame' });
  expect(first.status).toBe(0);
  expect(server.requests[0].query.get('top')).toBe('3');
  const keysSent = server.requests.map(({ path, headers }) => `${path} ${headers.authorization}`);
  expect(new Set(keysSent)).toEqual(new Set(['/search undefined', '/app Bearer open-sesame']));

  edition = 2;
  const { report } = await startEval(folder, [], { APP_KEY: 'open-sesame' });
  expect(report.cases[0].output).toMatch(/Perú.* 2/);
  expect(report.cases[1].error).toMatch(/^Could not fetch context. .*404/);
  const identity = ({ snapshot, cases }) => [snapshot, cases.map(({ id }) => id)];
  expect(identity(report)).toEqual(identity(first.report));
});
