import { answerField, storedAnswers, subjectOf } from '../labels/answers';
import { assignCaseField, type Assignment } from '../change';
import { isSameOutput } from '../conversation/reply';
import type { Case, CaseId, Output } from '../dataset';
import type { Draft } from '../draft';
import { labelledOutput } from '../labels/failure-label';
import { extendFingerprint, fingerprint } from '../fingerprint';
import { forgetDeleted, keepLabelled } from '../labels/labelled-outputs';
import { callsBesideText } from '../outputs';
import { questionsOf } from '../labels/questions';
import { exactFingerprint, isEarlyFeedback, ratingsOf } from '../labels/ratings';
import { gather, stepThrough, type Steps } from '../lists/steps';
import { variantAssigned } from '../variants';

function pinTo(first: Output, testCase: Case, rated: ReadonlySet<string>): Assignment[] {
  const { id, output, failureMode } = testCase;
  const hasCalls = [first, output].some((each) => callsBesideText(each).length > 0);
  if (hasCalls ? isSameOutput(first, output) : first.text === output?.text) return [];
  const ofText = fingerprint(first.text);
  const judged = hasCalls ? exactFingerprint(first, ofText) : ofText;
  const ratings = ratingsOf(testCase)
    .filter(({ rater }) => !rated.has(`${id} ${rater}`))
    .filter(({ rating }) => isEarlyFeedback(rating) || (hasCalls && rating.judged === ofText))
    .map(({ rater, rating: before }): Assignment => {
      return { to: 'rating', id, rater, before, after: { ...before, judged } };
    });
  const isLabelled = hasCalls && failureMode && labelledOutput(testCase) === ofText;
  return ratings.concat(isLabelled ? assignCaseField(testCase, 'failureModeFor', judged) : []);
}

/** An answer goes by text alone, which cannot tell that only the tool calls are new. */
function pinAnswers(
  draft: Draft,
  first: Output,
  testCase: Case,
  answered: ReadonlySet<CaseId>,
): Assignment[] {
  const { id, output } = testCase;
  if (answered.has(id)) return [];
  if (![first, output].some((each) => callsBesideText(each).length > 0)) return [];
  if (isSameOutput(first, output)) return [];
  return questionsOf(draft.settings).flatMap((question) => {
    const isPair = question.about === 'pair' && question.between.includes(draft.variant);
    // A preference has no exact fingerprint to come back to, so it is let go only if it would mislead.
    if (isPair ? first.text !== output?.text : question.about !== 'output') return [];
    const subject = isPair ? subjectOf(testCase, question) : fingerprint(first.text);
    const target = {
      to: 'answer',
      id,
      field: answerField(question),
      question: question.id,
    } as const;
    return Object.entries(storedAnswers(testCase, question)).flatMap(([rater, before]) => {
      if (before.judged !== subject) return [];
      const judged = isPair ? extendFingerprint(subject, 'calls') : exactFingerprint(first);
      return { ...target, rater, before, after: { ...before, judged } };
    });
  });
}

/**
 * When a step replaces an output, what was said of it must not pass to the next one: feedback from
 * before there was an output, and answers on the same words with other tool calls. The whole step is
 * read, since the autosaves of one cell's text make one output between them. A labelled one is kept.
 */
export function pinToReplacedOutputs(
  draft: Draft,
  step: readonly Assignment[],
): Steps<Assignment[]> {
  return draft.assignInEachInSteps((variant) => pinIn(variant, step));
}

function* pinIn(draft: Draft, step: readonly Assignment[]): Steps<Assignment[]> {
  const replaced = new Map<CaseId, Output | undefined>();
  const rated = new Set<string>();
  const answered = new Set<CaseId>();
  const added: CaseId[] = [];
  const deletions: Assignment[] = [];
  yield* stepThrough(step, (each) => {
    if (each.to === 'answer') answered.add(each.id);
    else if (each.to === 'case') added.push(each.id);
    else if (each.to === 'column' || each.to === 'question') deletions.push(each);
    if (variantAssigned(each) !== draft.variant) return;
    if (each.to === 'rating') rated.add(`${each.id} ${each.rater}`);
    else if (each.to === 'caseField' && each.field === 'output' && !replaced.has(each.id))
      replaced.set(each.id, each.before);
  });
  // A case from a file arrives with its output's text, and gets the calls from its conversation.
  for (const id of added) replaced.delete(id);
  const pins = yield* gather(replaced, ([id, first]) => {
    const testCase = draft.case(id);
    if (!testCase || !first?.text) return [];
    const { ratings, failureMode, outputAnswers, caseAnswers } = testCase;
    const pinned = (ratings ?? failureMode) ? pinTo(first, testCase, rated) : [];
    if (!(outputAnswers ?? caseAnswers)) return pinned;
    return pinned.concat(pinAnswers(draft, first, testCase, answered));
  });
  return pins.concat(
    yield* keepReplaced(draft, step, replaced.keys()),
    forgetDeleted(draft, deletions),
  );
}

function* keepReplaced(
  draft: Draft,
  step: readonly Assignment[],
  ids: Iterable<CaseId>,
): Steps<Assignment[]> {
  const parts = new Map<CaseId, Assignment[]>();
  yield* stepThrough(ids, (id) => {
    const testCase = draft.case(id);
    if (testCase?.ratings ?? testCase?.outputAnswers) parts.set(id, []);
  });
  yield* stepThrough(parts.size > 0 ? step : [], (each) => {
    if ('id' in each && (each.to === 'cell' || variantAssigned(each) === draft.variant))
      parts.get(each.id)?.push(each);
  });
  return yield* gather(parts, ([id, part]) => keepLabelled(draft, draft.case(id) as Case, part));
}
