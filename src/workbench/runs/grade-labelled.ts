import { costsTokens } from '#core/grading/descriptors';
import { inputsIn } from '#core/grading/verdicts/verdict-keys';
import type { Case, Criterion } from '#core/model/dataset';
import { withoutHoldout } from '#core/model/edits/examples';
import { Problem } from '#core/model/problem';
import { firstVariant, keyIn } from '#core/model/variants';
import { run } from '#core/run/engine';
import { objectionToCriteria } from '#core/run/readiness';
import { needsGrading, verdictFinder } from '#core/tuning/study';
import type { Job } from '#workbench/session/jobs';
import type { Sheet } from '#workbench/session/sheet';
import type { WithTools } from './sheet-run';
import { VerdictWriter, type SheetWork } from './verdict-writer';

/**
 * Grades those of these outputs, present or kept, that have no verdict from the criterion as given.
 * Each is a case in its own variant, where its verdict is stored.
 */
export async function gradeLabelled(
  sheet: Sheet,
  criterion: Criterion,
  subjects: readonly Case[],
  job: Job,
  withTools: WithTools,
): Promise<void> {
  const { config } = criterion;
  const { settings, columns, variants } = sheet.draft;
  const objection = objectionToCriteria({ settings, columns, criteria: [criterion] });
  if (objection) throw new Problem(objection);
  const find = verdictFinder(sheet.draft, sheet.verdicts, criterion);
  const due = subjects.filter((each) => needsGrading(find(each)));
  const works = variants.map((draft) => ({
    ...{ config, columns, variant: draft.variant },
    id: keyIn(criterion.id, draft.variant),
    inputs: inputsIn(draft, criterion),
  }));
  const toGrade = (batch: readonly Case[]): SheetWork[] =>
    works.map((work) => ({
      ...work,
      cases: batch.filter(({ variant = firstVariant }) => variant === work.variant),
    }));

  const held = new AbortController();
  const signal = AbortSignal.any([job.signal, held.signal]);
  // The calls still to come would carry the example.
  const watchHoldout = (): void => {
    if ('examples' in config && withoutHoldout(config, sheet.draft.cases) !== config)
      held.abort(
        new Problem('The run stopped, as one of the judge’s examples is now in the holdout.'),
      );
  };
  const stopWatching = sheet.subscribe({ onEdited: watchHoldout, onEditedElsewhere: watchHoldout });
  let done = 0;
  const writer = new VerdictWriter(sheet, (count) => job.report((done += count), due.length));
  try {
    watchHoldout();
    job.report(0, due.length);
    const stop = await withTools(sheet, { network: costsTokens(config), signal }, (tools) =>
      run({ cases: () => due, toGrade }, { ...tools, sink: { verdicts: writer.take }, signal }),
    );
    held.signal.throwIfAborted();
    if (stop && !signal.aborted) throw stop;
  } finally {
    stopWatching();
    writer.finish();
  }
}
