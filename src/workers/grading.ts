import type { ColumnId } from '#core/dataset/model';
import { type Graded, isDeferred, openRunner, type Runner } from '#core/grading/runner';
import type { Verdict } from '#core/grading/verdict';
import type { GradingReply, GradingRequest } from './grading-messages';

const replyEveryMs = 50;

let latest: { key: string; runner: Runner } | undefined;

async function runnerFor({ config, columns }: GradingRequest): Promise<Runner> {
  const key = JSON.stringify([config, columns]);
  if (latest?.key !== key) latest = { key, runner: await openRunner(config, columns) };
  return latest.runner;
}

/** Equal verdicts become one object, which is then copied, stored and held once. */
function shared(verdicts: readonly Verdict[]): Verdict[] {
  const byReason = new Map<string, Verdict>();
  return verdicts.map((verdict) => {
    if (isDeferred(verdict)) return verdict;
    const known = byReason.get(verdict.reason);
    const { status, score, label } = verdict;
    if (known?.status === status && known.score === score && known.label === label) return known;
    byReason.set(verdict.reason, verdict);
    return verdict;
  });
}

function reply(verdicts: readonly Verdict[], state: GradingReply['state']): void {
  postMessage({ verdicts: shared(verdicts), state } satisfies GradingReply);
}

async function flush(results: readonly Graded[], state: GradingReply['state']): Promise<void> {
  if (!results.some((result) => result instanceof Promise))
    return reply(results as Verdict[], state);
  reply([], 'waiting');
  reply(await Promise.all(results.map(async (result) => result)), state);
}

async function grade(request: GradingRequest): Promise<void> {
  const runner = await runnerFor(request);
  reply([], 'grading');
  let results: Graded[] = [];
  let replyAt = Date.now() + replyEveryMs;
  for (const [index, text] of request.outputs.entries()) {
    const cells: Record<ColumnId, string> = {};
    for (const [id, texts] of request.cells) cells[id] = texts[index] ?? '';
    results.push(
      runner({ text, error: request.outputErrors.get(index), ...request.facts?.[index] }, cells),
    );
    if (request.stepwise || Date.now() > replyAt) {
      await flush(results, 'grading');
      results = [];
      replyAt = Date.now() + replyEveryMs;
    }
  }
  await flush(results, 'done');
}

addEventListener('message', ({ data }: MessageEvent<GradingRequest>) => {
  grade(data).catch(reportError);
});
