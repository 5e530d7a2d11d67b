import { finishedRun } from '#core/evals/figures';
import { runFromReport } from '#core/evals/report-run';
import { latestVersion, setupFor } from '#core/evals/versions';
import { checkFileSize } from '#core/formats/bytes/file-size';
import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { assignCaseField } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { counted } from '#core/model/wording';
import { readReport } from '#core/report/read-report';
import { database } from '../database';
import { announceEvals, requireEditor } from './eval-changes';
import { readEval } from './evals';
import { addRun } from './frozen-sheets';
import { loadDataset } from '../journal';
import { packVerdicts } from '../packing/packed-verdicts';
import { storeSnapshot } from './snapshots';

/** Stores a report as a finished run, whole or not at all. Returns what to tell the user. */
export async function importReport(evalId: string, file: File): Promise<string> {
  checkFileSize(file.size);
  const report = readReport(await file.text(), file.name);
  const theEval = await readEval(evalId);
  await requireEditor(theEval.datasetId);
  const dataset = (await loadDataset(theEval.datasetId)).draft.content;
  const setup = setupFor(theEval, latestVersion(theEval), dataset);
  const { content, batches, otherRules, notices } = runFromReport(
    report,
    setup,
    dataset.cases,
    theEval.columnNames,
  );

  const draft = new Draft(content);
  const sheet = { draft, verdicts: new VerdictBook(draft) };
  for (const batch of batches) sheet.verdicts.add(batch);
  const { cases, ...runSetup } = content;
  const assignments = cases.flatMap(({ id, output, repeats }) => {
    const bare = { id, order: '', cells: {} };
    return [
      ...assignCaseField(bare, 'output', output),
      ...assignCaseField(bare, 'repeats', repeats),
    ];
  });
  const change = {
    id: newId(),
    label: 'import a report',
    author: '',
    time: Date.now(),
    assignments,
  };
  const { passes, figures } = finishedRun(sheet);
  const { hash: snapshot, caseCount } = await storeSnapshot(theEval.datasetId, content);

  const { runs, bases, journal, verdicts } = database;
  const { number } = await database.transaction('rw', runs, bases, journal, verdicts, async () => {
    const run = await addRun(theEval, runSetup, {
      ...{
        snapshot,
        caseCount,
        passes,
        otherRules,
        repeats: passes.length,
        importedFrom: file.name,
      },
      figures: { ...figures, usage: report.usage?.outputs ?? figures.usage },
    });
    await journal.add({ datasetId: run.id, change });
    await verdicts.bulkAdd(
      batches.map((each) => ({ datasetId: run.id, batch: packVerdicts(each) })),
    );
    return run;
  });
  announceEvals(theEval.datasetId);
  return [`Imported ${counted(caseCount, 'case')} as run ${number}.`, ...notices].join(' ');
}
