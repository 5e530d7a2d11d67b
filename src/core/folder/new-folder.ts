import { sharedContent } from '#core/merge/shared';
import { unsharedRivalOf } from '#core/merge/shared-setup';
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
  // These wait, as they would had they been added to a linked dataset.
  const criteria = dataset.criteria.filter(({ config }) => !unsharedRivalOf(config, dataset));
  const suite = newSuiteText({ ...dataset, criteria }, suiteFileNames.cases);
  return [
    { path: suiteFileNames.cases, change: { text: convertedCases(content, ids) } },
    { path: suiteFileNames.suite, change: { text: suite } },
  ];
}
