import { splitReasoning } from '#core/grading/reading/reasoning';
import { lineMatching, previewOf, shownLine, shownOutput } from '#core/model/conversation/preview';
import { conversationIn } from '#core/model/conversation/read';
import { cellOf, type Case, type Column, type Criterion } from '#core/model/dataset';
import type { Question } from '#core/model/labels/questions';
import { isStale, shownRating } from '#core/model/labels/ratings';
import { counted, formatCount } from '#core/model/wording';
import { flawOf, type Flaw } from '#core/prompt/flaws';
import { whyOutdated } from '#core/prompt/origin';
import { isFetchedWithOutput, runCells } from '#workbench/runs/run-cells';
import { outputColumn } from '#workbench/session/state';
import {
  Brain,
  CircleAlert,
  CircleSlash,
  ClockAlert,
  Hourglass,
  Scissors,
  ShieldAlert,
  Shuffle,
  ThumbsDown,
  ThumbsUp,
} from 'lucide-react';
import { use, type ReactNode } from 'react';
import { VerdictBadge } from '../../criteria/VerdictBadge';
import { onceForDoubleClick } from '../../kit/double-click';
import { IconMark, type IconMarkProps } from '../../kit/IconMark';
import { useView, useWorkbench } from '../workbench-context';
import { fullLength, SearchContext, Text } from './CellText';
import { useQuestionParts } from './question-parts';
import type { Slot } from './use-layout';

/** A conversation shows its last user message, unless a search finds something only elsewhere. */
function Data({ testCase, slot }: { testCase: Case; slot: Slot }): ReactNode {
  const search = use(SearchContext);
  const text = cellOf(testCase, slot.key);
  const preview = previewOf(testCase, slot.key);
  if (!preview)
    return (
      <Text text={shownLine(testCase, slot.key, search ? Infinity : fullLength)} slot={slot} />
    );
  const searched = search && !search.test(preview.text) ? conversationIn(text) : undefined;
  return (
    <>
      <span className="turn-count" role="img" aria-label={counted(preview.turnCount, 'turn')}>
        {formatCount(preview.turnCount)}
      </span>
      <Text
        text={(searched && search && lineMatching(searched, search)) ?? preview.text}
        slot={slot}
      />
    </>
  );
}

/** Reasoning is folded away, unless a search finds something only there. */
function Answer({ text, slot }: { text: string; slot: Slot }): ReactNode {
  const search = use(SearchContext);
  const { reasoning, answer } = splitReasoning(text);
  if (reasoning === undefined || (search?.test(text) && !search.test(answer))) {
    return <Text text={text} slot={slot} />;
  }
  return (
    <>
      <IconMark
        className="due"
        icon={Brain}
        label="Reasoning"
        title="Its reasoning is in the inspector"
      />
      <Text text={answer} slot={slot} />
    </>
  );
}

function PlayButton({
  id,
  column,
  label,
}: {
  id: string;
  column: string;
  label: string;
}): ReactNode {
  const workbench = useWorkbench();
  if (workbench.isReadOnly) return null;
  return (
    <button
      type="button"
      className="play"
      tabIndex={-1}
      aria-label={label}
      title={label}
      onClick={onceForDoubleClick(() => void runCells(workbench, [id], column))}
    />
  );
}

const flawMarks: Record<Flaw, IconMarkProps> = {
  cutOff: { icon: Scissors, label: 'Cut off', title: 'Cut off at the token limit' },
  filtered: {
    icon: ShieldAlert,
    label: 'Filtered or refused',
    title: 'The model refused, or the provider’s filter stopped it',
  },
  empty: { icon: CircleSlash, label: 'Empty', title: 'The model answered with no text' },
  unfinished: {
    icon: CircleAlert,
    label: 'Maybe unfinished',
    title: 'The reply ended in an unknown way. Make this output again',
  },
};

function DueMark({ label }: { label: string }): ReactNode {
  return <IconMark className="due" icon={Hourglass} label={label} />;
}

function FetchButton({ testCase, column }: { testCase: Case; column: Column }): ReactNode {
  const workbench = useWorkbench();
  const withOutput = useView(() => isFetchedWithOutput(workbench.draft, column, testCase));
  const label = withOutput ? 'Fetch this cell and remake the output' : 'Fetch this cell';
  return <PlayButton id={testCase.id} column={column.id} label={label} />;
}

function OutputContent({ testCase, slot }: { testCase: Case; slot: Slot }): ReactNode {
  const { id, output, outputDue } = testCase;
  const workbench = useWorkbench();
  const outdated = useView(() => whyOutdated(testCase, workbench.draft));
  const hasSource = useView(
    ({ settings }) => !!(settings.outputSource ?? settings.request ?? settings.prompt?.model),
  );
  const isHidden = useView((state) => state.labelFirst === 'expected');
  if (isHidden) return <span className="muted">Hidden</span>;
  const flaw = flawOf(output);
  return (
    <>
      {outputDue && <DueMark label="Waiting for a new output" />}
      {flaw && <IconMark className="outdated" {...flawMarks[flaw]} />}
      {outdated && !outputDue && (
        <IconMark className="outdated" icon={ClockAlert} label="Out of date" title={outdated} />
      )}
      {!output && !outputDue && <span className="muted">—</span>}
      {output?.error !== undefined && (
        <span className="cell-text output-error">! {output.error}</span>
      )}
      {output && <Answer text={shownOutput(output)} slot={slot} />}
      {hasSource && <PlayButton id={id} column={outputColumn} label="Make this output again" />}
    </>
  );
}

function RatingContent({ testCase }: { testCase: Case }): ReactNode {
  const rating = shownRating(testCase, useWorkbench().viewer)?.rating;
  if (!rating?.value) return null;
  const stale = isStale(rating, testCase);
  const label = `${rating.value === 'good' ? 'Good' : 'Bad'}${stale ? ', stale: it judged an earlier output' : ''}`;
  return (
    <span
      className={`rating ${stale ? 'stale' : rating.value}`}
      role="img"
      aria-label={label}
      title={label}
    >
      {rating.value === 'good' ? <ThumbsUp /> : <ThumbsDown />}
    </span>
  );
}

function VerdictContent({
  testCase,
  criterion,
}: {
  testCase: Case;
  criterion: Criterion;
}): ReactNode {
  const { verdicts } = useWorkbench();
  const { id } = testCase;
  const verdict = useView(
    () => verdicts.get(criterion.id, id) ?? verdicts.isAwaited(criterion.id, id),
  );
  const isFlaky = useView(({ flaky }) => flaky?.get(criterion.id)?.has(id));
  if (verdict === true) return null;
  return (
    <>
      {verdict ? (
        <VerdictBadge verdict={verdict} config={criterion.config} />
      ) : testCase.gradingDue ? (
        <DueMark label="Waiting for a verdict" />
      ) : (
        <span className="muted">—</span>
      )}
      {isFlaky && <IconMark className="outdated" icon={Shuffle} label="Flaky" />}
      {testCase.output && <PlayButton id={id} column={criterion.id} label="Grade this cell" />}
    </>
  );
}

function QuestionContent(props: { testCase: Case; question: Question; slot: Slot }): ReactNode {
  const parts = useQuestionParts();
  return parts && <parts.AnswerContent {...props} />;
}

export function CellContent({ testCase, slot }: { testCase: Case; slot: Slot }): ReactNode {
  switch (slot.kind) {
    case 'data':
      return (
        <>
          {slot.column.retrieval && testCase.fetchDue?.includes(slot.key) && (
            <DueMark label="Waiting to be fetched" />
          )}
          <Data testCase={testCase} slot={slot} />
          {slot.column.retrieval && <FetchButton testCase={testCase} column={slot.column} />}
        </>
      );
    case 'output':
      return <OutputContent testCase={testCase} slot={slot} />;
    case 'rating':
      return <RatingContent testCase={testCase} />;
    case 'criterion':
      return <VerdictContent testCase={testCase} criterion={slot.criterion} />;
    case 'question':
      return <QuestionContent testCase={testCase} question={slot.question} slot={slot} />;
    default:
      return null;
  }
}
