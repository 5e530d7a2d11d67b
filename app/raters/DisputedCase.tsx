import { answerText } from '#core/model/labels/answer-text';
import { isCurrent, storedAnswers } from '#core/model/labels/answers';
import { isRecordBesideChat } from '#core/model/conversation/preview';
import { conversationIn } from '#core/model/conversation/read';
import { callsInPlaceOfText, settingOf } from '#core/model/conversation/reply';
import {
  cellOf,
  holdsOutputs,
  type Case,
  type CaseId,
  type Column,
  type Rating,
} from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { ratingQuestion, type AnswerValue, type Question } from '#core/model/labels/questions';
import { hasVariants, variantWith } from '#core/model/variants';
import type { RaterNames } from '#core/raters/names';
import { nameOf } from '#workbench/editing/rater-names';
import { shownColumns } from '#workbench/session/cursor';
import { useMemo, type ReactNode } from 'react';
import { RecordView } from '../conversation/CellViews';
import { ReplySteps } from '../conversation/ReplySteps';
import Transcript from '../conversation/Transcript';
import { LazyMarkdown } from '../inspector/LazyMarkdown';
import { OutputText } from '../inspector/OutputText';
import { Section } from '../inspector/Section';
import { Button } from '../kit/Button';
import { InVariant } from '../sheet/InVariant';
import { useCase, useView, useWorkbench } from '../sheet/workbench-context';
import { RatingCard } from './RatingCard';

const longestCell = 5000;

export function Input({ testCase, column }: { testCase: Case; column: Column }): ReactNode {
  const text = cellOf(testCase, column.id);
  const before = useMemo(() => {
    const conversation = conversationIn(text);
    return conversation && settingOf(conversation, testCase.output).before;
  }, [text, testCase.output]);
  if (before)
    return <Transcript turns={before} label={`Messages of ${titleOf(column)}`} opensAt="end" />;
  if (isRecordBesideChat(testCase, column.id))
    return <RecordView testCase={testCase} column={column} />;
  return (
    <p className="verbatim" dir="auto">
      {text.slice(0, longestCell)}
      {text.length > longestCell && '…'}
    </p>
  );
}

function ShownOutput({ id }: { readonly id: CaseId }): ReactNode {
  const { variant } = useWorkbench();
  const testCase = useCase(id);
  const name = useView(
    ({ settings }) => hasVariants(settings) && variantWith(settings, variant)?.name,
  );
  if (!testCase?.output) return null;
  const { output } = testCase;
  return (
    <Section title={name ? `Output of ${name}` : 'Output'}>
      <ReplySteps testCase={testCase} />
      {!callsInPlaceOfText(output) && <OutputText text={output.text} isRaw={false} />}
    </Section>
  );
}

interface DisputedCaseProps {
  readonly testCase: Case;
  readonly question: Question;
  readonly names: RaterNames;
  /** Offers to start from someone's answer. */
  readonly onTake?: (value: AnswerValue) => void;
}

function Answers({ testCase, question, names, onTake }: DisputedCaseProps): ReactNode {
  const workbench = useWorkbench();
  const { draft, viewer } = workbench;
  const isRating = question === ratingQuestion;
  const answers = Object.entries(storedAnswers(testCase, question))
    .filter(([, { value, feedback }]) => value !== undefined || feedback)
    .sort(([a], [b]) => Number(b === viewer) - Number(a === viewer) || (a < b ? -1 : 1));
  return (
    <Section title={isRating ? 'Ratings' : question.name}>
      {answers.map(([rater, answer]) => {
        const name = nameOf(workbench, rater, names.get(rater) ?? answer.raterName);
        const { value, feedback } = answer;
        if (isRating)
          return (
            <RatingCard key={rater} name={name} rating={answer as Rating} testCase={testCase} />
          );
        return (
          <div key={rater} className="inspector-card">
            <div className="row">
              <strong className="truncate spacer">{name}</strong>
              {!isCurrent(answer, testCase, question) && (
                <span className="inspector-flag">Stale</span>
              )}
              {onTake && value !== undefined && (
                <Button small aria-label={`Use this: ${name}`} onClick={() => onTake(value)}>
                  Use this
                </Button>
              )}
            </div>
            <p className="verbatim" dir="auto">
              {value !== undefined && answerText(question, value, draft.settings)}
            </p>
            <p className="verbatim muted" dir="auto">
              {feedback}
            </p>
          </div>
        );
      })}
    </Section>
  );
}

export function DisputedCase(props: DisputedCaseProps): ReactNode {
  const { testCase, question } = props;
  const { draft, variant } = useWorkbench();
  const guidelines = useView(({ settings }) =>
    [question.guidance, settings.guidelines].filter(Boolean).join('\n\n'),
  );
  const columns = shownColumns(draft.columns).filter(
    ({ id }) => !holdsOutputs(draft.settings, id) && cellOf(testCase, id),
  );
  const variants = question.about === 'pair' ? question.between : [variant];
  return (
    <div className={`disputed-case about-${question.about}`}>
      <div className="stack" role="group" aria-label="Inputs" tabIndex={0}>
        {columns.map((column) => (
          <Section key={column.id} title={titleOf(column)}>
            <Input key={testCase.id} testCase={testCase} column={column} />
          </Section>
        ))}
      </div>
      {question.about !== 'case' &&
        variants.map((each) => (
          <div key={each} className="stack" role="group" aria-label="What was rated" tabIndex={0}>
            <InVariant of={each}>
              <ShownOutput id={testCase.id} />
            </InVariant>
          </div>
        ))}
      <div className="stack" role="group" aria-label="What was said" tabIndex={0}>
        <Answers {...props} />
        {guidelines && (
          <Section title="Guidelines">
            <LazyMarkdown text={guidelines} plain={<p className="verbatim">{guidelines}</p>} />
          </Section>
        )}
      </div>
    </div>
  );
}
