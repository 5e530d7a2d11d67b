import { ratingState } from '#core/dataset/filters';
import { cellOf, type Case } from '#core/dataset/model';
import type { Block } from '#core/formats/clipboard';
import { asSeen } from '#core/raters/label-first';
import { selectionOf } from './selection';
import { outputColumn, ratingColumn, type ColumnKey } from './state';
import type { Workbench } from './workbench';

function textAt({ draft, verdicts, viewer }: Workbench, testCase: Case, key: ColumnKey): string {
  if (key === outputColumn) return testCase.output?.text ?? '';
  if (key === ratingColumn) return testCase.ratings ? ratingState(testCase, viewer) : '';
  if (draft.criterion(key)) return verdicts.get(key, testCase.id)?.status.toUpperCase() ?? '';
  return cellOf(testCase, key);
}

export function selectedBlock(workbench: Workbench): Block {
  const { ids, keys } = selectionOf(workbench.state);
  const cases = ids
    .flatMap((id) => workbench.draft.case(id) ?? [])
    .map((each) => asSeen(each, workbench));
  return cases.map((testCase) => keys.map((key) => textAt(workbench, testCase, key)));
}
