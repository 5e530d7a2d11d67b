import { unknownRater, type Incoming } from '#core/commands/incoming/incoming';
import type { RaterNames } from '#core/raters/names';
import { findingRaters, ratersToName, withRatersNamed } from '#core/raters/naming';
import { useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { SubmitButton } from '../kit/Button';
import { TextField } from '../kit/fields';
import { useSteps } from '../kit/use-steps';
import { useWorkbench } from '../sheet/workbench-context';

interface RaterQuestionsProps {
  readonly incoming: Incoming;
  /** Shown once every rating in the file has a rater. */
  readonly children: (named: Incoming) => ReactNode;
}

export function RaterQuestions({ incoming, children }: RaterQuestionsProps): ReactNode {
  const { draft, rater } = useWorkbench();
  const [answers, setAnswers] = useState<RaterNames>(new Map());
  const [isAnswered, setAnswered] = useState(false);
  const found = useSteps(incoming, function* () {
    const known = yield* findingRaters(draft.cases);
    return { known, unnamed: yield* ratersToName(incoming, known, rater) };
  });
  const unnamed = found.result?.unnamed ?? [];
  const isAsking = unnamed.length > 0 && !isAnswered;
  const named = useSteps(isAsking ? undefined : found.result, ({ known }) =>
    withRatersNamed(incoming, answers, known, rater),
  );
  const error = found.error ?? named.error;
  if (error) return <Failure label="Cannot merge" message={error} />;
  if (named.result) return children(named.result);
  if (!isAsking) return <progress aria-label="Comparing" />;
  return (
    <>
      {unnamed.map((id, index) => (
        <TextField
          key={id}
          label={
            id === unknownRater || unnamed.length === 1
              ? 'Whose ratings are these?'
              : `Who is the rater ${id}?`
          }
          hint="The file does not say. Use the same name for this person each time."
          autoFocus={index === 0}
          value={answers.get(id) ?? ''}
          onChange={(name) => setAnswers(new Map(answers).set(id, name))}
        />
      ))}
      <div className="merge-actions row">
        <SubmitButton
          disabled={unnamed.some((id) => !answers.get(id)?.trim())}
          onClick={() => setAnswered(true)}
        >
          Continue
        </SubmitButton>
      </div>
    </>
  );
}
