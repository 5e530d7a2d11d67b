import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { commandPath } from '../../cli/testing/command';

/** The built command, once it listens. The caller stops it. */
export async function startTeam(...flags: string[]) {
  const child = spawn(process.execPath, [commandPath, 'team', ...flags]);
  const ended = Promise.all([once(child, 'exit'), text(child.stderr)]).then(
    ([[status], stderr]) => ({ status, stderr }),
  );
  const [output] = await Promise.race([
    once(child.stdout, 'data'),
    ended.then(({ stderr }) => [stderr]),
  ]);
  const printed = String(output);
  const address = /server is at (\S+)\//.exec(printed)?.[1];
  if (!address) throw new Error(printed);
  function stop(signal: NodeJS.Signals = 'SIGKILL') {
    child.kill(signal);
    return ended;
  }
  return { address, link: /link: (\S+)/.exec(printed)?.[1], pid: child.pid!, stop };
}
