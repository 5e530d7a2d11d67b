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
