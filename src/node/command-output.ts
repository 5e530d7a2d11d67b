import { spawnSync, type ChildProcess } from 'node:child_process';
import spawn from 'cross-spawn';
import type { Output } from '#core/model/dataset';
import { limits } from '#core/model/limits';
import { RunStopped } from '#core/services/services';
import { ifProcessEnds } from './clean-up';
import { causeOf } from './files';

/** For a command, a task or a check. */
export interface Limits {
  readonly timeoutMs: number;
  /** What is under way puts its cancel here, since Node warns when many listen to one signal. */
  readonly cancels: Set<() => void>;
}

/** The cause is on the last line of a traceback. This much fits the summary's line for a reason. */
const stderrKept = 240;
/** How long a process that left the command's group may go on holding its pipes. */
const drainMs = 1000;
const hasGroups = process.platform !== 'win32';
// On Windows, Python's pipes have the local code page.
const env = { PYTHONIOENCODING: 'utf-8', ...process.env };

/** With whatever it started: `npm run` and shell scripts leave the work to a child. */
function kill({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (hasGroups) process.kill(-pid, 'SIGKILL');
    else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
  } catch {
    // It has ended already.
  }
}

/** A command that fails gives an output with an error. One that cannot start stops the run. */
export function commandOutput(
  [program = '', ...args]: readonly string[],
  input: string,
  folder: string,
  { timeoutMs, cancels }: Limits,
): Promise<Output> {
  return new Promise((resolve, reject) => {
    const start = performance.now();
    const child = spawn(program, args, { cwd: folder, env, detached: hasGroups });
    // In a group of its own, the command would not hear a Ctrl+C.
    const end = (): void => kill(child);
    const forget = ifProcessEnds(end);
    cancels.add(end);
    function release(): void {
      forget();
      cancels.delete(end);
    }
    const decoder = new TextDecoder('utf-8', { fatal: true });
    let [stdout, stderr, latencyMs] = ['', '', 0];
    let fault: string | undefined;
    function giveUp(reason: string): void {
      fault ??= reason;
      kill(child);
    }
    function read(bytes?: Buffer): void {
      if (fault) return;
      try {
        stdout += decoder.decode(bytes, { stream: bytes !== undefined });
      } catch {
        giveUp('wrote something that is not UTF-8 text');
      }
      if (stdout.length > limits.cellLength) giveUp('wrote more than an output can hold');
    }
    let timer = setTimeout(giveUp, timeoutMs, `did not finish in ${timeoutMs / 1000} s`);

    child.on('error', (error) => {
      clearTimeout(timer);
      release();
      reject(new RunStopped(`Cannot run ${program}: ${causeOf(error)}.`));
    });
    child.stdout?.on('data', read);
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-2 * stderrKept);
    });
    // A command need not read its input.
    child.stdin?.on('error', () => {}).end(input);

    child.on('exit', () => {
      latencyMs = Math.round(performance.now() - start);
      kill(child);
      clearTimeout(timer);
      // After the next poll, so that a stall of this process does not cut off what is in the pipes.
      const hangUp = (): void => [child.stdout, child.stderr].forEach((pipe) => pipe?.destroy());
      timer = setTimeout(() => setImmediate(hangUp), drainMs);
    });
    child.on('close', (code, endedBy) => {
      clearTimeout(timer);
      release();
      if (code !== 0) fault ??= endedBy ? `was ended by ${endedBy}` : `exited with code ${code}`;
      read();
      if (!fault) return resolve({ text: stdout.replace(/\r?\n$/, ''), latencyMs });
      const tail = stderr.trim();
      const shown = tail.length > stderrKept ? `…${tail.slice(-stderrKept)}` : tail;
      resolve({ text: '', error: `The command ${fault}${shown ? `: ${shown}` : '.'}` });
    });
  });
}
