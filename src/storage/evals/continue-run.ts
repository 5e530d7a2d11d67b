import type { Run } from '#core/evals/model';
import { withSecret } from '#core/sharing/reading/own-credentials';
import type { Column } from '#core/model/dataset';
import { database } from '../database';
import { announceEvals, requireEditor } from './eval-changes';
import { readEval, readRun } from './evals';
import { addRun, connectedSetup } from './frozen-sheets';
import { loadSetup } from '../journal';

/**
 * Makes a run of this browser's with all that a teammate's unfinished one has so far. Theirs stays
 * as it is, since they may only be offline, and a run with two makers would mix their results.
 */
export async function continueRun(id: string): Promise<Run> {
  const { evalId, datasetId } = await readRun(id);
  await requireEditor(datasetId);
  const [theEval, theirs, dataset] = await Promise.all([
    readEval(evalId),
    loadSetup(id),
    loadSetup(datasetId),
  ]);
  const connected = (column: Column): Column => {
    const { retrieval } = column;
    const own = dataset.columns.find((each) => each.id === column.id)?.retrieval?.request;
    if (!retrieval || !own) return column;
    return {
      ...column,
      retrieval: { ...retrieval, request: withSecret(own, retrieval.request) },
    };
  };
  const { settings, criteria } = await connectedSetup(theEval, theirs);
  const setup = { settings, criteria, columns: theirs.columns.map(connected) };
  const { evals, runs, bases, journal, verdicts } = database;
  const run = await database.transaction(
    'rw',
    [evals, runs, bases, journal, verdicts],
    async () => {
      const { version, snapshot, caseCount, repeats, passes, isPassBegun, figures } =
        await readRun(id);
      const fields = { version, snapshot, caseCount, repeats, passes, isPassBegun, figures };
      const added = await addRun(theEval, setup, fields);
      const copyOf = <Part>(part: Part): Part => ({ ...part, datasetId: added.id });
      await journal.bulkAdd((await journal.where({ datasetId: id }).toArray()).map(copyOf));
      await verdicts.bulkAdd((await verdicts.where({ datasetId: id }).toArray()).map(copyOf));
      return added;
    },
  );
  announceEvals(datasetId);
  return run;
}
