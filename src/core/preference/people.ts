import { currentAnswerBy, currentAnswers } from '#core/model/labels/answers';
import type { Case, CaseId, VariantId } from '#core/model/dataset';
import { tie, type AnswerValue, type Preference } from '#core/model/labels/questions';
import { settlement } from '#core/model/labels/ratings';
import { emptyStanding, outcomes, type Outcome, type Standing } from './standing';

export interface PeopleStanding extends Standing {
  /** Raters differ, and nobody has settled it. These are counted all the same. */
  readonly unsettled: CaseId[];
  /** Answered only for outputs that have changed since. These are not. */
  readonly stale: CaseId[];
}

/** The answer that most raters gave, or a tie if no one answer leads. */
function commonest(votes: readonly (Outcome | undefined)[]): Outcome {
  const counts = outcomes.map((outcome) => votes.filter((vote) => vote === outcome).length);
  const leading = outcomes.filter((_, at) => counts[at] === Math.max(...counts));
  return leading.length === 1 ? (leading[0] as Outcome) : 'ties';
}

/**
 * How `variant` fares with the raters. A case has one vote, since many raters of one case say no
 * more about other cases, and would narrow the interval falsely. A settlement overrules the raters.
 */
export function peopleStanding(
  cases: readonly Case[],
  question: Preference,
  variant: VariantId,
): PeopleStanding {
  const standing: PeopleStanding = { ...emptyStanding(), unsettled: [], stale: [] };
  function outcomeOf(value: AnswerValue | undefined): Outcome | undefined {
    if (value === tie) return 'ties';
    if (!question.between.some((each) => each === value)) return undefined;
    return value === variant ? 'wins' : 'losses';
  }
  for (const testCase of cases) {
    const stored = testCase.caseAnswers?.[question.id];
    if (!stored) continue;
    const settled = outcomeOf(currentAnswerBy(testCase, question, settlement)?.value);
    const votes = settled
      ? [settled]
      : currentAnswers(testCase, question).flatMap(({ answer }) => outcomeOf(answer.value) ?? []);
    if (votes.length > 0) standing[commonest(votes)].push(testCase.id);
    else if (Object.values(stored).some(({ value }) => value !== undefined))
      standing.stale.push(testCase.id);
    if (new Set(votes).size > 1) standing.unsettled.push(testCase.id);
  }
  return standing;
}
