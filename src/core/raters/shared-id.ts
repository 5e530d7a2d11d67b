import {
  isSameAnswer,
  answerIn,
  answerSetsOf,
  saysNothing,
  withAnswerSets,
  type AnswerSet,
} from '#core/model/labels/answer-sets';
import type { Case, VariantFields } from '#core/model/dataset';
import { valueIn } from '#core/model/entries';
import type { Answer } from '#core/model/labels/questions';
import type { Rater } from '#core/model/labels/ratings';

// Whoever restores a backup as its maker takes that person's id. So an answer under the viewer's
// id that the sheet does not hold is either theirs, from elsewhere, or a colleague's.

/** A file's answer under the viewer's id that is no copy of the sheet's. */
interface Doubt {
  /** Dated before the sheet's, as when the viewer changed their mind after handing over. */
  readonly isOlder: boolean;
  /** Its name, if that is not the viewer's. */
  readonly otherName?: string;
}

/** What the sheet has in place of a set of theirs. A replaced output may be anywhere in its list, or current. */
function counterpart(
  mine: Case | undefined,
  theirs: AnswerSet,
  path: readonly string[],
): AnswerSet | undefined {
  const at = path.indexOf('labelledOutputs');
  if (at < 0) return valueIn(mine, path) as AnswerSet | undefined;
  const variant = valueIn(mine, path.slice(0, at)) as VariantFields | undefined;
  const answers = [...(variant?.labelledOutputs ?? []), variant].flatMap((each) =>
    Object.entries((valueIn(each, path.slice(at + 2)) ?? {}) as AnswerSet),
  );
  const judged = new Set(Object.values(theirs).map((each) => each.judged));
  return Object.fromEntries(answers.filter(([, each]) => judged.has(each.judged)));
}

function doubtAbout(mine: AnswerSet | undefined, theirs: AnswerSet, me: Rater): Doubt | undefined {
  const [before, after] = [answerIn(mine, me.id), answerIn(theirs, me.id)];
  if (!after || (saysNothing(after) && (!before || saysNothing(before)))) return undefined;
  const isMyName = [undefined, me.name, before?.raterName].includes(after.raterName);
  const isCopy = before && isSameAnswer(before, after) && before.time === after.time;
  if (isCopy && (isMyName || after.time !== undefined)) return undefined;
  const isOlder = isMyName && (after.time ?? Infinity) < (before?.time ?? 0);
  return { isOlder, otherName: isMyName ? undefined : after.raterName };
}

/** `mine` is unset for a case that only the file has. */
export function doubtsAbout(mine: Case | undefined, theirs: Case, me: Rater): Doubt[] {
  return answerSetsOf(theirs).flatMap(
    ({ answers, path }) => doubtAbout(counterpart(mine, answers, path), answers, me) ?? [],
  );
}

export type Colleague = Required<Pick<Rater, 'id' | 'name'>>;

const isGiven = (answer: Answer | undefined): answer is Answer => !!answer && !saysNothing(answer);

/** Their case, with the colleague's answers under the colleague's own id. */
export function toldApart(
  mine: Case | undefined,
  theirs: Case,
  me: Rater,
  colleague: Colleague,
  signsOwnName: boolean,
): Case {
  return withAnswerSets(theirs, (set, path) => {
    const present = counterpart(mine, set, path);
    const answers = new Map(Object.entries(set));
    const given = answers.get(me.id);
    // Where the colleague signs with a name of their own, one with the viewer's is an earlier copy.
    const bearsMyName = !!me.name && isGiven(given) && given.raterName === me.name;
    if (signsOwnName && bearsMyName && answerIn(present, me.id)) return set;
    if (given && (isGiven(answerIn(present, colleague.id)) || doubtAbout(present, set, me))) {
      answers.delete(me.id);
      answers.set(colleague.id, { ...given, raterName: colleague.name });
    }
    // If they have told the two apart as well, the viewer's answers are under the viewer's name.
    const own = me.name && me.name !== colleague.id ? answers.get(me.name) : undefined;
    if (own && me.name) {
      answers.delete(me.name);
      answers.set(me.id, own);
    }
    return Object.fromEntries(answers);
  });
}
