import { spawn, type ChildProcess } from 'node:child_process';
import { limits } from '#core/dataset/limits';
import type { Output } from '#core/dataset/model';
import { RunStopped } from '#core/prompt/services';
import { causeOf } from './files';

export interface CommandOptions {
  readonly folder: string;
  readonly timeoutMs: number;
}

/** The cause is on the last line of a traceback. This much fits the summary's line for a reason. */
const stderrKept = 240;
const hasGroups = process.platform !== 'win32';
const running = new Set<ChildProcess>();

/** With whatever it started: `npm run` and shell scripts leave the work to a child. */
function stop(child: ChildProcess): void {
  try {
    if (child.pid) process.kill(hasGroups ? -child.pid : child.pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
  child.stdout?.destroy();
  child.stderr?.destroy();
}

const endings = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** In groups of their own, the commands would not hear a Ctrl+C. */
function stopAll(signal: NodeJS.Signals): void {
  running.forEach(stop);
  for (const each of endings) process.off(each, stopAll);
  process.kill(process.pid, signal);
}

function track(child: ChildProcess): void {
  if (running.size === 0) for (const signal of endings) process.on(signal, stopAll);
  running.add(child);
  child.on('close', () => {
    running.delete(child);
    if (running.size === 0) for (const signal of endings) process.off(signal, stopAll);
  });
}

/** A command that fails gives an output with an error. One that cannot start stops the run. */
export function commandOutput(
  [program = '', ...args]: readonly string[],
  input: string,
  { folder, timeoutMs }: CommandOptions,
): Promise<Output> {
  return new Promise((resolve, reject) => {
    const start = performance.now();
    const child = spawn(program, args, { cwd: folder, detached: hasGroups });
    track(child);
    let [stdout, stderr] = ['', ''];
    let fault: string | undefined;
    function giveUp(reason: string): void {
      fault ??= reason;
      stop(child);
    }
    const timer = setTimeout(giveUp, timeoutMs, `did not finish in ${timeoutMs / 1000} s`);

    child.on('error', (error) => {
      clearTimeout(timer);
      reject(new RunStopped(`Cannot run ${program}: ${causeOf(error)}.`));
    });
    if (child.pid === undefined) return;
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      stdout += text;
      if (stdout.length > limits.cellLength) giveUp('wrote more than an output can hold');
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-2 * stderrKept);
    });
    // A command need not read its input.
    child.stdin.on('error', () => {}).end(input);

    child.on('close', (code, signal) => {
      clearTimeout(timer);
      if (code !== 0) fault ??= signal ? `was ended by ${signal}` : `exited with code ${code}`;
      if (fault) {
        const tail = stderr.trim();
        const shown = tail.length > stderrKept ? `…${tail.slice(-stderrKept)}` : tail;
        resolve({ text: '', error: `The command ${fault}${shown ? `: ${shown}` : '.'}` });
      } else {
        const latencyMs = Math.round(performance.now() - start);
        resolve({ text: stdout.replace(/\r?\n$/, ''), latencyMs });
      }
    });
  });
}
