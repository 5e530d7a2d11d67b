import { caseAsJson } from '#core/formats/export-source';
import { costsTokens } from '#core/grading/descriptors';
import type { Case, VariantId } from '#core/model/dataset';
import { caseIn, firstVariant, settingsIn, variantsOf } from '#core/model/variants';
import { isHeld, someOf } from '#core/model/lists/sequence';
import { counted } from '#core/model/wording';
import { conclude, type Conclusion, type RunChoices } from '#core/report/conclude';
import { ReplyLog } from '#core/report/reply-log';
import { spoolsOn, type Shelf } from '#core/report/spool';
import type { Check } from '#core/run/ask';
import { Collector, isUnreached, type CollectedWork } from '#core/run/collector';
import { run, type Sink } from '#core/run/engine';
import { produces, type MakeOutput, type Source } from '#core/run/produce';
import { attemptsOf, type Results } from '#core/run/results';
import {
  defaultConcurrency,
  defaultTimeoutMs,
  noNetwork,
  type Services,
} from '#core/services/services';
import { modelUses } from '#core/suite/keys';
import { outputsOf, type SuiteOutput } from '#core/suite/outputs';
import type { Suite } from '#core/suite/suite';
import { CaseReader } from './case-reader';
import type { LoadedSuite } from './load-suite';
import { selectCases, selectCriteria, selectVariants } from './selection';
import { Survey, type NamedSource } from './survey';
import { Watchdog } from './watchdog';
import type { Limits } from './command-output';

export interface Progress {
  readonly step: 'outputs' | 'verdicts';
  readonly done: number;
  readonly total: number;
}

/** A program's own function, which makes outputs. `repeat` counts from 0. */
export type Task = (testCase: Case, limits: Limits, repeat: number) => ReturnType<MakeOutput>;

export interface RunOptions extends RunChoices {
  readonly repeat?: number;
  readonly concurrency?: number;
  readonly cache: boolean;
  /** In place of the suite's `output`. */
  readonly task?: Task;
  /** By the name of the variant whose outputs each makes. */
  readonly variantTasks?: ReadonlyMap<string, Task>;
  readonly skipVariants?: boolean;
  /** By the name of the criterion whose grader each replaces. */
  readonly checks?: ReadonlyMap<string, (limits: Limits) => Check>;
  /** The dataset's cases, for a caller that wants their snapshot afterwards. */
  readonly reader?: CaseReader;
  /** Without one, all results stay in memory. */
  readonly shelf?: Shelf;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly tell: (notice: string) => void;
}

function needsNetwork(suite: Suite): boolean {
  const hasRequest = outputsOf(suite).some(([, { http }]) => http);
  return hasRequest || !!suite.columns || modelUses(suite).length > 0;
}

function metered(services: Services, replies: ReplyLog): Services {
  return {
    ...services,
    async chat(request) {
      const reply = await services.chat(request);
      const { latencyMs, inputTokens, outputTokens } = reply;
      replies.push({ modelName: request.model, latencyMs, inputTokens, outputTokens });
      return reply;
    },
  };
}

async function commandOf(
  { command }: SuiteOutput,
  { dataset, folder }: LoadedSuite,
  limits: Limits,
): Promise<MakeOutput | undefined> {
  if (!command) return undefined;
  const { commandOutput } = await import('./command-output');
  return (each) => commandOutput(command, caseAsJson(each, dataset.columns), folder, limits);
}

/** Whether anything was made or judged that a new run would have to pay for again. */
function hasPaidWork({ criteria }: Suite, results: Results): boolean {
  return someOf(results, (result) =>
    attemptsOf(result).some(
      ({ output, verdicts }) =>
        (output?.latencyMs !== undefined && !output.error) ||
        criteria.some((config, at) => costsTokens(config) && verdicts[at]?.score !== undefined),
    ),
  );
}

/** What a task replaces is not called, and needs no key. */
function withTasks(suite: Suite, { task, variantTasks = new Map() }: RunOptions): Suite {
  const variants = new Map(suite.variants);
  for (const name of variantTasks.keys()) variants.set(name, {});
  return { ...suite, output: task ? {} : suite.output, variants };
}

/** Runs a suite and applies its gate, for the command and the library. It prints nothing. */
export async function runSuite(whole: LoadedSuite, options: RunOptions): Promise<Conclusion> {
  const { task, checks, tell, onProgress, concurrency = defaultConcurrency } = options;
  const chosen = selectCriteria(whole, options.only?.criteria);
  const file = { ...chosen, suite: withTasks(chosen.suite, options) };
  const { suite, dataset } = file;
  const { repeat = suite.repeat } = options;
  const { reader = new CaseReader(dataset, false) } = options;
  const cases = (): Iterable<Case> => selectCases(suite, reader, options);
  const { timeoutSeconds = defaultTimeoutMs / 1000 } = suite;
  const { signal = new AbortController().signal } = options;
  const limits = { timeoutMs: Math.ceil(timeoutSeconds * 1000), cancels: new Set<() => void>() };
  const network = { timeoutMs: limits.timeoutMs, signal, concurrency, cache: options.cache, tell };
  const called = { ...suite, variants: selectVariants(suite, options.skipVariants) };

  let underWay = 0;
  const { columns, settings } = dataset;
  async function sourceOf(variant: VariantId, output: SuiteOutput, own?: Task): Promise<Source> {
    if (own) return { columns, make: (each) => own(each, limits, underWay) };
    const { prompt, request } = settingsIn(settings, variant);
    return { prompt, request, columns, make: await commandOf(output, file, limits) };
  }
  const source = await sourceOf(firstVariant, suite.output, task);
  const named: NamedSource[] = [];
  for (const { id, name } of variantsOf(settings).slice(1)) {
    const output = called.variants?.get(name);
    if (!output) continue;
    const own = await sourceOf(id, output, options.variantTasks?.get(name));
    named.push({ ...own, name, variant: id });
  }
  const graded = options.skipVariants ? [] : named;
  const isRecorded = suite.output.column !== undefined;
  const survey = new Survey({
    ...{ source, others: named, graded, isRecorded },
    criteria: dataset.criteria.length,
    repeat: repeat ?? 1,
  });
  // A run that pays for nothing has nothing to say first, and can count its cases as it goes.
  const isFree = isRecorded && !needsNetwork(called) && ![source, ...named].some(produces);
  const looksAhead = !isFree || isHeld(dataset.cases);
  if (looksAhead) for (const each of cases()) survey.see(each);

  // Only a suite that makes calls pays for loading the providers.
  const { openServices, cache } = needsNetwork(called)
    ? (await import('./network')).openNetwork({ ...file, suite: called }, network)
    : { openServices: () => noNetwork(concurrency) };
  const services = openServices();
  const others = named.map((each) => ({ ...each, services: openServices() }));
  const newStore =
    options.shelf &&
    spoolsOn(
      options.shelf,
      dataset.criteria.map(({ config }) => config),
    );
  // Each variant has a copy of the criterion, so the watchdog gives up on one variant at a time.
  const collectorFor = (variant: VariantId, from: Source): Collector =>
    new Collector(
      dataset.criteria.map(({ config }) => {
        const check = checks?.get(config.name)?.(limits);
        return { config: { ...config }, columns, settings: settingsIn(settings, variant), check };
      }),
      from,
      newStore,
    );
  const collector = collectorFor(firstVariant, source);
  const collectors = new Map(
    graded.map((each) => [each.variant, collectorFor(each.variant, each)]),
  );
  function* casesIn(variant: VariantId, some: Iterable<Case>): Generator<Case> {
    for (const each of some) yield caseIn(each, variant);
  }
  const { cautions } = survey;
  for (const notice of [...survey.notices, ...cautions]) tell(notice);
  const done = { outputs: 0, verdicts: 0 };
  const advance = (step: Progress['step'], count: number): void => {
    done[step] += count;
    onProgress?.({ step, done: done[step], total: Math.round(survey.totals[step] / reader.share) });
  };
  const sink: Sink<CollectedWork> = {
    beginRepeat(number) {
      underWay = number;
      cache?.beginRepeat(number);
      for (const each of [collector, ...collectors.values()]) each.beginRepeat();
    },
    output(testCase, produced) {
      (testCase.variant ? collectors.get(testCase.variant) : collector)?.output(testCase, produced);
      cache?.settle();
      advance('outputs', 1);
    },
    verdicts(work, start, verdicts) {
      collector.verdicts(work, start, verdicts);
      cache?.forget(verdicts.flatMap(({ raw }) => raw ?? []));
      advance('verdicts', verdicts.length);
    },
    endBatch() {
      cache?.settle();
      for (const each of [collector, ...collectors.values()]) each.endBatch();
    },
  };
  const judgeReplies = new ReplyLog();
  const judges = metered(services, judgeReplies);
  const cancel = (): void => limits.cancels.forEach((each) => each());
  signal.addEventListener('abort', cancel);
  // The main output is judged first, so that a quota which runs out is spent on the gate.
  function toGrade(batch: readonly Case[]): CollectedWork[] {
    if (!looksAhead && underWay === 0) for (const each of batch) survey.see(each);
    return [
      ...collector.toGrade(batch),
      ...[...collectors].flatMap(([variant, each]) => each.toGrade([...casesIn(variant, batch)])),
    ];
  }
  const ending = await run(
    { cases, source, others, toGrade, repeat },
    { services, judges, gradeLocal: new Watchdog().grade, sink, signal },
  ).finally(() => signal.removeEventListener('abort', cancel));

  // After a server's stop, the repeat under way still gives every case a result. A cancel does not.
  const isWhole = !ending || (!signal.aborted && underWay + 1 === (repeat ?? 1));
  const results = collector.results(cases(), repeat, isWhole);
  const variants = graded.map(({ name, variant }) => ({
    name,
    cases: collectors.get(variant)?.results(casesIn(variant, cases()), repeat, isWhole) ?? [],
  }));
  const isOfVariants =
    graded.length > 0 && !signal.aborted && !(ending && someOf(results, isUnreached));
  const stop = isOfVariants ? undefined : ending;
  if (ending && !stop) tell(`The variants were not graded to the end. ${ending.message}`);
  // With nothing to show, as after a bad key, an earlier report is worth more than a new one.
  if (stop && !signal.aborted && !hasPaidWork(suite, results)) throw stop;
  if (cache?.reused) {
    const replies = counted(cache.reused, 'reply', 'replies');
    const caution = `${replies} came from the cache, with the latency and tokens of then. --no-cache asks again.`;
    cautions.push(caution);
    tell(caution);
  }
  const outcome = { cases: results, variants, judgeReplies, stopped: stop?.message, repeat };
  return { ...conclude(suite, dataset, outcome, options), cautions };
}
