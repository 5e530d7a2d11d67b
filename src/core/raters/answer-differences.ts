import { storeAnswer } from '#core/commands/answers';
import { answerIn, isSameAnswer, saysNothing, valueKey } from '#core/model/labels/answer-sets';
import { answerText } from '#core/model/labels/answer-text';
import { isCurrent, storedAnswers } from '#core/model/labels/answers';
import type { Case, RaterId, Rating, Settings, VariantId } from '#core/model/dataset';
import { ratingQuestion, type Answer, type Question } from '#core/model/labels/questions';
import { isStale, settlement } from '#core/model/labels/ratings';
import { filled, hasTwoOutputs, type Difference } from './differences';
import { raterLabel } from './names';

/** Both cases are projected on the variant that the question is asked of. */
interface Comparison {
  readonly mine: Case;
  readonly theirs: Case;
  readonly question: Question;
  /** Unset for a question that is not about an output. */
  readonly variant?: VariantId;
  readonly settings: Settings;
  readonly viewer: RaterId;
}

function isOutOfDate(answer: Answer, testCase: Case, question: Question): boolean {
  if (question === ratingQuestion) return isStale(answer as Rating, testCase);
  return !isCurrent(answer, testCase, question);
}

/** Which of one person's two answers is the later, where that can be told. */
function laterOf(
  before: Answer,
  after: Answer,
  { mine, theirs, question }: Comparison,
): Answer | undefined {
  // A dated answer replaces an undated one. The reverse is not known: a file can be typed by hand.
  if (after.time !== undefined && after.time !== before.time)
    return after.time > (before.time ?? -1) ? after : before;
  const [wasStale, isNowStale] = [before, after].map((each) =>
    isOutOfDate(each, filled(mine, theirs), question),
  );
  if (wasStale === isNowStale) return undefined;
  return wasStale ? after : before;
}

/** Each is then of its own side's text, and goes with the text that is kept. */
function areOfTwoTexts(
  before: Answer,
  after: Answer,
  { mine, theirs, question }: Comparison,
): boolean {
  if (before.judged === after.judged) return false;
  if (question.about === 'output') return hasTwoOutputs(mine, theirs);
  return isCurrent(before, mine, question) && isCurrent(after, theirs, question);
}

/** Two people can settle one case, and two can have one id. */
function mayBeTwoPeople(before: Answer, after: Answer): boolean {
  if (before.settledBy !== after.settledBy) return true;
  return !!before.raterName && !!after.raterName && before.raterName !== after.raterName;
}

/** The same answer, given again since or signed since. */
function isRenewed(before: Answer, after: Answer): boolean {
  if (after.time !== before.time) return (after.time ?? -1) > (before.time ?? -1);
  if (!after.raterName || after.raterName === before.raterName) return false;
  return !before.raterName || after.time !== undefined;
}

function said(
  answer: Answer,
  other: Answer | undefined,
  { question, settings }: Comparison,
): string {
  const { value, feedback, raterName } = answer;
  const parts = [value !== undefined && answerText(question, value, settings), feedback];
  const text = parts.filter(Boolean).join(': ') || 'cleared';
  return other && raterName && raterName !== other.raterName ? `${text} (${raterName})` : text;
}

/** What other people will have said instead after the merge, unless that is settled. */
function dissentFrom(rater: RaterId, after: Answer, comparison: Comparison): string | undefined {
  const { mine, theirs, question, settings, viewer } = comparison;
  if (after.value === undefined || question.kind === 'text') return undefined;
  const [own, other] = [storedAnswers(mine, question), storedAnswers(theirs, question)];
  const raters = new Set(Object.keys(own).concat(Object.keys(other)));
  if (raters.size < 2) return undefined;
  const rivals = [...raters].flatMap((id) => {
    const [a, b] = [answerIn(own, id), answerIn(other, id)];
    const answer = (a && b && laterOf(a, b, comparison)) ?? a ?? b;
    const { value, judged, raterName } = answer as Answer;
    return value !== undefined && judged === after.judged ? [{ id, value, judged, raterName }] : [];
  });
  const differing = rivals.filter(
    (each) => each.id !== rater && valueKey(each) !== valueKey(after),
  );
  if (differing.length === 0 || rivals.some(({ id }) => id === settlement)) return undefined;
  if ([mine, theirs].every((each) => isOutOfDate(after, each, question))) return undefined;
  return differing
    .map(
      ({ id, value, raterName }) =>
        `${raterLabel(id, raterName, viewer)}: ${answerText(question, value, settings)}`,
    )
    .join('; ');
}

/** A person's newer answer wins. Where neither is known to be newer, the user chooses. */
export function answerDifferences(comparison: Comparison): Difference[] {
  const { mine, theirs, question, viewer } = comparison;
  return Object.entries(storedAnswers(theirs, question)).flatMap(([rater, after]): Difference[] => {
    const before = answerIn(storedAnswers(mine, question), rater);
    const isSame = before && isSameAnswer(before, after);
    // The viewer's name is the profile's, whatever a file calls them.
    if (isSame && !(isRenewed(before, after) && (rater !== viewer || after.time !== before.time)))
      return [];
    if (!before && rater === viewer && saysNothing(after)) return [];
    const who = raterLabel(rater, after.raterName, viewer);
    const difference: Difference = {
      field: question === ratingQuestion ? who : `${question.name} · ${who}`,
      variant: comparison.variant,
      mine: before ? said(before, after, comparison) : '',
      theirs: said(after, before, comparison),
      isConflict: false,
      assignments: [storeAnswer(mine, question, rater, after)],
    };
    if (isSame) return [difference];
    const isOpen =
      before &&
      (areOfTwoTexts(before, after, comparison) ||
        (rater !== viewer && mayBeTwoPeople(before, after)));
    const later = before ? !isOpen && laterOf(before, after, comparison) : after;
    if (later !== after) return [{ ...difference, isConflict: !later, isOlder: later === before }];
    const dissent = dissentFrom(rater, after, comparison);
    return [dissent ? { ...difference, dissent } : difference];
  });
}
