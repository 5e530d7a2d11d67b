import {
  optionsOf,
  ratingQuestion,
  type AnswerValue,
  type Question,
} from '#core/model/labels/questions';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { AnswerControl } from '../questions/AnswerControl';
import { keysOf, noTagsKey, pressed } from '../questions/option-keys';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { topicName } from './topics';

type Choose = (value: AnswerValue | undefined) => void;

/** Tags and texts take several keys, so they are settled by one more. */
export function isComposed({ kind }: Question): boolean {
  return kind === 'tags' || kind === 'text';
}

export function optionKeys(
  question: Question,
  value: AnswerValue | undefined,
  choose: Choose,
): Record<string, () => void> {
  const keys = question === ratingQuestion ? ['g', 'b'] : keysOf(question);
  const commands: Record<string, () => void> = {};
  for (const [index, option] of optionsOf(question).slice(0, keys.length).entries())
    commands[keys[index] as string] = () => choose(pressed(question, value, option));
  if (question.kind === 'tags') commands[noTagsKey] = () => choose([]);
  return commands;
}

interface SettleControlsProps {
  readonly question: Question;
  readonly value: AnswerValue | undefined;
  readonly isSettled: boolean;
  readonly onChoose: Choose;
  /** With no value, reopens the case. */
  readonly onDecide: Choose;
  /** The reason's field. */
  readonly children: ReactNode;
}

export function SettleControls(props: SettleControlsProps): ReactNode {
  const { question, value, isSettled, onChoose, onDecide, children } = props;
  const { variant } = useWorkbench();
  const name = useView(({ settings }) => topicName({ question, variant }, settings));
  const isRating = question === ratingQuestion;
  return (
    <>
      {!isRating && (
        <div className="settle-options" role="group" aria-label={`Settle ${name}`}>
          <strong>
            Settle <bdi>{name}</bdi>
          </strong>
          <div>
            <AnswerControl question={question} value={value} onChange={onChoose} showsKeys />
          </div>
        </div>
      )}
      <div className="row">
        {children}
        {isSettled && <Button onClick={() => onDecide(undefined)}>Reopen</Button>}
        {isRating &&
          optionsOf(question).map((option) => (
            <Button
              key={option}
              aria-pressed={value === option}
              data-advances
              onClick={() => onDecide(option)}
            >
              Settle as {option} <kbd aria-hidden>{String(option)[0]}</kbd>
            </Button>
          ))}
        {isComposed(question) && (
          <Button
            look="primary"
            disabled={value === undefined}
            data-advances
            onClick={() => onDecide(value)}
          >
            Settle {question.kind === 'tags' && <kbd aria-hidden>Enter</kbd>}
          </Button>
        )}
      </div>
    </>
  );
}
