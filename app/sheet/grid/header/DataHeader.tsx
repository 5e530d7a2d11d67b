import { objectionToName, renameColumn, setColumnsHidden } from '#core/commands/columns';
import { pinColumn } from '#core/commands/layout';
import type { Edit } from '#core/model/change';
import { holdsConversations } from '#core/model/conversation/columns';
import type { Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { titleOf } from '#core/model/names';
import { removeColumn, spreadIntoColumns } from '#workbench/editing/sheet-actions';
import { notify } from '#workbench/session/notices';
import type { OpenField } from '#workbench/session/typing';
import {
  ArrowRightToLine,
  Columns3,
  EyeOff,
  Globe,
  ListChecks,
  MessagesSquare,
  Pencil,
  Pin,
  PinOff,
  Trash2,
} from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { preloadViews } from '../../../conversation/use-views';
import { focusSheet } from '../../../kit/focus';
import { IconMark } from '../../../kit/IconMark';
import { MenuItem, MenuSeparator } from '../../../kit/Menu';
import { useTypingGuard } from '../../use-typing-guard';
import { useView, useWorkbench } from '../../workbench-context';
import { ColumnMenu } from './ColumnMenu';
import type { Slot } from '../use-layout';

function NameField({ column }: { column: Column }): ReactNode {
  const workbench = useWorkbench();
  const [typed, setTyped] = useState<string>();
  const shown = typed ?? titleOf(column);
  const field = useRef<HTMLInputElement>(null);
  const objection = objectionToName(workbench.draft, column.id, shown);
  const { typing } = workbench;
  const store = (draft: Draft, text: string): Edit =>
    renameColumn(draft, draft.column(column.id) ?? column, text);
  const fieldWith = (text: string): OpenField => ({ column: column.id, text, store });
  const hold = (text: string): void => {
    typing.field = fieldWith(text);
  };
  const leave = (): void => workbench.set({ renaming: undefined });
  useTypingGuard(titleOf(column), typed === undefined ? undefined : fieldWith(typed), leave);
  const onChange = (text: string): void => {
    setTyped(text);
    // Each save starts from the first name, so that no half-typed one leaves a trace in a template.
    typing.cancel();
    hold(text);
    if (!objectionToName(workbench.draft, column.id, text))
      workbench.autosave((draft) => store(draft, text));
  };
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  return (
    <input
      ref={field}
      className="input column-name"
      aria-label="Column name"
      aria-invalid={objection !== undefined}
      value={shown}
      onFocus={() => hold(shown)}
      onChange={(event) => onChange(event.target.value)}
      onKeyDown={(event) => {
        if (!['Enter', 'Escape'].includes(event.key)) return;
        event.preventDefault();
        if (event.key === 'Escape') typing.cancel();
        else if (objection) return notify({ text: objection });
        focusSheet();
      }}
      onBlur={() => {
        leave();
        // After Esc, the field is held no more.
        if (objection && typing.field) notify({ text: objection });
        typing.finish();
      }}
    />
  );
}

/** Mounted only while the menu is open, so the cases are not searched at every paint. */
function SpreadItem({ column }: { column: Column }): ReactNode {
  const workbench = useWorkbench();
  if (!workbench.draft.cases.some(({ cells }) => /^\s*\{\s*"/.test(cells[column.id] ?? '')))
    return null;
  return (
    <MenuItem icon={Columns3} onSelect={() => void spreadIntoColumns(workbench, [column.id])}>
      Spread into columns
    </MenuItem>
  );
}

function ConversationMark({ column }: { column: Column }): ReactNode {
  const workbench = useWorkbench();
  const isShown = useView(() =>
    holdsConversations(column, workbench.draft.casesWith(workbench.draft.caseIds.slice(0, 50))),
  );
  useEffect(() => {
    if (isShown) preloadViews();
  }, [isShown]);
  return (
    isShown && <IconMark className="header-icon" icon={MessagesSquare} label="Conversations" />
  );
}

export function DataHeader({ slot, column }: { slot: Slot; column: Column }): ReactNode {
  const workbench = useWorkbench();
  const isRenaming = useView((state) => state.renaming === column.id);
  const rename = (): void => workbench.set({ renaming: column.id });
  if (isRenaming) return <NameField column={column} />;
  const name = (
    <span
      className="header-name truncate"
      dir="auto"
      title={`${slot.title}\nIn templates: {{ ${column.name} }}`}
      onDoubleClick={workbench.canEdit ? rename : undefined}
    >
      {slot.title}
    </span>
  );
  const title = !column.retrieval ? (
    name
  ) : (
    <span className="header-lines">
      {name}
      <span className="header-note header-badge">
        {column.retrieval.dynamic ? 'Dynamic' : 'Precomputed'}
      </span>
    </span>
  );
  const lastItems = (
    <>
      <MenuItem
        icon={column.pinned ? PinOff : Pin}
        onSelect={() => workbench.dispatch(() => pinColumn(column, !column.pinned))}
      >
        {column.pinned ? 'Unpin' : 'Pin'}
      </MenuItem>
      <MenuSeparator />
      <MenuItem
        icon={EyeOff}
        onSelect={() => workbench.dispatch(() => setColumnsHidden([column], true))}
      >
        Hide
      </MenuItem>
      {workbench.canEdit && (
        <MenuItem icon={Trash2} onSelect={() => removeColumn(workbench, column)}>
          Delete
        </MenuItem>
      )}
    </>
  );
  return (
    <ColumnMenu
      slot={slot}
      title={
        <>
          <ConversationMark column={column} />
          {title}
        </>
      }
      lastItems={lastItems}
    >
      <MenuItem icon={Pencil} onSelect={rename}>
        Rename
      </MenuItem>
      <MenuItem
        icon={ArrowRightToLine}
        onSelect={() => workbench.set({ dialog: { kind: 'use-as-outputs', column: column.id } })}
      >
        Use as outputs
      </MenuItem>
      <MenuItem
        icon={ListChecks}
        onSelect={() => workbench.set({ dialog: { kind: 'use-as-answers', column: column.id } })}
      >
        Use as a rater’s answers
      </MenuItem>
      <SpreadItem column={column} />
      <MenuItem
        icon={Globe}
        onSelect={() => workbench.set({ dialog: { kind: 'column-type', id: column.id } })}
      >
        Column type
      </MenuItem>
    </ColumnMenu>
  );
}
