import { answerCases, writeAnswerFeedback } from '#core/commands/answers';
import { answerText, folded } from '#core/model/labels/answer-text';
import { currentAnswerBy, isCurrent, storedAnswers } from '#core/model/labels/answers';
import type { Case, Settings } from '#core/model/dataset';
import { isComparable } from '#core/model/labels/done';
import type { Preference, Question } from '#core/model/labels/questions';
import { variantWith } from '#core/model/variants';
import { useLayoutEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { useStore } from 'zustand';
import { AutoAdvance, Feedback } from '../inspector/RatingFields';
import { Section } from '../inspector/Section';
import { InVariant } from '../sheet/InVariant';
import { useAutosavedText } from '../sheet/use-autosaved-text';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { answer, blindOptions, enterOpenText, finishQuestion } from './answer-keys';
import { AnswerControl } from './AnswerControl';
import {
  choiceStore,
  currentPlace,
  goToQuestion,
  ownValue,
  shownQuestions,
  type Shown,
} from './current-question';
import { useRoomUnderCase } from './use-room';

/** A preference that is named after its variants goes by a plain title. */
function blindTitle(question: Question, settings: Settings): string {
  if (question.kind !== 'preference') return question.name;
  const words = (text: string): string =>
    ` ${folded(text)
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `;
  const isTelling = question.between.some((id) =>
    words(question.name).includes(words(variantWith(settings, id)?.name ?? '')),
  );
  return isTelling ? 'Which is better?' : question.name;
}

interface TextProps {
  readonly ask: Shown;
  readonly title: string;
  readonly onKeyDown: (event: KeyboardEvent<HTMLElement>) => void;
}

function TextAnswer({ ask, title, onKeyDown }: TextProps): ReactNode {
  const workbench = useWorkbench();
  const { question, testCase } = ask;
  const field = useAutosavedText(
    String(ownValue(workbench, ask) ?? ''),
    (draft, text) =>
      answerCases(draft, [testCase.id], question, workbench.rater, text.trim() ? text : undefined),
    { row: testCase.id },
    question.about === 'output' ? (testCase.output?.text ?? '') : undefined,
  );
  return (
    <textarea
      className="input"
      aria-label={title}
      dir="auto"
      rows={1}
      onKeyDown={onKeyDown}
      {...field}
    />
  );
}

function StaleNote({ ask }: { readonly ask: Shown }): ReactNode {
  const workbench = useWorkbench();
  const { question, testCase } = ask;
  const own = storedAnswers(testCase, question)[workbench.viewer];
  if (own?.value === undefined || isCurrent(own, testCase, question)) return null;
  const said =
    blindOptions(workbench, ask)?.find(({ value }) => value === own.value)?.label ??
    answerText(question, own.value, workbench.state.settings);
  return (
    <p className="muted">
      <span className="inspector-flag">Stale</span> You answered <q dir="auto">{said}</q> before{' '}
      {question.about === 'case' ? 'the case' : 'the output'} changed.
    </p>
  );
}

interface BlockProps {
  readonly ask: Shown;
  readonly place: number;
  readonly isCurrent: boolean;
  readonly isLast: boolean;
}

function QuestionBlock({ ask, place, isCurrent, isLast }: BlockProps): ReactNode {
  const workbench = useWorkbench();
  const { question, side } = ask;
  const name = useView(({ settings }) => blindTitle(question, settings));
  const title = side ? `${name} of ${side}` : name;

  function leaveText(event: KeyboardEvent<HTMLElement>): void {
    const { key, shiftKey, currentTarget, timeStamp } = event;
    const isTab = key === 'Tab' && (shiftKey ? place > 0 : !isLast);
    const panel = currentTarget.closest<HTMLElement>('[data-inspector-focus]');
    if (!panel || !(isTab || (key === 'Enter' && !shiftKey))) return;
    event.preventDefault();
    if (event.repeat) return;
    const { row } = workbench.state.active;
    panel.focus({ preventScroll: true });
    flushSync(() => {
      if (isTab) goToQuestion(workbench, place + (shiftKey ? -1 : 1));
      else finishQuestion(workbench, place, timeStamp);
    });
    const isElsewhere = currentPlace(workbench, shownQuestions(workbench)) !== place;
    if (isElsewhere && workbench.state.active.row === row) enterOpenText(workbench, panel);
  }

  return (
    <div
      className="question inspector-section"
      role="group"
      aria-label={title}
      aria-current={isCurrent || undefined}
      onFocus={() => goToQuestion(workbench, place)}
    >
      <h4 className="eyebrow" dir="auto">
        {title}
      </h4>
      {question.guidance && (
        <p className="field-note verbatim" dir="auto">
          {question.guidance}
        </p>
      )}
      {question.kind === 'text' ? (
        <InVariant of={ask.variant}>
          <TextAnswer ask={ask} title={title} onKeyDown={leaveText} />
        </InVariant>
      ) : (
        <AnswerControl
          question={question}
          value={ownValue(workbench, ask)}
          options={blindOptions(workbench, ask)}
          showsKeys
          onChange={(value) => answer(workbench, place, value, performance.now())}
        />
      )}
      <StaleNote ask={ask} />
    </div>
  );
}

/** The questions about the cursor's case. Number keys answer the one with the ring. */
export function Questions(): ReactNode {
  const workbench = useWorkbench();
  const { row } = useView((state) => state).active;
  useStore(choiceStore);
  const shown = shownQuestions(workbench);
  const current = currentPlace(workbench, shown);
  const list = useRef<HTMLDivElement>(null);
  useRoomUnderCase(list);
  useLayoutEffect(() => {
    const { current: all } = list;
    const ringed = all?.querySelector('[aria-current]')?.getBoundingClientRect();
    // Not while a button is being pressed, and not the panel, where the case is being read.
    if (!all || !ringed || all.matches(':active')) return;
    const { top, bottom } = all.getBoundingClientRect();
    all.scrollBy(0, Math.min(ringed.top - top - 2, Math.max(0, ringed.bottom - bottom + 2)));
  }, [row, current]);
  if (shown.length === 0) return null;
  return (
    <div className="questions" ref={list}>
      {shown.map((ask, place) => (
        <QuestionBlock
          key={`${ask.question.id} ${ask.side ?? ask.variant} ${ask.question.kind === 'text' && row}`}
          ask={ask}
          place={place}
          isCurrent={place === current}
          isLast={place === shown.length - 1}
        />
      ))}
    </div>
  );
}

interface BlindProps {
  readonly testCase: Case;
  readonly pair: Preference;
}

/** In place of good and bad. The feedback is the reason for the choice. */
export function BlindRating({ testCase, pair }: BlindProps): ReactNode {
  const { rater } = useWorkbench();
  const { id } = testCase;
  return (
    <Section title="Your answers" className="inspector-rating" aside={<AutoAdvance />}>
      <Questions />
      {isComparable(testCase, pair) && (
        <Feedback
          key={`${id} ${pair.id}`}
          row={id}
          text={currentAnswerBy(testCase, pair, rater.id)?.feedback}
          write={(draft, text) => writeAnswerFeedback(draft, id, pair, rater, text)}
        />
      )}
    </Section>
  );
}
