import { answerText } from '#core/model/labels/answer-text';
import { optionsOf, tie, type AnswerValue, type Question } from '#core/model/labels/questions';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { useView } from '../sheet/workbench-context';
import { hasNoTags, isPicked, keysOf, noTagsKey, pressed } from './option-keys';
import './questions.css';

export interface AnswerOption {
  readonly value: number | string;
  readonly label: string;
  readonly disabled?: boolean;
}

interface AnswerControlProps {
  readonly question: Question;
  readonly value: AnswerValue | undefined;
  /** With no value when the answer is taken off. A text calls it for every key. */
  readonly onChange: (value: AnswerValue | undefined) => void;
  /** In place of the question's own, as when variants must not be named. */
  readonly options?: readonly AnswerOption[];
  /** Shows the number keys. Whoever sets this handles them. */
  readonly showsKeys?: boolean;
}

/** The buttons or the field of one question. Put it in a group that has the question's name. */
export function AnswerControl(props: AnswerControlProps): ReactNode {
  const { question, value, onChange, showsKeys } = props;
  const settings = useView((state) => state.settings);
  if (question.kind === 'text') {
    return (
      <textarea
        className="input"
        aria-label={question.name}
        dir="auto"
        rows={1}
        value={typeof value === 'string' ? value : ''}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
    );
  }
  const isTie = (option: unknown): boolean => question.kind === 'preference' && option === tie;
  const options: readonly AnswerOption[] =
    props.options ??
    optionsOf(question).map((each) => ({
      value: each,
      label: isTie(each) ? 'Tie' : answerText(question, each, settings),
    }));
  // A scale's numbers are typed as they stand, 10 too.
  const isOwnKey =
    question.kind === 'scale' && keysOf(question)[0] === String(question.min) && question.max <= 10;
  const keys = showsKeys ? keysOf(question) : [];
  return (
    <>
      <div className="answer-options" data-kind={question.kind}>
        {options.map(({ value: option, label, disabled }, index) => (
          <Button
            key={index}
            aria-pressed={isPicked(value, option)}
            aria-keyshortcuts={keys[index]}
            disabled={disabled}
            data-advances
            onClick={() => onChange(pressed(question, value, option))}
          >
            <bdi>{label}</bdi>
            {keys[index] && !isOwnKey && <kbd aria-hidden>{keys[index]}</kbd>}
          </Button>
        ))}
        {question.kind === 'tags' && (
          <Button
            aria-pressed={hasNoTags(value)}
            aria-keyshortcuts={showsKeys ? noTagsKey : undefined}
            data-advances
            onClick={() => onChange(hasNoTags(value) ? undefined : [])}
          >
            None of these
            {showsKeys && <kbd aria-hidden>{noTagsKey}</kbd>}
          </Button>
        )}
      </div>
      {question.kind === 'scale' && (question.low ?? question.high) && (
        <p className="answer-ends field-note">
          <bdi>{question.low}</bdi> <bdi>{question.high}</bdi>
        </p>
      )}
    </>
  );
}
