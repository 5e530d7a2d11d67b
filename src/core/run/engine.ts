import { costsTokens } from '#core/grading/descriptors';
import { isDeferred } from '#core/grading/runner';
import type { Case } from '#core/model/dataset';
import { batchesOf } from '#core/model/lists/sequence';
import { caseIn, firstVariant } from '#core/model/variants';
import type { Verdict } from '#core/model/verdict';
import { forEachAtOnce, RunStopped, type Services } from '#core/services/services';
import { askEach, type Grading } from './ask';
import {
  asOutputError,
  producer,
  needsOutput,
  produces,
  type Fetches,
  type OtherSource,
  type Produced,
  type Source,
} from './produce';
import { prepareWithRivals } from './rivals';

export interface Plan<Work extends Grading> {
  /** Read a batch at a time, and anew for each repeat. */
  readonly cases: () => Iterable<Case>;
  /** Unset, the cases are graded on the outputs that they have. */
  readonly source?: Source;
  /** Every variant's outputs of a batch are made before any is graded. */
  readonly others?: readonly OtherSource[];
  /** For runs of one variant after another, which are to share what they fetch. */
  readonly fetches?: Fetches;
  /** The case as it stands when its turn comes, or nothing if it needs no output. */
  readonly toProduce?: (testCase: Case) => Case | undefined;
  /** What to grade of a batch, once its outputs are made. */
  readonly toGrade: (cases: readonly Case[]) => readonly Work[];
  readonly repeat?: number;
  /** How many repeats were finished before, for a run that resumes. */
  readonly repeatsDone?: number;
}

/** Where results go, as they arrive and in any order. Repeats count from 0. */
export interface Sink<Work extends Grading> {
  beginRepeat?(repeat: number): Promise<void> | void;
  /** The case is projected on the variant whose output this is. */
  output?(testCase: Case, produced: Produced): void;
  /** For the work's cases from `start` on. A watchdog may have made their fingerprints. */
  verdicts(work: Work, start: number, verdicts: readonly Verdict[], prints?: Float64Array): void;
  /** Neither is called once the run is stopped. */
  endBatch?(cases: readonly Case[], repeat: number): void;
  endRepeat?(repeat: number): Promise<void> | void;
}

export interface LocalGrading extends Omit<Grading, 'check'> {
  /** Only get each case ready to be asked about. */
  readonly defers: boolean;
  /** Gets the verdicts in the cases' order, some at a time. */
  readonly onVerdicts: (verdicts: readonly Verdict[], prints?: Float64Array) => void;
  readonly signal: AbortSignal;
}

export interface Tools<Work extends Grading> {
  readonly services: Services;
  /** The same, where what judges ask is counted apart. */
  readonly judges?: Services;
  /** Runs users' regexes and scripts where one that runs away can be stopped. */
  readonly gradeLocal: (grading: LocalGrading) => Promise<void>;
  /**
   * For a `gradeLocal` on another thread, which does its tasks in turn: how many batches it is given
   * beyond the one awaited. That holds only while nothing is made or asked.
   */
  readonly batchesAhead?: number;
  /** Awaited between batches. */
  readonly pause?: () => Promise<void>;
  readonly sink: Sink<Work>;
  readonly signal: AbortSignal;
}

/** Small enough that copying a batch to a worker, or storing its verdicts, never holds up a page. */
const batchSize = 4000;

const isAsked = ({ config, check }: Grading): boolean => !!check || costsTokens(config);

/**
 * Makes outputs and grades them, for the sheet, evals, the command and the library alike. Resolves
 * with why it ended early, if it did. Once a server has stopped it, nothing more is called, but
 * what costs nothing is still graded; a cancel ends it at once.
 */
export async function run<Work extends Grading>(
  {
    cases,
    source,
    others = [],
    fetches: shared,
    toProduce = (each) => each,
    toGrade,
    repeat = 1,
    repeatsDone = 0,
  }: Plan<Work>,
  { services, judges = services, gradeLocal, batchesAhead = 0, pause, sink, signal }: Tools<Work>,
): Promise<RunStopped | undefined> {
  let stopped: RunStopped | undefined;
  const stop = (error: unknown): void => {
    if (!(error instanceof RunStopped)) throw error;
    stopped ??= error;
  };
  const ending = (): RunStopped | undefined =>
    signal.aborted ? new RunStopped('The run was cancelled.') : stopped;

  /** Replaces each case of the batch with the one that has its new output. */
  async function makeOutputs(batch: Case[], fetches?: Fetches, other?: OtherSource): Promise<void> {
    const from = other ?? source;
    if (!from || !produces(from) || ending()) return;
    const produce = producer(from, other?.services ?? services, fetches);
    const make = async (given: Case, index: number): Promise<void> => {
      const testCase = other ? caseIn(given, other.variant) : toProduce(given);
      if (!testCase || !needsOutput(from, testCase)) return;
      const produced = await (other ? produce(testCase).catch(asOutputError) : produce(testCase));
      if (signal.aborted) return;
      const { fetched, output } = produced;
      const made = { ...testCase, cells: { ...testCase.cells, ...fetched }, output };
      batch[index] = other ? caseIn(made, given.variant ?? firstVariant) : made;
      sink.output?.(testCase, produced);
    };
    // The queue bounds the calls. With the next one ready, no slot is idle while a reply is read.
    const atOnce = services.concurrency * (from.make ? 1 : 2);
    await forEachAtOnce(batch, atOnce, make, signal).catch(stop);
  }

  async function grade(work: Work): Promise<void> {
    if (work.cases.length === 0 || signal.aborted) return;
    const { config, columns } = work;
    if (!isAsked(work)) {
      let done = 0;
      const onVerdicts: LocalGrading['onVerdicts'] = (verdicts, prints) => {
        sink.verdicts(work, done, verdicts, prints);
        done += verdicts.length;
      };
      return gradeLocal({ config, columns, cases: work.cases, defers: false, onVerdicts, signal });
    }
    const prepared = await prepareWithRivals(work, async (cases) => {
      const ready: Verdict[] = [];
      const onVerdicts = (verdicts: readonly Verdict[]): void => void ready.push(...verdicts);
      await gradeLocal({ config, columns, cases, defers: true, onVerdicts, signal });
      return ready;
    });
    const onVerdict = (verdict: Verdict, index: number): void =>
      sink.verdicts(work, index, [verdict]);
    prepared.forEach((each, index) => isDeferred(each) || onVerdict(each, index));
    if (!stopped) await askEach(work, prepared, judges, onVerdict, signal).catch(stop);
  }

  const isMaking = others.length > 0 || (!!source && produces(source));
  /** Each ends with its batch, oldest first. */
  const underWay: Promise<void>[] = [];
  async function awaitAllBut(count: number): Promise<void> {
    while (underWay.length > count) await underWay.shift();
  }

  async function gradeBatch(batch: readonly Case[], number: number): Promise<void> {
    // What is free comes first, so that it shows while the models are asked.
    const works = toGrade(batch).toSorted((a, b) => Number(isAsked(a)) - Number(isAsked(b)));
    const end = (): void => {
      if (!ending()) sink.endBatch?.(batch, number);
    };
    if (batchesAhead === 0 || isMaking || works.some(isAsked)) {
      await awaitAllBut(0);
      for (const work of works) await grade(work);
      return end();
    }
    const graded = Promise.all([underWay.at(-1), ...works.map(grade)]).then(end);
    // Its failure is thrown when its turn comes.
    graded.catch(() => undefined);
    underWay.push(graded);
    await awaitAllBut(batchesAhead);
  }

  for (let number = repeatsDone; number < repeat && !ending(); number++) {
    await sink.beginRepeat?.(number);
    let isFirst = true;
    for (const batch of batchesOf(cases(), batchSize)) {
      if (!isFirst) await pause?.();
      isFirst = false;
      const fetches: Fetches | undefined = others.length > 0 ? new Map() : shared;
      for (const other of [undefined, ...others]) await makeOutputs(batch, fetches, other);
      if (signal.aborted) break;
      await gradeBatch(batch, number);
    }
    await awaitAllBut(0);
    if (!ending()) await sink.endRepeat?.(number);
  }
  return ending();
}
