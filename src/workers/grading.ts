import { inputColumns } from '#core/grading/input-column';
import { type PendingVerdict, isDeferred, openRunner, type Runner } from '#core/grading/runner';
import { fingerprinter, outputFingerprint } from '#core/grading/verdicts/verdict-keys';
import { packList } from '#core/grading/verdicts/verdict-list';
import type { ColumnId, Output } from '#core/model/dataset';
import type { Verdict } from '#core/model/verdict';
import type { GradingReply, GradingRequest } from './grading-messages';

const replyEveryMs = 50;
/** Reading the clock costs as much as a simple check. */
const casesPerClockReading = 16;

/** A failure with a longer reason quotes its case, so it is seldom repeated, and slow to look up. */
const longestSharedReason = 80;

const lanes: ({ key: string; runner: Runner } | undefined)[] = [];
let cases: { output: Output; cells: Record<ColumnId, string> }[] = [];
let outputFingerprints: number[] = [];
/** By the ids of the columns that went into them, since criteria often read the same ones. */
const knownFingerprints = new Map<string, Float64Array>();

async function runnerFor({ config, columns, lane }: GradingRequest): Promise<Runner> {
  const key = JSON.stringify([config, columns]);
  if (lanes[lane]?.key !== key) lanes[lane] = { key, runner: await openRunner(config, columns) };
  return lanes[lane].runner;
}

function receiveCases({ outputs, cells: columns }: GradingRequest): void {
  if (outputs) {
    const { texts, errors } = outputs;
    cases = texts.map((text, index) => ({ output: { text, error: errors.get(index) }, cells: {} }));
    outputFingerprints = cases.map(outputFingerprint);
    knownFingerprints.clear();
  }
  for (const [id, texts] of columns) {
    cases.forEach(({ cells }, index) => (cells[id] = texts[index] ?? ''));
  }
}

/** Equal verdicts become one object, which is then copied, stored and held once. */
function shared(verdicts: readonly Verdict[]): Verdict[] {
  const byReason = new Map<string, Verdict>();
  return verdicts.map((verdict) => {
    if (
      isDeferred(verdict) ||
      (verdict.status === 'fail' && verdict.reason.length > longestSharedReason)
    )
      return verdict;
    const known = byReason.get(verdict.reason);
    const { status, score, label } = verdict;
    if (known?.status === status && known.score === score && known.label === label) return known;
    byReason.set(verdict.reason, verdict);
    return verdict;
  });
}

function reply(
  verdicts: readonly Verdict[],
  state: GradingReply['state'],
  fingerprints?: Float64Array,
): void {
  postMessage({ verdicts: packList(shared(verdicts)), state, fingerprints } satisfies GradingReply);
}

async function flush(
  results: readonly PendingVerdict[],
  state: GradingReply['state'],
): Promise<void> {
  if (!results.some((result) => result instanceof Promise))
    return reply(results as Verdict[], state);
  reply([], 'waiting');
  reply(await Promise.all(results.map(async (result) => result)), state);
}

function fingerprintsOf(
  { config, columns, facts }: GradingRequest,
  inputs: typeof cases,
): Float64Array {
  const key = JSON.stringify(inputColumns(config, columns).map(({ id }) => id));
  const known = !facts && knownFingerprints.get(key);
  if (known) return known;
  const fingerprintOf = fingerprinter(config, columns);
  const made = new Float64Array(inputs.length);
  inputs.forEach((each, index) => (made[index] = fingerprintOf(each, outputFingerprints[index])));
  if (!facts) knownFingerprints.set(key, made);
  return made;
}

async function grade(request: GradingRequest): Promise<void> {
  receiveCases(request);
  const runner = await runnerFor(request);
  const { facts, stepwise } = request;
  const inputs = facts
    ? cases.map(({ output, cells }, index) => ({ output: { ...output, ...facts[index] }, cells }))
    : cases;
  reply([], 'grading', fingerprintsOf(request, inputs));
  let results: PendingVerdict[] = [];
  let replyAt = Date.now() + replyEveryMs;
  for (const { output, cells } of inputs) {
    const count = results.push(runner(output, cells));
    if (stepwise || (count % casesPerClockReading === 0 && Date.now() > replyAt)) {
      await flush(results, 'grading');
      results = [];
      replyAt = Date.now() + replyEveryMs;
    }
  }
  await flush(results, 'done');
}

let turn = Promise.resolve();
addEventListener('message', ({ data }: MessageEvent<GradingRequest>) => {
  turn = turn.then(() => grade(data)).catch(reportError);
});
