import type { Criterion, PassRule, Settings } from '#core/model/dataset';
import {
  optionsOf,
  questionsOf,
  ratingQuestion,
  type AnswerValue,
  type Question,
} from '#core/model/labels/questions';

/** What a criterion is measured against. */
export interface Standard {
  readonly question: Question;
  readonly rule: PassRule;
  /** Why the rule cannot tell a pass from a fail, if it cannot. */
  readonly objection?: string;
}

/** Those whose answers can say whether an output should pass. */
export function measuringQuestions(settings: Settings): Question[] {
  return questionsOf(settings).filter(({ about, kind }) => about === 'output' && kind !== 'text');
}

/** The upper half of a scale, the first option of a choice, or the lack of the first tag. */
export function proposedRule(question: Question): PassRule {
  const first = optionsOf(question).slice(0, 1).map(String);
  if (question.kind === 'scale')
    return { question: question.id, atLeast: Math.floor((question.min + question.max) / 2) + 1 };
  return { question: question.id, [question.kind === 'tags' ? 'noneOf' : 'anyOf']: first };
}

export function passes({ atLeast, atMost, anyOf, noneOf }: PassRule, value: AnswerValue): boolean {
  if (typeof value === 'number')
    return atLeast === undefined ? value <= (atMost ?? -Infinity) : value >= atLeast;
  const isNamed = [value].flat().some((each) => (anyOf ?? noneOf)?.includes(each));
  return noneOf ? !isNamed : isNamed;
}

function objectionTo(rule: PassRule, question: Question): string | undefined {
  const options: readonly AnswerValue[] = optionsOf(question);
  const gone = (rule.anyOf ?? rule.noneOf)?.find((each) => !options.includes(each));
  if (gone !== undefined)
    return `“${question.name}” no longer has the option “${gone}”. Choose which answers pass.`;
  const answers = question.kind === 'tags' ? [[], ...options] : options;
  const isTelling = new Set(answers.map((each) => passes(rule, each))).size === 2;
  return isTelling ? undefined : 'Choose some answers that pass, and leave some that fail.';
}

/** Its own question while that exists, else good and bad. */
export function standardOf({ measuredBy: rule }: Criterion, settings: Settings): Standard {
  const question = measuringQuestions(settings).find(({ id }) => id === rule?.question);
  if (!rule || !question) return { question: ratingQuestion, rule: proposedRule(ratingQuestion) };
  return { question, rule, objection: objectionTo(rule, question) };
}
