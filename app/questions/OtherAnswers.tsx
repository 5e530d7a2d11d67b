import { answerText } from '#core/model/labels/answer-text';
import { answersGiven, isCurrent, subjectOf, type AnswerOf } from '#core/model/labels/answers';
import type { Case, Settings } from '#core/model/dataset';
import { preferencesOf } from '#core/model/labels/done';
import { questionsOf, type Question } from '#core/model/labels/questions';
import { sidesOf } from '#core/model/labels/sides';
import { variantWith } from '#core/model/variants';
import { isAnonymous } from '#core/raters/names';
import { canRate, startReview } from '#workbench/editing/review';
import { nameOf } from '#workbench/editing/rater-names';
import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Section } from '../inspector/Section';
import { Button } from '../kit/Button';
import { useView, useWorkbench } from '../sheet/workbench-context';

/** Feedback on a preference speaks of A and B. A rater who came by name in a file saw neither. */
function sidesNote(
  question: Question,
  { rater }: AnswerOf,
  id: string,
  settings: Settings,
): string {
  if (question.kind !== 'preference' || !isAnonymous(rater)) return '';
  const [a, b] = sidesOf(question, id, rater).map((side) => variantWith(settings, side)?.name);
  return a && b ? ` (A was ${a}, and B ${b}.)` : '';
}

/** The answers that the panel's own controls do not show. `testCase` lacks what “Label first” hides. */
export function OtherAnswers({ testCase }: { readonly testCase: Case }): ReactNode {
  const workbench = useWorkbench();
  const { viewer, canAnswer } = workbench;
  const settings = useView((state) => state.settings);
  const isReviewing = useView((state) => state.isReviewing);
  const cards = questionsOf(settings).flatMap((question) => {
    const given = answersGiven(testCase, question).filter(
      ({ rater }) => rater !== viewer || !canAnswer || question.about === 'pair',
    );
    if (given.length === 0) return [];
    return (
      <div key={question.id} className="inspector-card" role="group" aria-label={question.name}>
        <strong className="truncate">{question.name}</strong>
        {given.map((each) => (
          <div key={each.rater} className="verbatim">
            <bdi className="muted">{nameOf(workbench, each.rater, each.answer.raterName)}:</bdi>{' '}
            <bdi>{answerText(question, each.answer.value, settings)}</bdi>{' '}
            {!isCurrent(each.answer, testCase, question) && (
              <span className="inspector-flag">Stale</span>
            )}
            {each.answer.feedback && (
              <p className="muted">
                <bdi>{each.answer.feedback}</bdi>
                {sidesNote(question, each, testCase.id, settings)}
              </p>
            )}
          </div>
        ))}
      </div>
    );
  });
  const pairs = canRate(workbench) && !isReviewing ? preferencesOf(settings) : [];
  return (
    <>
      {pairs
        .filter((pair) => subjectOf(testCase, pair) !== undefined)
        .map(({ id, name }) => (
          <Button key={id} small icon={EyeOff} onClick={() => startReview(workbench, id)}>
            <span className="truncate">Compare blind: {name}</span>
          </Button>
        ))}
      {cards.length > 0 && <Section title="Other answers">{cards}</Section>}
    </>
  );
}
