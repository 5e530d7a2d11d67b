import { summaryOf } from '#core/model/conversation/one-line';
import type { Conversation } from '#core/model/conversation/conversation';
import { settingOf } from '#core/model/conversation/reply';
import { cellOf, columnSourceOf, type Case, type Column } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { useMemo, type ReactNode } from 'react';
import { MakeCaseButton } from '../sending/MakeCaseButton';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { Fold } from './Fold';
import Outline from './Outline';
import Transcript from './Transcript';

interface CellViewProps {
  readonly testCase: Case;
  readonly column: Column;
}

/** A case's conversation, or its empty cell in a column of them. */
export function ChatView({
  testCase,
  column,
  conversation,
}: CellViewProps & { readonly conversation?: Conversation }): ReactNode {
  const { canEdit, draft } = useWorkbench();
  const { id } = testCase;
  // While expected values are written first, the reply under test is hidden with the output.
  const hidesReply = useView(
    ({ labelFirst, settings }) =>
      labelFirst === 'expected' && columnSourceOf(settings)?.column === column.id,
  );
  const output = useView(() => draft.case(id)?.output);
  const setting = useMemo(
    () => conversation && settingOf(conversation, output),
    [conversation, output],
  );
  return (
    <Transcript
      turns={(hidesReply ? setting?.before : conversation?.turns) ?? []}
      label={titleOf(column)}
      opensAt="end"
      foldsFrom={hidesReply ? undefined : setting?.reply[0]}
      editing={!canEdit || hidesReply || column.retrieval ? undefined : { id, column: column.id }}
      actionsFor={(turn) => <MakeCaseButton id={id} column={column.id} turn={turn} />}
    />
  );
}

export function RecordView({ testCase, column }: CellViewProps): ReactNode {
  const text = cellOf(testCase, column.id);
  const summary = useMemo(() => summaryOf(text), [text]);
  return (
    <Fold isInTranscript={false} line={<bdi className="truncate muted">{summary}</bdi>}>
      <Outline text={text} />
    </Fold>
  );
}
