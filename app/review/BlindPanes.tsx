import type { Case, Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { holdsConversations } from '#core/model/conversation/columns';
import type { Preference } from '#core/model/labels/questions';
import { blindCase } from '#core/raters/blind';
import { reviewLayout, type ReviewLayout } from '#core/raters/review-layout';
import { EyeOff } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import Transcript from '../conversation/Transcript';
import { OutputText } from '../inspector/OutputText';
import { Section } from '../inspector/Section';
import { WhenShared } from '../sharing/WhenShared';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { Fields, OtherColumns } from './Fields';

interface BlindPanesProps {
  readonly testCase: Case;
  readonly pair: Preference;
}

function useLayouts(): (variant: Draft) => ReviewLayout {
  const { draft } = useWorkbench();
  const columns = useView((state) => state.columns);
  const criteria = useView((state) => state.criteria);
  const settings = useView((state) => state.settings);
  return useMemo(() => {
    const known = new Map<Draft, ReviewLayout>();
    return (variant) => {
      const layout = known.get(variant) ?? reviewLayout(variant);
      known.set(variant, layout);
      return layout;
    };
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the draft changes in place
  }, [draft, columns, criteria, settings]);
}

/** Two outputs as A and B. What is drawn depends on their texts, never on whose they are. */
export function BlindPanes({ testCase, pair }: BlindPanesProps): ReactNode {
  const { draft, viewer } = useWorkbench();
  const layoutOf = useLayouts();
  const blind = useMemo(
    () => blindCase(draft, testCase.id, pair, viewer, layoutOf),
    [draft, testCase, pair, viewer, layoutOf],
  );
  const { chat, given, inputs, expected, others } = layoutOf(draft.main);
  const isChatText = chat && !holdsConversations(chat, [testCase]);
  const untelling = (columns: readonly Column[]): Column[] =>
    columns.filter((column) => !blind?.tells(column));
  const read = inputs.filter((column) => given.includes(column) || !blind?.tells(column));
  return (
    <div className="review-case" key={testCase.id}>
      <section className="review-inputs" aria-label="Inputs" tabIndex={0} data-pages>
        <Fields testCase={testCase} columns={isChatText ? [...read, ...untelling([chat])] : read} />
        {blind && blind.shared.length > 0 && (
          <Section title="Conversation" className="review-chat">
            <Transcript turns={blind.shared} label="Earlier messages" opensAt="end" />
          </Section>
        )}
      </section>
      <section className="review-output" aria-label="Answer" tabIndex={0} data-pages>
        {blind?.sides.map(({ turns, earlierTexts, text }, place) => {
          const title = `Answer ${'AB'.charAt(place)}`;
          return (
            <Section key={title} title={title}>
              {turns.length > 0 && <Transcript turns={turns} label={`Steps of ${title}`} />}
              {earlierTexts.map((earlier, index) => (
                <OutputText key={index} text={earlier} isRaw={false} />
              ))}
              {text !== undefined && <OutputText text={text} isRaw={false} />}
            </Section>
          );
        })}
        <p className="field-note row">
          <EyeOff />
          {blind
            ? 'Names and verdicts are hidden, and the order is shuffled.'
            : 'This case lacks one of the two outputs. Skip it, or make the output in the sheet.'}
        </p>
        {blind && <WhenShared show="BlindNote" />}
        <Fields testCase={testCase} columns={expected} areExpected />
      </section>
      <OtherColumns testCase={testCase} columns={untelling(others)} />
    </div>
  );
}
