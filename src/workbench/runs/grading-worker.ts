import type { CriterionConfig } from '#core/grading/criterion';
import { factsReader } from '#core/grading/descriptors';
import { inputColumns } from '#core/grading/input-column';
import { caseLimitMs, givenUp, timedOut, TimeoutStreak } from '#core/grading/time-limit';
import { unpackList } from '#core/grading/verdicts/verdict-list';
import { type Case, cellOf, type ColumnId } from '#core/model/dataset';
import { Problem } from '#core/model/problem';
import type { Verdict } from '#core/model/verdict';
import type { LocalGrading } from '#core/run/engine';
import type { GradingReply, GradingRequest, Outputs } from '#workers/grading-messages';

/** After this silence the batch is redone case by case, which costs time but blames no case. */
const suspicionMs = 200;
const tickMs = 50;

interface Task extends LocalGrading {
  readonly timeouts: TimeoutStreak;
  readonly end: (failure?: Error) => void;
  /** How many of its cases have their verdict. */
  done: number;
  stepwise: boolean;
  /** Of all its cases. */
  prints?: Float64Array;
}

function outputsOf(cases: readonly Case[]): Outputs {
  const errors = new Map<number, string>();
  const texts = cases.map(({ output }, index) => {
    if (output?.error !== undefined) errors.set(index, output.error);
    return output?.text ?? '';
  });
  return { texts, errors };
}

function deliver(task: Task, verdicts: readonly Verdict[]): void {
  if (verdicts.length > 0) task.onVerdicts(verdicts, task.prints?.subarray(task.done));
  task.done += verdicts.length;
  for (const verdict of verdicts) task.timeouts.note(verdict);
}

/**
 * Grades off the page's thread, and replaces a worker that gets stuck. Tasks are sent at once and
 * done in turn, so the worker need not wait for the page, and a silence is always the first task's.
 */
export class GradingWorker {
  private running: { worker: Worker; watchdog: ReturnType<typeof setInterval> } | undefined;
  private tasks: Task[] = [];
  /** What the worker will hold when it comes to the next request. */
  private sent: { cases: readonly Case[]; columns: Set<ColumnId> } | undefined;
  private timeouts = new WeakMap<CriterionConfig, TimeoutStreak>();
  /** Criteria that take turns have a lane each, so that none is set up twice. */
  private readonly lanes = new Map<string, number>();
  /** Set while the worker is grading. */
  private silence: { ms: number; lastTick: number } | undefined;

  /** Given the same array of cases again, it copies only the columns not yet sent. */
  readonly grade = (grading: LocalGrading): Promise<void> =>
    new Promise((resolve, reject) => {
      const { config, signal } = grading;
      const timeouts = this.timeouts.get(config) ?? new TimeoutStreak();
      this.timeouts.set(config, timeouts);
      const onAbort = (): void => this.restart();
      signal.addEventListener('abort', onAbort);
      const end = (failure?: Error): void => {
        signal.removeEventListener('abort', onAbort);
        if (failure) reject(failure);
        else resolve();
      };
      this.send({ ...grading, timeouts, end, done: 0, stepwise: false });
    });

  /** Loads the worker ahead of its first task. */
  start(): Worker {
    if (this.running) return this.running.worker;
    const worker = new Worker(new URL('../../workers/grading.ts', import.meta.url), {
      type: 'module',
    });
    worker.onmessage = ({ data }: MessageEvent<GradingReply>) => this.onReply(data);
    worker.onerror = ({ message }) =>
      this.close(
        new Problem(`Grading stopped: ${message || 'the grader did not load. Reload the page'}`),
      );
    this.running = { worker, watchdog: setInterval(() => this.onTick(), tickMs) };
    return worker;
  }

  /** A criterion that was given up gets another chance, as on another variant's outputs. */
  forgetTimeouts(): void {
    this.timeouts = new WeakMap();
  }

  close(failure?: Error): void {
    for (const task of this.stop()) task.end(failure);
  }

  /** Returns the tasks that were not finished. */
  private stop(): Task[] {
    if (this.running) {
      const { worker, watchdog } = this.running;
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      clearInterval(watchdog);
    }
    this.running = this.sent = this.silence = undefined;
    return this.tasks.splice(0);
  }

  private restart(): void {
    for (const task of this.stop()) this.send(task);
  }

  private send(task: Task): void {
    const cases = task.done > 0 ? task.cases.slice(task.done) : task.cases;
    if (task.signal.aborted || cases.length === 0) return task.end();
    if (task.timeouts.isTooLong) {
      task.onVerdicts(cases.map(() => givenUp));
      return task.end();
    }
    this.start().postMessage(this.requestFor(task, cases));
    this.tasks.push(task);
  }

  private requestFor({ config, columns, stepwise }: Task, cases: readonly Case[]): GradingRequest {
    const lane = this.lanes.get(config.name) ?? this.lanes.size;
    this.lanes.set(config.name, lane);
    const held = this.sent?.cases === cases ? this.sent : undefined;
    const sent = (this.sent = held ?? { cases, columns: new Set() });
    const cells = inputColumns(config, columns)
      .filter(({ id }) => !sent.columns.has(id))
      .map(({ id }) => [id, cases.map((testCase) => cellOf(testCase, id))] as const);
    for (const [id] of cells) sent.columns.add(id);
    const factsOf = factsReader(config);
    const facts = factsOf && cases.map(({ output }) => output && factsOf(output));
    const outputs = held ? undefined : outputsOf(cases);
    return { config, columns, lane, outputs, facts, cells, stepwise };
  }

  private onReply({ state, verdicts, fingerprints }: GradingReply): void {
    const [task] = this.tasks;
    if (!task) return;
    this.silence = state === 'grading' ? { ms: 0, lastTick: performance.now() } : undefined;
    if (task.done === 0) task.prints = fingerprints ?? task.prints;
    if (state === 'done') this.tasks.shift();
    deliver(task, unpackList(verdicts));
    if (state === 'done') task.end();
    else if (task.timeouts.isTooLong) this.restart();
  }

  private onTick(): void {
    const { silence } = this;
    const [task] = this.tasks;
    if (!silence || !task) return;
    // A late tick means that the page or the machine stalled, which is not the case's doing.
    silence.ms += Math.min(performance.now() - silence.lastTick, 2 * tickMs);
    silence.lastTick = performance.now();
    if (silence.ms < (task.stepwise ? caseLimitMs : suspicionMs)) return;
    if (task.stepwise && task.done < task.cases.length) deliver(task, [timedOut]);
    task.stepwise = true;
    this.restart();
  }
}
