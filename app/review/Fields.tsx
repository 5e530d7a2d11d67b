import { conversationIn } from '#core/model/conversation/read';
import { cellOf, type Case, type Column } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { counted } from '#core/model/wording';
import { isJsonDocument } from '#core/model/json-text';
import { longestShortValue } from '#core/raters/review-layout';
import { useMemo, type ReactNode } from 'react';
import { Fold } from '../conversation/Fold';
import Outline from '../conversation/Outline';
import Transcript from '../conversation/Transcript';
import { Prose } from '../conversation/TurnParts';
import { Section } from '../inspector/Section';

/** A cell for reading: a conversation as a chat, JSON as an outline, and Markdown rendered. */
function Value({ text, label }: { readonly text: string; readonly label: string }): ReactNode {
  const turns = useMemo(() => conversationIn(text)?.turns, [text]);
  const isJson = useMemo(() => !turns && isJsonDocument(text), [turns, text]);
  if (turns) return <Transcript turns={turns} label={`Messages of ${label}`} />;
  if (text === '') return <p className="muted">Empty</p>;
  return isJson ? <Outline text={text} /> : <Prose text={text} />;
}

interface FieldsProps {
  readonly testCase: Case;
  readonly columns: readonly Column[];
  readonly areExpected?: boolean;
}

export function Fields({ testCase, columns, areExpected }: FieldsProps): ReactNode {
  return columns.map((column) => {
    const title = titleOf(column);
    const isUnsaid = areExpected && !/^expected/i.test(title);
    return (
      <Section key={column.id} title={isUnsaid ? `Expected: ${title}` : title}>
        <Value text={cellOf(testCase, column.id)} label={title} />
      </Section>
    );
  });
}

/** Short values run on in a line, and the others are folded. */
export function OtherColumns({ testCase, columns }: FieldsProps): ReactNode {
  const filled = columns
    .map((column) => ({ id: column.id, title: titleOf(column), text: cellOf(testCase, column.id) }))
    .filter(({ text }) => text !== '');
  const isShort = ({ text }: { text: string }): boolean =>
    text.length <= longestShortValue && !isJsonDocument(text);
  if (filled.length === 0) return null;
  return (
    <div className="review-others" tabIndex={0} data-pages>
      <Section title="Other columns">
        <dl>
          {filled.filter(isShort).map(({ id, title, text }) => (
            <div key={id}>
              <dt className="muted">
                <bdi>{title}</bdi>
              </dt>{' '}
              <dd>
                <bdi>{text}</bdi>
              </dd>
            </div>
          ))}
        </dl>
        {filled
          .filter((each) => !isShort(each))
          .map(({ id, title, text }) => (
            <Fold
              key={id}
              isInTranscript={false}
              line={
                <span className="truncate muted">
                  <bdi>{title}</bdi> · {counted(text.length, 'character')}
                </span>
              }
            >
              <Value text={text} label={title} />
            </Fold>
          ))}
      </Section>
    </div>
  );
}
