import { withAnswerSets } from '#core/model/labels/answer-sets';
import { isOfCase, type Assignment } from '#core/model/change';
import type { Case, Column, Settings } from '#core/model/dataset';
import { isSame, withValue } from '#core/model/entries';
import type { RequestTemplate } from '#core/model/prompt';
import { formatCount } from '#core/model/wording';
import { objectionToSecrets } from '#core/suite/typed-secrets';
import { mayWrite, mostSharedCases, type Member } from './documents';
import { differences, storedForm, targetOf, type Kind } from './format/fields';
import { isCutOff, type Share } from './link/status';

/** A key that was typed into a request or an address, where no credential names it. */
export function objectionToKeys(kind: Kind, item: object | undefined): string | undefined {
  if (!item || (kind !== 'settings' && kind !== 'column')) return undefined;
  const { models, request, others = {}, retrieval } = item as Partial<Settings & Column>;
  const requests = [request, retrieval?.request, ...Object.values(others).map((it) => it.request)];
  const objection = (http?: RequestTemplate): string | undefined =>
    objectionToSecrets({ models, output: { http } } as Parameters<typeof objectionToSecrets>[0]);
  return requests.map(objection).find(Boolean)?.replace('a file', 'a shared dataset');
}

function sidesOf(assignment: Assignment): (object | undefined)[] {
  const { path } = targetOf(assignment);
  return [assignment.before, assignment.after].map((value: unknown) =>
    path.length > 0 ? withValue({}, path, value) : (value as object | undefined),
  );
}

function isShared(assignment: Assignment): boolean {
  const { kind } = targetOf(assignment);
  const [before, after] = sidesOf(assignment).map((side) => side && storedForm(kind, side));
  return differences(kind, before, after).length > 0;
}

/**
 * Why this member may not make an edit, if they may not. It is for what a user does: what a tab then
 * does by itself, such as following a column, needs no right, and is left out when it is sent.
 */
export function objectionToEdit(
  assignments: readonly Assignment[],
  me: Member,
  members: readonly Member[],
): string | undefined {
  // A variant or a question takes its answers along, and a kept variant has copies of them.
  const movesAnswers = assignments.some(
    ({ to, before, after }) => (to === 'variant' || to === 'question') && !(before && after),
  );
  const isEditor = mayWrite(me, { kind: 'setup' });
  for (const each of assignments) {
    if (each.to === 'rating' || each.to === 'answer') {
      const author = members.find(({ rater }) => rater === each.rater);
      if (each.rater === me.rater && mayWrite(me, { kind: 'answers', member: me.id })) continue;
      // Replacing an output ties what was said of it to that output.
      const isTied = isSame({ ...each.before, judged: 0 }, { ...each.after, judged: 0 });
      if (isEditor && author && !movesAnswers && !isTied)
        return `Only ${author.name} can change their answers.`;
    }
    if (isEditor && isOfCase(each)) continue;
    // It goes with a rating.
    if (each.to === 'caseField' && each.field === 'failureModeFor') continue;
    if (!isEditor && isShared(each)) {
      if (me.isRevoked) return 'You are no longer a member of this shared dataset.';
      return `You can ${me.role === 'rater' ? 'give your own ratings and answers in' : 'view'} this dataset, but not edit it.`;
    }
    const objection = objectionToKeys(targetOf(each).kind, sidesOf(each)[1]);
    if (objection) return objection;
  }
  return undefined;
}

/** Less the cases that it deletes. */
export function casesAdded(assignments: readonly Assignment[]): number {
  return assignments.reduce(
    (sum, { to, before, after }) =>
      to === 'case' ? sum + Number(!!after) - Number(!!before) : sum,
    0,
  );
}

/** Why this browser's copy cannot take an edit, if so. `caseCount` is from before the edit. */
export function objectionInShare(
  share: Share | undefined,
  assignments: readonly Assignment[],
  caseCount: number,
): string | undefined {
  if (!share || isCutOff(share)) return undefined;
  const added = casesAdded(assignments);
  if (added > 0 && caseCount + added > mostSharedCases)
    return `A shared dataset holds at most ${formatCount(mostSharedCases)} cases.`;
  return objectionToEdit(assignments, share.me, share.members);
}

/** Only they can give their answers, so a new case cannot bring any. The same case, if it has none. */
export function withoutTeammatesAnswers(testCase: Case, share: Share | undefined): Case {
  if (!share || isCutOff(share)) return testCase;
  const isTeammate = (rater: string): boolean =>
    rater !== share.me.rater && share.members.some((each) => each.rater === rater);
  return withAnswerSets(testCase, (answers) =>
    Object.keys(answers).some(isTeammate)
      ? Object.fromEntries(Object.entries(answers).filter(([rater]) => !isTeammate(rater)))
      : answers,
  );
}
