import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { passed } from '#core/grading/grader';
import { givenUp, timedOut } from '#core/grading/time-limit';
import { packList } from '#core/grading/verdicts/verdict-list';
import { GradingWorker } from './grading-worker';

/** Passes each output with its own text, and never returns from one that is its criterion's name. */
class FakeWorker {
  private texts: string[] = [];
  private isStuck = false;
  onmessage?: (event) => void;

  postMessage(request) {
    setTimeout(() => this.isStuck || this.grade(request));
  }

  terminate() {
    this.isStuck = true;
  }

  private grade({ config, outputs, stepwise }) {
    this.texts = outputs?.texts ?? this.texts;
    const reply = (verdicts, state, fingerprints?) =>
      this.onmessage?.({ data: { verdicts: packList(verdicts.splice(0)), state, fingerprints } });
    reply([], 'grading', new Float64Array(this.texts.map((text) => text.charCodeAt(0))));
    const made = [];
    for (const text of this.texts) {
      if (text === config.name) return this.terminate();
      made.push(passed(text));
      if (stepwise) reply(made, 'grading');
    }
    reply(made, 'done');
  }
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('Worker', FakeWorker);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Each letter of a batch is an output. Gives each task's verdicts, as the letters they are for. */
async function gradeAtOnce(
  names: string,
  batches: string[],
  signal = new AbortController().signal,
) {
  const worker = new GradingWorker();
  const configs = [...names].map((name) => ({ name, type: 'regex', pattern: '.' }));
  const marks = { [timedOut.reason]: '!', [givenUp.reason]: '-' };
  const tasks = batches.flatMap((batch) => {
    const cases = [...batch].map((text) => ({ cells: {}, output: { text } }));
    return configs.map(async (config) => {
      let got = '';
      const onVerdicts = (verdicts, prints) =>
        verdicts.forEach(({ reason }, at) => {
          if (prints) expect(prints[at]).toBe(batch.charCodeAt(got.length));
          got += marks[reason] ?? reason;
        });
      await worker.grade({ config, columns: [], cases, defers: false, onVerdicts, signal });
      return got;
    });
  });
  await vi.advanceTimersByTimeAsync(20_000);
  worker.close();
  return Promise.all(tasks);
}

test('a case that runs away is blamed alone, and the tasks behind it are sent again', async () => {
  const graded = await gradeAtOnce('xy', ['axb', 'cdy', 'ef']);
  expect(graded).toEqual(['a!b', 'axb', 'cdy', 'cd!', 'ef', 'ef']);
});

test('a criterion is given up in the batches already sent, and the others go on', async () => {
  const graded = await gradeAtOnce('xy', ['axxx', 'xxb', 'cd']);
  expect(graded).toEqual(['a!!!', 'axxx', '!!-', 'xxb', '--', 'cd']);
});

test('a cancel ends every task and blames no case', async () => {
  const cancel = new AbortController();
  setTimeout(() => cancel.abort(), 100);
  expect(await gradeAtOnce('x', ['ab', 'cx', 'de'], cancel.signal)).toEqual(['ab', '', '']);
});
