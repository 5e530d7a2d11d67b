import type { Assignment } from '#core/dataset/change';
import { cellOf, type Case, type Column, type RaterId, type Rating } from '#core/dataset/model';
import { isStale, ratingBy } from '#core/dataset/ratings';
import { isSameText } from './incoming';
import { raterLabel } from './names';

/** One thing that the file has and the sheet has not. What the file leaves empty is none. */
export interface Difference {
  readonly field: string;
  readonly mine: string;
  readonly theirs: string;
  /** Taking it would lose something, so it is the user's choice. */
  readonly isConflict: boolean;
  readonly assignment: Assignment;
}

/** Both cases use the sheet's column ids. */
export function dataDifferences(
  mine: Case,
  theirs: Case,
  columns: readonly Column[],
): Difference[] {
  const { id } = mine;
  const found: Difference[] = [];
  const compare = (field: string, own: string, other: string, assignment: Assignment): void => {
    if (other === '' || (own !== '' && isSameText(own, other))) return;
    found.push({ field, mine: own, theirs: other, isConflict: own !== '', assignment });
  };
  const compareField = (
    name: string,
    field: 'output' | 'failureMode' | 'holdout' | 'mustPass',
    textOf: (testCase: Case) => string | false | undefined,
  ): void => {
    const assignment = { to: 'caseField', id, field, before: mine[field], after: theirs[field] };
    compare(name, textOf(mine) || '', textOf(theirs) || '', assignment as Assignment);
  };
  for (const { id: column, name } of columns) {
    const [before, after] = [mine.cells[column], cellOf(theirs, column)];
    compare(name, before ?? '', after, { to: 'cell', id, column, before, after });
  }
  compareField('output', 'output', ({ output }) => output?.text);
  compareField('failure_mode', 'failureMode', ({ failureMode }) => failureMode);
  compareField('case_split', 'holdout', ({ holdout }) => holdout && 'holdout');
  compareField('case_must_pass', 'mustPass', ({ mustPass }) => mustPass && 'true');
  return found;
}

function ratingText(rating: Rating | undefined): string {
  return [rating?.value, rating?.feedback].filter(Boolean).join(': ');
}

/**
 * Ratings have no date, so of two copies that judged the same output neither is known to be newer,
 * and the user chooses. The viewer's own are left out.
 */
export function ratingDifferences(mine: Case, theirs: Case, viewer: RaterId): Difference[] {
  const kept = mine.output?.text ? mine : theirs;
  const hasTwoOutputs = !!theirs.output?.text && theirs.output.text !== kept.output?.text;
  return Object.entries(theirs.ratings ?? {}).flatMap(([rater, after]): Difference[] => {
    const before = ratingBy(mine, rater);
    if (rater === viewer) return [];
    if (before?.judged === after.judged && ratingText(before) === ratingText(after)) return [];
    const isOutdatedCopy = before && !isStale(before, kept) && isStale(after, kept);
    if (isOutdatedCopy && !hasTwoOutputs) return [];
    const isUpdate = before && !hasTwoOutputs && isStale(before, kept) && !isStale(after, kept);
    return [
      {
        field: raterLabel(rater, after.raterName, viewer),
        mine: ratingText(before),
        theirs: ratingText(after),
        isConflict: !!before && !isUpdate,
        assignment: { to: 'rating', id: mine.id, rater, before, after },
      },
    ];
  });
}

/** A rating of the viewer's that only the file has. One that the sheet has is never replaced. */
export function missingOwnRating(mine: Case, theirs: Case, rater: RaterId): Difference[] {
  const after = ratingBy(theirs, rater);
  if (!after || ratingBy(mine, rater)) return [];
  const assignment = { to: 'rating', id: mine.id, rater, after } as const;
  return [{ field: 'You', mine: '', theirs: ratingText(after), isConflict: false, assignment }];
}
