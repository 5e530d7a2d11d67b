import type { Remote } from 'comlink';
import type { CellWrite } from '#core/commands/cells';
import { changeSetting } from '#core/commands/settings';
import { acceptIntoNewColumn, writeAccepted, type Accepted } from '#core/expected/accept';
import type { AcceptancePlan } from '#core/expected/acceptance';
import {
  expectationsOf,
  proposedExpectedColumn,
  type Expectation,
} from '#core/expected/expectations';
import type { Case, CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { titleOf } from '#core/model/names';
import { Problem } from '#core/model/problem';
import { filtered, type Steps } from '#core/model/lists/steps';
import type { Job } from '#workbench/session/jobs';
import type { Workbench } from '#workbench/session/workbench';
import type { ComparisonWork } from '#workers/comparison-worker';
import { withComparisonWorker } from './comparison';

function withOutputs(draft: Draft, ids: readonly CaseId[]): Case[] {
  return draft.casesWith(ids).filter(({ output }) => output?.text);
}

/** A column that is only proposed may hold anything, so the user decides before it is written. */
function askForColumn(workbench: Workbench, ids: readonly CaseId[]): void {
  const intoNewColumn = (): void => {
    void workbench.perform(
      'Accepting outputs',
      (draft) => acceptIntoNewColumn(draft, withOutputs(draft, ids)),
      (edit) => edit && workbench.offerUndo(edit.summary),
    );
  };
  const proposed = proposedExpectedColumn(workbench.draft);
  if (!proposed) return intoNewColumn();
  const intoProposed = (): void => {
    workbench.dispatch((draft) => changeSetting(draft, 'expectedColumn', proposed.id));
    void accept(workbench, ids);
  };
  workbench.notify({
    text: 'Which column holds the expected values?',
    actions: [
      { label: `Accept into ${titleOf(proposed)}`, run: intoProposed },
      { label: 'Accept into a new column', run: intoNewColumn },
    ],
  });
}

const casesInMessage = 1000;

/** Posting every case at once would hold up the page. */
async function planInParts(
  api: Remote<ComparisonWork>,
  expectations: readonly Expectation[],
  cases: readonly Case[],
  { report }: Job,
): Promise<AcceptancePlan> {
  const writes: CellWrite[] = [];
  const refusals = new Map<string, string>();
  for (let done = 0; done < cases.length; done += casesInMessage) {
    const plan = await api.planAcceptance(expectations, cases.slice(done, done + casesInMessage));
    writes.push(...plan.writes);
    for (const [name, why] of plan.refusals) if (!refusals.has(name)) refusals.set(name, why);
    report(done, cases.length);
  }
  return { writes, refusals };
}

/** `cases` are as they were planned from. The edit may since have waited for a large one. */
function* acceptAsPlanned(
  draft: Draft,
  cases: readonly Case[],
  writes: readonly CellWrite[],
): Steps<Accepted> {
  const changed = yield* filtered(cases, ({ id, cells, output }) => {
    const now = draft.case(id);
    return now?.cells !== cells || now.output !== output;
  });
  if (changed.length === 0) return yield* writeAccepted(draft, writes);
  // The key was pressed twice, and the first press has done the work.
  if (writes.every(({ id, column, text }) => draft.case(id)?.cells[column] === text))
    return yield* writeAccepted(draft, []);
  throw new Problem('A case changed meanwhile, so nothing was accepted.');
}

export function accept(
  workbench: Workbench,
  ids: readonly CaseId[],
  takenBack?: AbortSignal,
): Promise<void> {
  const work = async (job: Job): Promise<void> => {
    const cases = withOutputs(workbench.draft, ids);
    if (cases.length === 0) return workbench.notify({ text: 'There is no output to accept.' });
    const expectations = expectationsOf(workbench.draft);
    if (expectations.length === 0) return askForColumn(workbench, ids);

    const { writes, refusals } = await withComparisonWorker(
      (api) => planInParts(api, expectations, cases, job),
      2000 + cases.length,
      job.signal,
    );
    if (takenBack?.aborted) return;
    workbench.typing.finish();
    const where = cases.length > 1 ? ' in one case or more' : '';
    const left = [...refusals].map(([name, why]) => `Left ${name} as it was${where}. ${why}.`);
    const isWanted = (): boolean => !takenBack?.aborted;
    void workbench.perform(
      'Accepting outputs',
      function* (draft) {
        return { ...(yield* acceptAsPlanned(draft, cases, writes)), isWanted };
      },
      (edit) => {
        if (edit) workbench.offerUndo([edit.summary, ...left].join(' '));
        else if (writes.length === 0)
          workbench.notify({ text: left.join(' ') || 'The output is the expected value already.' });
      },
      { signal: takenBack },
    );
  };
  // It claims nothing: the next case may be accepted at once, and a repeat changes nothing.
  return workbench.runJob('Accepting outputs', work, []);
}
