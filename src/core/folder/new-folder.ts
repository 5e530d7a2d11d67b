import { sharedContent } from '#core/merge/shared';
import type { DatasetContent } from '#core/model/dataset';
import { Problem } from '#core/model/problem';
import { suiteFileNames } from '#core/suite/from-dataset';
import { convertedCases } from './cases/convert';
import type { FileWrite } from './protocol';
import { newSuiteText } from './suite/create';

/** A dataset as a new suite, less its answers, which the link then writes as it does any edit. */
export function newFolderFiles(dataset: DatasetContent): FileWrite[] {
  const shared = sharedContent(dataset);
  const content = { ...shared, cases: shared.cases.map(({ ratings, ...rest }) => rest) };
  if (content.cases.length === 0)
    throw new Problem('A suite needs a case. Type or paste one first.');
  const ids = new Map(content.cases.map(({ id }) => [id, id]));
  return [
    { path: suiteFileNames.cases, change: { text: convertedCases(content, ids) } },
    { path: suiteFileNames.suite, change: { text: newSuiteText(dataset, suiteFileNames.cases) } },
  ];
}
