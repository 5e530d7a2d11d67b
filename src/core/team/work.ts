import type { Case, RaterId, Settings } from '#core/model/dataset';
import { isDoneBy } from '#core/model/labels/done';
import type { Draft } from '#core/model/draft';
import { personKey } from '#core/model/labels/people';
import type { Answer } from '#core/model/labels/questions';
import { settlement, type Rater } from '#core/model/labels/ratings';

// A split names people, and answers are kept by rater id. The name on the answers joins the two.

/** The user, and in a shared dataset what each rater is called there, whatever they sign. */
export interface Labeller extends Rater {
  readonly nameInTeam?: (rater: RaterId, signed: string) => string | undefined;
}

/** What one person has given for a case: some answers, or all of them. */
interface Work {
  readonly name: string;
  readonly isDone: boolean;
}

/** By `personKey`. */
export type WorkOnCase = ReadonlyMap<string, Work>;

const none: WorkOnCase = new Map();

function everyAnswer(testCase: Case): [RaterId, Answer][] {
  const ofOutputs = [testCase, ...Object.values(testCase.others ?? {})].flatMap(
    ({ ratings = {}, outputAnswers = {} }) => [ratings, ...Object.values(outputAnswers)],
  );
  return [...ofOutputs, ...Object.values(testCase.caseAnswers ?? {})].flatMap((answers) =>
    Object.entries(answers),
  );
}

/** Everyone who has answered anything. Without a name on any answer, the id stands for it. */
function namesOn(testCase: Case, me: Labeller): Map<RaterId, string> {
  const latest = new Map<RaterId, Answer>();
  for (const [rater, answer] of everyAnswer(testCase)) {
    if (rater === settlement || answer.value === undefined) continue;
    const known = latest.get(rater);
    if (!known?.raterName || (answer.raterName && (answer.time ?? 0) > (known.time ?? 0)))
      latest.set(rater, answer);
  }
  return new Map(
    [...latest].map(([id, { raterName = id }]) => [
      id,
      me.nameInTeam?.(id, raterName) ?? ((id === me.id && me.name) || raterName),
    ]),
  );
}

const known = new WeakMap<Case, { settings: Settings; me: Labeller; work: WorkOnCase }>();

/** Takes a stored case. It is worked out once for each, so counting again after an edit is cheap. */
export function workOn(draft: Draft, testCase: Case, me: Labeller): WorkOnCase {
  if (!(testCase.ratings ?? testCase.outputAnswers ?? testCase.caseAnswers ?? testCase.others))
    return none;
  const { settings } = draft.of();
  const earlier = known.get(testCase);
  if (earlier?.settings === settings && earlier.me === me) return earlier.work;
  const found = new Map<string, Work>();
  for (const [rater, name] of namesOn(testCase, me)) {
    // Someone who labels by files in two browsers has two ids.
    const key = personKey(name);
    if (!found.get(key)?.isDone)
      found.set(key, { name, isDone: isDoneBy(draft, testCase.id, rater) });
  }
  const work = found.size > 0 ? found : none;
  known.set(testCase, { settings, me, work });
  return work;
}
