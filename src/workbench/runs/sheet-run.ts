import { writeCells } from '#core/commands/cells';
import { markDue } from '#core/commands/marks';
import { assignOutput } from '#core/commands/outputs';
import { caseAsJson } from '#core/formats/export-source';
import { costsTokens } from '#core/grading/descriptors';
import { inputsIn } from '#core/grading/verdicts/verdict-keys';
import { joinEdits, type Edit } from '#core/model/change';
import type { Case, CaseId, Criterion, CriterionId, Output, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { RunSource } from '#core/model/prompt';
import type { Steps } from '#core/model/lists/steps';
import { hasVariants, keyIn, ownVariant } from '#core/model/variants';
import { commandOf, originFor } from '#core/prompt/origin';
import { run, type Plan, type Sink, type Tools } from '#core/run/engine';
import { produces, needsOutput, type Produced, type Source } from '#core/run/produce';
import { RunStopped } from '#core/services/services';
import type { Job } from '#workbench/session/jobs';
import type { Sheet } from '#workbench/session/sheet';
import { finishSteps } from '#workbench/session/steps';
import { VerdictWriter, type SheetWork } from './verdict-writer';

const blankedAtOnce = 8000;

/** It rejects only with `RunStopped`. */
type RunCommand = (command: readonly string[], input: string) => Promise<Output>;

const noCommands: RunCommand = () => Promise.reject(new RunStopped('No command can be run here.'));

/** Gives a task the network, if it needs it, and a watchdog. */
export type WithTools = <Result>(
  sheet: Sheet,
  needs: { readonly network: boolean; readonly signal: AbortSignal },
  task: (
    tools: Pick<Tools<SheetWork>, 'services' | 'gradeLocal' | 'batchesAhead' | 'pause'> & {
      runCommand?: RunCommand;
    },
  ) => Promise<Result>,
) => Promise<Result>;

/** What the user agreed to pay for. What is typed, added or edited later is no part of it. */
export interface Terms extends Pick<Draft, 'settings' | 'columns'> {
  /** The verdict keys of the paid criteria. */
  readonly paid: readonly string[];
}

export function termsOf(draft: Draft): Terms {
  const { settings, columns, criteria } = draft;
  const paid = criteria.filter(({ config }) => costsTokens(config));
  return { settings, columns, paid: paid.map((each) => inputsIn(draft, each).key) };
}

export interface SheetRun
  extends
    Pick<Plan<SheetWork>, 'repeat' | 'repeatsDone' | 'fetches'>,
    Pick<Sink<SheetWork>, 'beginRepeat' | 'endBatch' | 'endRepeat'> {
  /** Unset, the first. */
  readonly variant?: VariantId;
  /** Given for a run that waits its turn. Unset, they are those of its start. */
  readonly terms?: Terms;
  readonly ids: readonly CaseId[];
  /** Unset, nothing is made. */
  readonly outputs?: {
    /** Recorded outputs have only their dynamic columns fetched. */
    readonly source: RunSource | 'recorded';
    /** Asked as each repeat begins. */
    readonly ids: () => readonly CaseId[];
    /** `made` is the case that the edit gives an output. */
    readonly store: (edit: (draft: Draft) => Edit, made?: CaseId) => void;
    readonly onAllMade?: () => void;
  };
  readonly criterionIds?: readonly CriterionId[];
  /** Which cases a paid criterion grades. Unset, all of them. */
  readonly isWorthPaying?: (criterion: CriterionId, testCase: Case) => boolean;
}

function storeProduced(draft: Draft, id: CaseId, { fetched, output }: Produced): Edit {
  const label = 'make outputs';
  const present = draft.case(id);
  if (!present) return { label, assignments: [] };
  const writes = Object.entries(fetched).map(([column, text]) => ({ id, column, text }));
  const unfetched = present.fetchDue?.filter((column) => !(column in fetched));
  return joinEdits(label, [
    writeCells(draft, writes, { isFetched: true, keepsOutputCurrent: true }),
    { label, assignments: assignOutput(present, output) },
    markDue(draft, [id], 'fetchDue', unfetched?.length ? unfetched : undefined),
  ]);
}

export function sourceIn(
  { settings, columns }: Omit<Terms, 'paid'>,
  kind: RunSource | 'recorded',
  runCommand = noCommands,
): Source {
  if (kind === 'command') {
    const command = commandOf(settings) ?? [];
    return { columns, make: (each) => runCommand(command, caseAsJson(each, columns)) };
  }
  return kind === 'recorded' ? { columns } : { columns, [kind]: settings[kind] };
}

/**
 * The engine, with a sheet as its sink. Each case is read as it stands when its turn comes. Throws
 * if a server stopped the run, and resolves with whether it got to the end.
 */
export async function runInSheet(
  sheet: Sheet,
  request: SheetRun,
  { signal, report }: Job,
  withTools: WithTools,
): Promise<boolean> {
  const { ids, outputs, criterionIds, isWorthPaying, repeat = 1, repeatsDone } = request;
  const present = (): Draft => sheet.draft.of(request.variant);
  // Nothing more is paid for a variant that is deleted meanwhile.
  const isListed = (): boolean => !!ownVariant(present().settings);
  const criteria = (): Criterion[] =>
    isListed() ? present().criteria.filter(({ id }) => criterionIds?.includes(id) ?? true) : [];
  const { settings, columns, paid } = request.terms ?? termsOf(present());
  const source = outputs && sourceIn({ settings, columns }, outputs.source);
  const isMaking = !!source && produces(source);
  const isPaying = criteria().some(({ config }) => costsTokens(config));

  /** Each is looked up as its batch is read. */
  function* cases(): Generator<Case> {
    for (const id of ids) {
      const testCase = present().case(id);
      if (testCase) yield testCase;
    }
  }

  function workOn(given: readonly CaseId[]): SheetWork[] {
    const all = present()
      .casesWith(given)
      .filter(({ output, outputDue }) => output && !(outputs && outputDue));
    return criteria().flatMap((criterion) => {
      const { id, config } = criterion;
      const { columns, settings } = present();
      const inputs = inputsIn(present(), criterion);
      if (costsTokens(config) && !paid.includes(inputs.key)) return [];
      const cases =
        costsTokens(config) && isWorthPaying ? all.filter((it) => isWorthPaying(id, it)) : all;
      return { id: keyIn(id, request.variant), inputs, config, columns, settings, cases };
    });
  }

  let due = new Set<CaseId>();
  let underWay = 0;
  const progress = { made: 0, toMake: 0, graded: 0, toGrade: 0 };
  const whose = hasVariants(settings) ? `: ${ownVariant(settings)?.name ?? ''}` : '';
  const step = (label: string): string =>
    repeat > 1 ? `${label}, repeat ${underWay + 1} of ${repeat}` : label + whose;
  const showGrading = (): void => report(progress.graded, progress.toGrade, step('Evaluating'));
  const showMaking = (): void => report(progress.made, progress.toMake, step('Making outputs'));
  function countMade(): void {
    progress.made++;
    showMaking();
    if (progress.made === progress.toMake) outputs?.onAllMade?.();
  }
  const writer = new VerdictWriter(sheet, (count) => {
    progress.graded += count;
    showGrading();
  });
  function* blanking(): Steps<number> {
    let count = 0;
    for (let at = 0; at < ids.length && !signal.aborted; at += blankedAtOnce) {
      if (at > 0) yield;
      count += writer.expect(workOn(ids.slice(at, at + blankedAtOnce)));
    }
    return count;
  }
  const sink: Sink<SheetWork> = {
    async beginRepeat(number) {
      underWay = number;
      await request.beginRepeat?.(number);
      due = new Set(isMaking ? outputs.ids() : []);
      Object.assign(progress, { made: 0, toMake: due.size, graded: 0 });
      // Outputs that are yet to be made keep their verdicts until they are replaced.
      progress.toGrade =
        due.size > 0 ? ids.length * criteria().length : await finishSteps(blanking());
      (due.size > 0 ? showMaking : showGrading)();
    },
    output({ id, cells }, { fetched, output }) {
      const kind = outputs?.source ?? 'recorded';
      const made =
        kind === 'recorded'
          ? output
          : { ...output, origin: originFor(kind, { settings, columns }, { ...cells, ...fetched }) };
      outputs?.store((draft) => storeProduced(draft, id, { fetched, output: made }), id);
      countMade();
    },
    verdicts(work, start, verdicts, prints) {
      const isStamped = underWay > 0 && costsTokens(work.config);
      const stamped = isStamped ? verdicts.map((it) => ({ ...it, repeat: underWay })) : verdicts;
      writer.take(work, start, stamped, prints);
    },
    endBatch(cases, number) {
      if (request.endBatch) writer.write();
      request.endBatch?.(cases, number);
    },
    async endRepeat(number) {
      writer.finish();
      await request.endRepeat?.(number);
    },
  };
  const plan: Plan<SheetWork> = {
    ...{ repeat, repeatsDone, fetches: request.fetches },
    cases,
    toProduce({ id }) {
      const testCase = present().case(id);
      if (!due.has(id)) return undefined;
      if (testCase && source && isListed() && needsOutput(source, testCase)) return testCase;
      // It was deleted or emptied after the run began.
      outputs?.store((draft) => markDue(draft, [id], 'outputDue', undefined));
      countMade();
      return undefined;
    },
    toGrade(batch) {
      const works = workOn(batch.map(({ id }) => id));
      if (due.size === 0) return works;
      progress.toGrade += writer.expect(works) - batch.length * criteria().length;
      showGrading();
      return works;
    },
  };
  try {
    const needs = { network: isMaking || isPaying, signal };
    const stop = await withTools(sheet, needs, ({ runCommand, ...tools }) => {
      const source = outputs && sourceIn({ settings, columns }, outputs.source, runCommand);
      return run({ ...plan, source }, { ...tools, sink, signal });
    });
    if (stop && !signal.aborted) throw stop;
    return !stop;
  } finally {
    writer.finish();
  }
}
