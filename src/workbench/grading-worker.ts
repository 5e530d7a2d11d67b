import { type Case, cellOf, type Column } from '#core/dataset/model';
import { factsReader, inputColumns } from '#core/grading/columns';
import type { CriterionConfig } from '#core/grading/criterion';
import { caseLimitMs, timedOut } from '#core/grading/time-limit';
import type { Verdict } from '#core/grading/verdict';
import { Problem } from '#core/problem';
import type { GradingReply, GradingRequest } from '#workers/grading-messages';

/** After this silence the batch is redone case by case, which costs time but blames no case. */
const suspicionMs = 200;
const tickMs = 50;

export interface GradingTask {
  readonly config: CriterionConfig;
  readonly columns: readonly Column[];
  /** Each has an output. */
  readonly cases: readonly Case[];
  /** Gets the verdicts in the cases' order, some at a time. */
  readonly onVerdicts: (verdicts: readonly Verdict[]) => void;
  readonly signal: AbortSignal;
}

function requestFor(
  { config, columns }: GradingTask,
  cases: readonly Case[],
  stepwise: boolean,
): GradingRequest {
  const outputErrors = new Map<number, string>();
  const outputs = cases.map(({ output }, index) => {
    if (output?.error !== undefined) outputErrors.set(index, output.error);
    return output?.text ?? '';
  });
  const cells = inputColumns(config, columns).map(
    ({ id }) => [id, cases.map((testCase) => cellOf(testCase, id))] as const,
  );
  const factsOf = factsReader(config);
  const facts = factsOf && cases.map(({ output }) => output && factsOf(output));
  return { config, columns, outputs, outputErrors, facts, cells, stepwise };
}

/** Grades off the page's thread, one task at a time, and replaces a worker that gets stuck. */
export class GradingWorker {
  private worker: Worker | undefined;

  /** Resolves early, without an error, when the task's signal aborts. */
  async grade(task: GradingTask): Promise<void> {
    let done = 0;
    const deliver = (verdicts: readonly Verdict[]): void => {
      if (verdicts.length > 0) task.onVerdicts(verdicts);
      done += verdicts.length;
    };
    for (let stepwise = false; done < task.cases.length && !task.signal.aborted; stepwise = true) {
      const request = requestFor(task, task.cases.slice(done), stepwise);
      const outcome = await this.attempt(request, deliver, task.signal);
      if (outcome === 'silent' && stepwise && done < task.cases.length) deliver([timedOut]);
    }
  }

  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private attempt(
    request: GradingRequest,
    deliver: (verdicts: readonly Verdict[]) => void,
    signal: AbortSignal,
  ): Promise<'done' | 'silent' | 'aborted'> {
    const worker = (this.worker ??= new Worker(new URL('../workers/grading.ts', import.meta.url), {
      type: 'module',
    }));
    return new Promise((resolve, reject) => {
      const listening = new AbortController();
      const options = { signal: listening.signal };
      let isGrading = false;
      let silentMs = 0;
      let lastTick = performance.now();

      const stop = (outcome: 'done' | 'silent' | 'aborted' | Problem): void => {
        clearInterval(watchdog);
        listening.abort();
        if (outcome !== 'done') this.close();
        if (outcome instanceof Problem) reject(outcome);
        else resolve(outcome);
      };
      const watchdog = setInterval(() => {
        // A late tick means that the page or the machine stalled, which is not the case's doing.
        if (isGrading) silentMs += Math.min(performance.now() - lastTick, 2 * tickMs);
        lastTick = performance.now();
        if (silentMs >= (request.stepwise ? caseLimitMs : suspicionMs)) stop('silent');
      }, tickMs);
      const onReply = ({ data }: MessageEvent<GradingReply>): void => {
        isGrading = data.state === 'grading';
        silentMs = 0;
        lastTick = performance.now();
        deliver(data.verdicts);
        if (data.state === 'done') stop('done');
      };
      const onError = ({ message }: ErrorEvent): void =>
        stop(
          new Problem(`Grading stopped: ${message || 'the grader did not load. Reload the page'}`),
        );

      worker.addEventListener('message', onReply, options);
      worker.addEventListener('error', onError, options);
      signal.addEventListener('abort', () => stop('aborted'), options);
      worker.postMessage(request);
    });
  }
}
