import { setHidden } from '#core/commands/layout';
import { deleteQuestion } from '#core/commands/questions';
import { answerText } from '#core/model/labels/answer-text';
import { shownAnswer } from '#core/model/labels/answers';
import type { Case } from '#core/model/dataset';
import { fits, tie, type Question } from '#core/model/labels/questions';
import { counted, formatCount } from '#core/model/wording';
import { caseSeen } from '#core/view/label-first';
import type { Workbench } from '#workbench/session/workbench';
import { ClockAlert, EyeOff, Pencil, Scale, Trash2 } from 'lucide-react';
import { Fragment, lazy, Suspense, type ReactNode } from 'react';
import { IconMark } from '../../kit/IconMark';
import { MenuItem, MenuSeparator } from '../../kit/Menu';
import { useCounted } from '../use-counted';
import { useView, useWorkbench } from '../workbench-context';
import { Text } from './CellText';
import { ColumnMenu } from './header/ColumnMenu';
import type { Slot } from './use-layout';
import './question-column.css';

export { AnswerKeys } from './input/answer-keys';

// Were it fetched only for the first Delete or paste, the next key could overtake that edit.
import('#workbench/editing/answer-cells').catch(() => undefined);

const PreferenceFigure = lazy(() => import('../../preference/PreferenceFigure'));

interface Props {
  readonly slot: Slot;
  readonly question: Question;
}

/** Of the answers on show, less the stale ones and any that an edit of the question left outside it. */
function* figureOf(
  workbench: Workbench,
  question: Question,
): Generator<undefined, { text: string; title: string }> {
  let [count, sum] = [0, 0];
  for (const [at, id] of workbench.draft.caseIds.entries()) {
    if (at % 500 === 0) yield;
    const testCase = caseSeen(workbench, id);
    const shown = testCase && shownAnswer(testCase, question, workbench.viewer);
    if (!shown || shown.isStale || !fits(question, shown.answer.value)) continue;
    count++;
    if (typeof shown.answer.value === 'number') sum += shown.answer.value;
  }
  const answered = `${formatCount(count)} of ${formatCount(workbench.draft.caseCount)}`;
  if (question.kind !== 'scale' || count === 0)
    return { text: answered, title: `${answered} answered` };
  const text = `mean ${Math.round((10 * sum) / count) / 10}`;
  return { text, title: `The mean of ${counted(count, 'answer')}` };
}

function Figure({ question }: { question: Question }): ReactNode {
  const workbench = useWorkbench();
  const labelFirst = useView((state) => state.labelFirst);
  const figure = useCounted(`${question.id} ${labelFirst ?? ''}`, () =>
    figureOf(workbench, question),
  );
  return (
    <span className="header-note truncate" title={figure?.title}>
      {figure?.text}
    </span>
  );
}

export function QuestionHeader({ slot, question }: Props): ReactNode {
  const workbench = useWorkbench();
  const labelFirst = useView((state) => state.labelFirst);
  const remove = (): void => {
    void workbench.perform(
      'Deleting the question',
      (draft) => deleteQuestion(draft, question),
      (edit) =>
        edit && workbench.offerUndo(`Deleted the question “${question.name}” and its answers.`),
    );
  };
  const title = (
    <span className="header-lines">
      <span
        className="header-name truncate"
        dir="auto"
        title={[question.name, question.guidance].join('\n').trim()}
      >
        {question.name}
      </span>
      {question.kind === 'preference' && !labelFirst ? (
        <Suspense>
          <PreferenceFigure of={question} />
        </Suspense>
      ) : (
        <Figure question={question} />
      )}
    </span>
  );
  if (workbench.frozen) return <ColumnMenu slot={slot} title={title} />;
  const lastItems = (
    <>
      <MenuSeparator />
      <MenuItem
        icon={EyeOff}
        onSelect={() => workbench.dispatch((draft) => setHidden(draft, [question], true))}
      >
        Hide
      </MenuItem>
      {workbench.canEdit && (
        <MenuItem icon={Trash2} onSelect={remove}>
          Delete
        </MenuItem>
      )}
    </>
  );
  return (
    <ColumnMenu slot={slot} title={title} lastItems={lastItems}>
      <MenuItem
        icon={Pencil}
        onSelect={() => workbench.set({ dialog: { kind: 'question', id: question.id } })}
      >
        Edit
      </MenuItem>
      {question.kind === 'preference' && (
        <MenuItem
          icon={Scale}
          onSelect={() => workbench.set({ dialog: { kind: 'preference', question: question.id } })}
        >
          Win rates
        </MenuItem>
      )}
    </ColumnMenu>
  );
}

export function AnswerContent({
  testCase,
  question,
  slot,
}: Props & { readonly testCase: Case }): ReactNode {
  const { viewer, draft } = useWorkbench();
  const shown = shownAnswer(testCase, question, viewer);
  if (!shown) return null;
  const { value } = shown.answer;
  const isTie = question.kind === 'preference' && value === tie;
  const text = isTie ? 'Tie' : answerText(question, value, draft.settings);
  const isPlain = question.kind === 'text' || question.kind === 'scale';
  const subject = question.about === 'case' ? 'The case' : 'An output';
  return (
    <>
      {shown.isStale && (
        <IconMark
          className="outdated"
          icon={ClockAlert}
          label="Stale"
          title={`${subject} has changed since this answer`}
        />
      )}
      {isPlain ? (
        <Text text={text} slot={slot} />
      ) : (
        <span className="cell-text" title={text}>
          {(typeof value === 'object' && value.length > 0 ? value : [text]).map((option, place) => (
            <Fragment key={option}>
              {place > 0 && ' '}
              <bdi className="answer-option">{option}</bdi>
            </Fragment>
          ))}
        </span>
      )}
    </>
  );
}
