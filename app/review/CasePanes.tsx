import { likelyExpectedColumns } from '#core/expected/expectations';
import { conversationIn } from '#core/model/conversation/read';
import { settingOf, type Setting } from '#core/model/conversation/reply';
import { cellOf, type Case, type Column } from '#core/model/dataset';
import type { Preference } from '#core/model/labels/questions';
import { reviewLayout, type ReviewLayout } from '#core/raters/review-layout';
import { acceptOutputs } from '#workbench/editing/rating';
import { useMemo, type ReactNode } from 'react';
import Transcript, { type TranscriptProps } from '../conversation/Transcript';
import { CellField } from '../inspector/CellField';
import { OutputSection } from '../inspector/OutputSection';
import { Section } from '../inspector/Section';
import { Button } from '../kit/Button';
import { MakeCaseButton } from '../sending/MakeCaseButton';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { BlindPanes } from './BlindPanes';
import { Fields, OtherColumns } from './Fields';
import { ReviewEnd } from './ReviewEnd';

function useLayout(): ReviewLayout {
  const { draft } = useWorkbench();
  const columns = useView((state) => state.columns);
  const criteria = useView((state) => state.criteria);
  const settings = useView((state) => state.settings);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the draft changes in place
  return useMemo(() => reviewLayout(draft), [draft, columns, criteria, settings]);
}

type ActionsFor = TranscriptProps['actionsFor'];

function useSetting(testCase: Case, chat: Column | undefined): Setting | undefined {
  const { draft } = useWorkbench();
  const text = chat ? cellOf(testCase, chat.id) : '';
  // Even an output that is hidden says where the conversation has to be cut.
  const output = useView(() => draft.case(testCase.id)?.output);
  return useMemo(() => {
    const conversation = conversationIn(text);
    return conversation && settingOf(conversation, output);
  }, [text, output]);
}

interface AnswerProps {
  readonly testCase: Case;
  readonly setting: Setting | undefined;
  readonly expected: readonly Column[];
  readonly actionsFor: ActionsFor;
}

function Answer({ testCase, setting, expected, actionsFor }: AnswerProps): ReactNode {
  const workbench = useWorkbench();
  const { reply = [], after = [] } = setting ?? {};
  const canAccept = workbench.canEdit && !workbench.labelFirst && !!testCase.output?.text;
  return (
    <>
      {reply.length > 0 ? (
        <Section title="Output">
          <Transcript turns={reply} label="The reply" actionsFor={actionsFor} />
        </Section>
      ) : (
        <OutputSection testCase={testCase} />
      )}
      <Fields testCase={testCase} columns={expected} areExpected />
      {canAccept && (
        <Button
          look="quiet"
          small
          className="review-accept muted"
          aria-keyshortcuts="a"
          onClick={() => acceptOutputs(workbench, [testCase.id])}
        >
          Accept output as expected <kbd aria-hidden>a</kbd>
        </Button>
      )}
      {after.length > 0 && (
        <Section
          title={reply.length > 0 ? 'What came after' : 'The recorded reply'}
          className="review-after"
        >
          <Transcript turns={after} label="Later messages" actionsFor={actionsFor} />
        </Section>
      )}
    </>
  );
}

function Panes({ testCase, layout }: { testCase: Case; layout: ReviewLayout }): ReactNode {
  const { draft } = useWorkbench();
  const labelFirst = useView((state) => state.labelFirst);
  const isLabelling = labelFirst === 'expected';
  const { chat, expected } = layout;
  const setting = useSetting(testCase, chat);
  const actionsFor: ActionsFor = (turn) =>
    chat && !labelFirst && <MakeCaseButton id={testCase.id} column={chat.id} turn={turn} />;
  const inputs = chat && !setting ? [...layout.inputs, chat] : layout.inputs;
  const written = isLabelling ? likelyExpectedColumns(draft).filter((each) => each !== chat) : [];
  const unwritten = (columns: readonly Column[]): Column[] =>
    columns.filter((column) => !written.includes(column));
  return (
    <div className="review-case">
      <section className="review-inputs" aria-label="Inputs" tabIndex={0} data-pages>
        <Fields testCase={testCase} columns={unwritten(inputs)} />
        {setting && (
          <Section title="Conversation" className="review-chat">
            <Transcript
              turns={setting.before}
              label="Earlier messages"
              actionsFor={actionsFor}
              opensAt="end"
            />
          </Section>
        )}
      </section>
      <section className="review-output" aria-label="Answer" tabIndex={0} data-pages>
        {!isLabelling && (
          <Answer
            testCase={testCase}
            setting={setting}
            expected={expected}
            actionsFor={actionsFor}
          />
        )}
        {written.map((column) => (
          <CellField key={column.id} testCase={testCase} column={column} isHalf={false} />
        ))}
        {isLabelling && written.length === 0 && (
          <p className="muted">Add a column for the expected values in the sheet.</p>
        )}
      </section>
      <OtherColumns testCase={testCase} columns={unwritten(layout.others)} />
    </div>
  );
}

/** The inputs on the left and the output in the middle. Each case starts with nothing scrolled. */
export function CasePanes({
  testCase,
  pair,
}: {
  readonly testCase: Case | undefined;
  readonly pair: Preference | undefined;
}): ReactNode {
  const layout = useLayout();
  if (!testCase) return <ReviewEnd />;
  if (pair) return <BlindPanes testCase={testCase} pair={pair} />;
  return <Panes key={testCase.id} testCase={testCase} layout={layout} />;
}
