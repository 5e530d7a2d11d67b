import { writeCells } from '#core/commands/cells';
import { markFetchDue } from '#core/commands/marks';
import { setRetrieval } from '#core/commands/prompt';
import { joinEdits } from '#core/model/change';
import type { CaseId, Column } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { messageOf } from '#core/model/problem';
import type { RequestTemplate, Retrieval } from '#core/model/prompt';
import { gather } from '#core/model/lists/steps';
import { counted } from '#core/model/wording';
import { retrieve } from '#core/prompt/http';
import { callFor } from '#core/prompt/http-call';
import { variablesOf } from '#core/prompt/template';
import { forEachAtOnce, RunStopped } from '#core/services/services';
import { unlessUnderWay } from '#workbench/session/jobs';
import type { Workbench } from '#workbench/session/workbench';
import { withRunServices } from './run-services';
import { runAsStep, type Marking } from './run-as-step';
import { fetchClaim } from './run-step';
import { withServices } from './services';

/** The raw reply to a request for one case. Nothing is stored. */
export async function tryRequest(
  workbench: Workbench,
  request: RequestTemplate,
  id: CaseId,
  signal: AbortSignal,
): Promise<string> {
  const { draft } = workbench;
  const call = callFor(request, variablesOf(draft.case(id) ?? { cells: {} }, draft.columns));
  return (await withServices(workbench, signal, (services) => services.http(call))).text;
}

/**
 * Sets a column's retrieval and fetches its cells, as one undo step. A failed cell keeps its text,
 * and stays marked as due. Resolves with whether every cell was fetched.
 */
export async function fetchColumn(
  workbench: Workbench,
  column: Column,
  retrieval: Retrieval,
  ids: readonly CaseId[],
): Promise<boolean> {
  let isWhole = false;
  await unlessUnderWay(workbench.sheet, [fetchClaim(column, ids)], async () => {
    isWhole = await fetchCells(workbench, column, retrieval, ids);
  });
  return isWhole;
}

async function fetchCells(
  workbench: Workbench,
  column: Column,
  retrieval: Retrieval,
  ids: readonly CaseId[],
): Promise<boolean> {
  const failures = new Map<CaseId, string>();
  const label = `fetch ${titleOf(column)}`;
  const marking: Marking = {
    label,
    count: ids.length,
    *marks(stored) {
      const marks = yield* gather(
        ids,
        (id) => markFetchDue(stored, [id], column.id, true).assignments,
      );
      return setRetrieval(column, retrieval).assignments.concat(marks);
    },
  };
  const isFinished = await runAsStep(
    workbench.sheet,
    `Fetching ${titleOf(column)}`,
    marking,
    ({ signal, report }, extend) => {
      let done = 0;
      return withRunServices(workbench.sheet, signal, (services) =>
        forEachAtOnce(ids, services.concurrency, async (id) => {
          const testCase = workbench.draft.case(id);
          if (!testCase) return;
          try {
            const text = await retrieve(
              retrieval,
              variablesOf(testCase, workbench.draft.columns),
              services,
            );
            extend(
              workbench.own((draft) =>
                joinEdits(label, [
                  writeCells(draft, [{ id, column: column.id, text }], { isFetched: true }),
                  markFetchDue(draft, [id], column.id, false),
                ]),
              ),
            );
          } catch (error) {
            if (error instanceof RunStopped) throw error;
            failures.set(id, messageOf(error));
          }
          report(++done, ids.length);
        }),
      );
    },
  );
  if (!isFinished) return false;
  announce(workbench, column, retrieval, ids.length, failures);
  return failures.size === 0;
}

function announce(
  workbench: Workbench,
  column: Column,
  retrieval: Retrieval,
  asked: number,
  failures: ReadonlyMap<CaseId, string>,
): void {
  const text = `Fetched ${titleOf(column)} for ${counted(asked - failures.size, 'case')}.`;
  const [cause] = failures.values();
  if (cause === undefined) return workbench.notify({ text });
  const failed = [...failures.keys()];
  workbench.notify({
    text: `${text} ${counted(failures.size, 'case')} failed: ${cause.slice(0, 200)}`,
    isError: true,
    actions: [
      {
        label: 'Show them',
        run: () => workbench.showOnly(`${titleOf(column)}: not fetched`, failed),
      },
      {
        label: 'Try them again',
        isPaid: true,
        run: () => void fetchColumn(workbench, column, retrieval, failed),
      },
    ],
  });
}
