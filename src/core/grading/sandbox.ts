import releaseSync from '@jitl/quickjs-wasmfile-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import { messageOf, Problem } from '#core/model/problem';
import type { Row } from './grader';
import { scriptLimitMs, scriptTimedOut } from './time-limit';

const memoryLimitMb = 128;
const pagesPerMb = 16;
const outOfMemory = `The code needed more than ${memoryLimitMb} MB of memory and was stopped`;

interface Sandbox {
  /** What the code returned, as JSON would carry it. Throws a Problem if the code threw. */
  readonly call: (output: string, row: Row) => unknown;
}

/** A browser fetches the engine by itself. The bundled command carries it as a data URL. */
async function bundledEngine(): Promise<ArrayBuffer> {
  const { default: url } = await import('@jitl/quickjs-wasmfile-release-sync/wasm?url&inline');
  const binary = atob(url.slice(url.indexOf(',') + 1));
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index)).buffer;
}

/** Runs inside the sandbox. JSON carries the texts both ways, NUL characters included. */
const harness = `(code) => {
  const { parse, stringify } = JSON;
  globalThis.console = { log() {}, info() {}, warn() {}, error() {}, debug() {} };
  const grade = new Function('output', 'row', code);
  const plain = (_, value) =>
    value instanceof Promise ? 'a promise' : typeof value === 'number' && !isFinite(value) ? String(value) : value;
  const strictRow = {
    get(row, name) {
      if (typeof name === 'symbol' || name in row || name === 'toJSON') return row[name];
      throw new ReferenceError('There is no column "' + name + '". The columns are: ' + Object.keys(row).join(', '));
    },
  };
  return (input) => {
    const [output, row] = parse(input);
    return stringify({ returned: grade(output, new Proxy(row, strictRow)) }, plain);
  };
}`;

function describe(thrown: unknown): string {
  const { name = 'Error', message } = Object(thrown) as { name?: string; message?: string };
  if (message === 'interrupted') return scriptTimedOut;
  // With no memory left for an error object, QuickJS throws null.
  if (message === 'out of memory' || thrown === null || thrown === '') return outOfMemory;
  return message === undefined ? `The code threw ${JSON.stringify(thrown)}` : `${name}: ${message}`;
}

function callWithText(context: QuickJSContext, callee: QuickJSHandle, text: string): QuickJSHandle {
  const result = context
    .newString(text)
    .consume((argument) => context.callFunction(callee, context.undefined, argument));
  if (!result.error) return result.value;
  throw new Problem(describe(result.error.consume((error): unknown => context.dump(error))));
}

/**
 * QuickJS has no network, files or timers. Each sandbox is a WebAssembly instance of its own,
 * whose memory cannot grow past the limit and is collected with it.
 */
export async function openSandbox(code: string): Promise<Sandbox> {
  const quickJs = await newQuickJSWASMModuleFromVariant(
    newVariant(releaseSync, {
      wasmBinary: import.meta.env.SSR ? bundledEngine : undefined,
      wasmMemory: new WebAssembly.Memory({
        initial: 16 * pagesPerMb,
        maximum: memoryLimitMb * pagesPerMb,
      }),
    }),
  );
  let deadline = Infinity;
  let polls = 0;

  function start(): { context: QuickJSContext; grade: QuickJSHandle } {
    // Code that closes the function early runs as it is compiled.
    deadline = Date.now() + scriptLimitMs;
    polls = 0;
    const context = quickJs.newContext();
    context.runtime.setMaxStackSize(128 * 1024);
    // A pause of the whole process also passes the deadline, so the code must have worked too.
    context.runtime.setInterruptHandler(() => ++polls > 10 && Date.now() > deadline);
    const grade = context
      .unwrapResult(context.evalCode(harness))
      .consume((wrap) => callWithText(context, wrap, code));
    return { context, grade };
  }

  let running = start();
  return {
    call(output, row) {
      const { context, grade } = running;
      const input = JSON.stringify([output, row]);
      deadline = Date.now() + scriptLimitMs;
      polls = 0;
      try {
        const reply = callWithText(context, grade, input).consume((text) =>
          context.getString(text),
        );
        return (JSON.parse(reply) as { returned?: unknown }).returned;
      } catch (error) {
        if (messageOf(error) === outOfMemory) {
          // What the code left in global variables would starve the cases that follow.
          grade.dispose();
          context.dispose();
          running = start();
        }
        throw error;
      }
    },
  };
}
