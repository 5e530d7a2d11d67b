import { writeCells } from '#core/commands/cells';
import type { Conversation } from '#core/model/conversation/conversation';
import {
  readConversation,
  resemblesConversation,
  wasMeantAsConversation,
} from '#core/model/conversation/read';
import { cellOf, type Case, type Column } from '#core/model/dataset';
import { isJsonDocument } from '#core/model/json-text';
import { titleOf } from '#core/model/names';
import { formatCount } from '#core/model/wording';
import { EyeOff } from 'lucide-react';
import { useId, useMemo, useState, type ReactNode } from 'react';
import { useViews } from '../conversation/use-views';
import { CommittedText } from '../gate/CommitMarks';
import { Button } from '../kit/Button';
import { useAutosavedText } from '../sheet/use-autosaved-text';
import { useWorkbench } from '../sheet/workbench-context';

/** A text field lays out all of its text, which takes seconds for the longest cells. */
const longestAtOnce = 10_000;

interface CellTextProps {
  readonly id: string;
  readonly testCase: Case;
  readonly column: Column;
  readonly fault?: string;
  readonly onTyping: (isTyping: boolean) => void;
}

function CellText({ id, testCase, column, fault, onTyping }: CellTextProps): ReactNode {
  const { canEdit } = useWorkbench();
  const stored = cellOf(testCase, column.id);
  const field = useAutosavedText(
    stored,
    (draft, text) => writeCells(draft, [{ id: testCase.id, column: column.id, text }]),
    { row: testCase.id, column: column.id },
  );
  const [isOpened, setOpened] = useState(false);
  const isClipped = !isOpened && stored.length > longestAtOnce;
  return (
    <>
      <textarea
        id={id}
        className="input"
        dir="auto"
        rows={1}
        {...field}
        aria-describedby={fault && `${id}-fault`}
        readOnly={isClipped || !!column.retrieval || !canEdit}
        value={isClipped ? `${stored.slice(0, 1000)}…` : field.value}
        onFocus={() => {
          field.onFocus();
          setOpened(!isClipped);
          onTyping(true);
        }}
        onBlur={() => {
          field.onBlur();
          onTyping(!document.hasFocus());
        }}
      />
      {fault && (
        <p id={`${id}-fault`} className="field-note">
          This is not a conversation: {fault}.
        </p>
      )}
      {isClipped && (
        <Button
          small
          onClick={() => {
            document.getElementById(id)?.focus();
            setOpened(true);
          }}
        >
          {canEdit ? 'Edit' : 'Show'} all {formatCount(stored.length)} characters
        </Button>
      )}
    </>
  );
}

interface Reading {
  readonly conversation?: Conversation;
  /** Why it is no conversation, where one was to be expected. */
  readonly fault?: string;
  readonly isRecord?: boolean;
}

interface CellFieldProps {
  readonly testCase: Case;
  readonly column: Column;
  readonly isHalf: boolean;
  /** The column holds conversations, or else it stands beside one, where JSON is outlined. */
  readonly among?: 'conversations' | 'others';
}

/** A cell as editable text, or as a transcript or an outline with the text under Raw. */
export function CellField({ testCase, column, isHalf, among }: CellFieldProps): ReactNode {
  const fieldId = useId();
  const stored = cellOf(testCase, column.id);
  const [isRaw, setRaw] = useState(false);
  // A field that turned into a transcript under the hands would leave the next keys to rate.
  const [isTyping, setTyping] = useState(false);
  const { conversation, fault, isRecord } = useMemo((): Reading => {
    const mayBe = among === 'conversations' ? stored !== '' : resemblesConversation(stored);
    const read = mayBe ? readConversation(stored) : undefined;
    if (read && 'turns' in read) return { conversation: read };
    if (read && (among === 'conversations' || wasMeantAsConversation(stored))) return read;
    return { isRecord: !!among && isJsonDocument(stored) };
  }, [stored, among]);
  const isChat = !!conversation || (among === 'conversations' && stored === '');
  const hasView = isChat || !!isRecord;
  const views = useViews(hasView);
  const isText = !hasView || isRaw || isTyping;
  return (
    <div className={`inspector-section ${isHalf ? 'half' : ''}`} data-field={column.id}>
      <div className="row">
        <label className="eyebrow truncate" htmlFor={isText ? fieldId : undefined}>
          {titleOf(column)}
        </label>
        {column.hidden && <EyeOff className="muted" role="img" aria-label="Hidden in the sheet" />}
        {(hasView || isRaw) && (
          <Button
            look="quiet"
            small
            className="raw-toggle"
            aria-label={`Raw ${titleOf(column)}`}
            aria-pressed={isRaw}
            onClick={() => setRaw(!isRaw)}
          >
            Raw
          </Button>
        )}
      </div>
      {isText ? (
        <CellText
          id={fieldId}
          testCase={testCase}
          column={column}
          fault={fault}
          onTyping={setTyping}
        />
      ) : isChat ? (
        views && <views.ChatView testCase={testCase} column={column} conversation={conversation} />
      ) : (
        views && <views.RecordView testCase={testCase} column={column} />
      )}
      <CommittedText testCase={testCase} column={column} />
    </div>
  );
}
