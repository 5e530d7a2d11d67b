import type { Case } from '#core/model/dataset';
import { stepThrough, type Steps } from '#core/model/lists/steps';
import { casesPerPage, paginate, type Page } from './pages';

/**
 * The pages that hold these cases. One that needs no change is the very one that was given, and one
 * with no cases left is not among them.
 */
export function* pagesAfter(
  datasetId: string,
  cases: readonly Case[],
  stored: readonly Page[],
): Steps<Page[]> {
  const unplaced = new Map<string, Case>();
  yield* stepThrough(cases, (each) => unplaced.set(each.id, each));
  const pages: Page[] = [];
  for (const page of stored) {
    const present = page.cases.flatMap(({ id }) => unplaced.get(id) ?? []);
    const isSame = page.cases.every((each, at) => present[at] === each);
    // What no longer fits goes on a new page.
    const [kept] = isSame ? [page] : paginate(datasetId, present, page.number);
    if (kept) pages.push(kept);
    for (const { id } of kept?.cases ?? []) unplaced.delete(id);
    yield;
  }
  const added = [...unplaced.values()];
  for (let first = 0; first < added.length; first += casesPerPage) {
    const number = (pages.at(-1)?.number ?? -1) + 1;
    pages.push(...paginate(datasetId, added.slice(first, first + casesPerPage), number));
    yield;
  }
  return pages;
}
