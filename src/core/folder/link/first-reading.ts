import { withVariablesOf } from '#core/folder/suite/variables';
import { sharedContent } from '#core/merge/shared';
import type { DatasetContent } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { openFolder } from '../folder';
import { FolderChanged, type FolderServer } from '../protocol';
import { SuiteFiles } from './suite-files';

/** What a link starts from. */
export interface FirstReading {
  readonly content: DatasetContent;
  readonly base: DatasetContent;
  readonly branch?: string;
  readonly notices: readonly string[];
}

const blank = { settings: { name: '' }, columns: [], criteria: [], cases: [] };

/**
 * For a dataset and a suite that each have a past of their own, as a teammate's clone does. Nothing
 * counts as agreed, so each side gets what it lacks, and a value that differs is a conflict.
 */
export async function readBeside(
  server: FolderServer,
  suite: string,
  content: DatasetContent,
): Promise<FirstReading> {
  const state = await server.state(suite);
  if (state.problem) throw new Problem(state.problem);
  const files = await new SuiteFiles(server).read(suite, state);
  const sheet = new Draft(content);
  const { disk, ids, notices } = await openFolder(suite, files, new Draft(blank), sheet);
  if (ids === 'cells')
    throw new Problem(
      'The suite’s cases have no ids, so an edited one would be added a second time. Choose “Add ids” where it is linked already, then commit and pull.',
    );
  if (!disk.cases.some(({ id }) => sheet.case(id)))
    throw new Problem('That suite has none of this dataset’s cases.');
  return { content, base: blank, branch: state.branch, notices };
}

/** With `saved`, the dataset that the suite was just made from, it has that one's ids. */
export async function readFirst(
  server: FolderServer,
  suite: string,
  saved: DatasetContent = blank,
  triesLeft = 3,
): Promise<FirstReading> {
  try {
    const state = await server.state(suite);
    if (state.problem) throw new Problem(state.problem);
    const files = await new SuiteFiles(server).read(suite, state);
    const [base, sheet] = [new Draft(sharedContent(saved)), new Draft(saved)];
    const { disk, notices } = await openFolder(suite, files, base, sheet);
    const { content } = disk;
    const shared = sharedContent(content);
    // Saving renames the variables. With the old names in the base, that reaches the sheet as an edit.
    const agreed = saved === blank ? shared : withVariablesOf(shared, base.content);
    return { content, base: agreed, branch: state.branch, notices };
  } catch (error) {
    if (!(error instanceof FolderChanged) || triesLeft === 0) throw error;
    return readFirst(server, suite, saved, triesLeft - 1);
  }
}
