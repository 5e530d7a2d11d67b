import { pickFields } from '#core/model/case-fields';
import { isBlankRow, type Case, type DatasetContent } from '#core/model/dataset';
import { withValue } from '#core/model/entries';
import { sharedSetup } from './shared-setup';

const said = ['ratings', 'outputAnswers'] as const;
const fields = [
  'id',
  'order',
  'cells',
  'quoted',
  'holdout',
  'mustPass',
  'caseAnswers',
  ...said,
] as const;

/** What a folder holds of a stored case. */
export function sharedCase(testCase: Case): Case {
  let shared = pickFields(testCase, fields) as Case;
  for (const [variant, own] of Object.entries(testCase.others ?? {})) {
    for (const field of said)
      if (own[field]) shared = withValue(shared, ['others', variant, field], own[field]);
  }
  return shared;
}

/** What a folder holds of a dataset: no blank rows, and no cells that each run fetches again. */
export function sharedContent(content: DatasetContent): DatasetContent {
  const { settings, columns, criteria } = content;
  const fetched = columns.filter(({ retrieval }) => retrieval?.dynamic);
  const cases = content.cases
    .map((each) =>
      fetched.reduce((rest, { id }) => withValue(rest, ['cells', id], undefined), sharedCase(each)),
    )
    .filter((each) => !isBlankRow(each));
  return { ...sharedSetup({ settings, columns, criteria }), cases };
}
