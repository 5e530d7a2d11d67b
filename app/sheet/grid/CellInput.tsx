import { addCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import type { Edit } from '#core/model/change';
import { previewOf } from '#core/model/conversation/preview';
import { cellOf, type Case, type CaseId, type ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { counted } from '#core/model/wording';
import type { OpenField } from '#workbench/session/typing';
import type { Workbench } from '#workbench/session/workbench';
import {
  use,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { hasModifier } from '../../kit/keys';
import { Suggestions } from '../../kit/Suggestions';
import { useTypingGuard } from '../use-typing-guard';
import { useView, useWorkbench } from '../workbench-context';
import { isCellCovered, keepInSight } from './keep-in-sight';
import { KeyboardContext, type GridKeyboard } from './input/keyboard';
import { useQuestionParts } from './question-parts';
import { takesText, type Slot } from './use-layout';
import { useSuggestions } from './use-suggestions';

const listId = 'suggestion';

/** Typed over, the arrows leave the cell; opened, they move the caret. */
type Mode = 'idle' | 'typed-over' | 'opened';

/** The cell showed one line of it, so one stray key takes away far more than was in sight. */
function tellOfLostConversation(workbench: Workbench, before: Case, column: ColumnId): void {
  const turnCount = previewOf(before, column)?.turnCount;
  const now = workbench.draft.case(before.id);
  if (turnCount && now && cellOf(now, column) !== cellOf(before, column))
    workbench.offerUndo(`Replaced a conversation of ${counted(turnCount, 'turn')}.`);
}

/**
 * The cursor cell's text field. It holds the focus even when idle and unseen, so that the first
 * character from an input method, a dead key or AltGr arrives like any other.
 */
export function CellInput({ id, slot }: { id: CaseId; slot: Slot }): ReactNode {
  const workbench = useWorkbench();
  const keyboard = use(KeyboardContext) as GridKeyboard;
  const field = useRef<HTMLTextAreaElement>(null);
  const [mode, setMode] = useState<Mode>('idle');
  const [typed, setTyped] = useState<string>();
  const [chosen, setChosen] = useState(-1);
  const suggestions = useSuggestions(slot.kind === 'data' ? slot.column : undefined, typed);
  const parts = useQuestionParts(slot.kind === 'question');
  const answers =
    slot.kind === 'question' ? parts && new parts.AnswerKeys(workbench, slot, keyboard) : undefined;
  const isEditable = answers ? answers.takesText(id) : takesText(slot);
  /** A number or an option is stored once it is whole, and not as it is typed. */
  const options = answers && !isEditable ? answers : undefined;

  useLayoutEffect(() => {
    // The last cursor cell's field has just gone, and the focus with it.
    const focused = document.activeElement;
    const isFree = focused === document.body || focused?.matches('[role=gridcell]');
    if (isFree) field.current?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    keyboard.openEditor = open;
    keyboard.answers = answers;
  });
  const isEditing = mode !== 'idle';
  useLayoutEffect(() => {
    if (!isEditing) return undefined;
    const before = workbench.draft.case(id);
    return () => {
      workbench.typing.finish();
      if (before) tellOfLostConversation(workbench, before, slot.key);
    };
  }, [isEditing, workbench, id, slot.key]);

  useLayoutEffect(() => {
    if (isEditing && field.current) keepInSight(field.current);
  }, [isEditing, typed]);
  // Setting the cursor scrolls to it, but draws the grid again, which most first keys can be spared.
  useLayoutEffect(() => {
    if (mode === 'typed-over' && field.current && isCellCovered(field.current))
      workbench.set({ active: { ...workbench.state.active } });
  }, [mode, workbench]);

  const store = (draft: Draft, text: string): Edit =>
    answers?.write(draft, [id], text) ?? writeCells(draft, [{ id, column: slot.key, text }]);

  const fieldWith = (text: string): OpenField => ({ row: id, column: slot.key, text, store });

  function hold(text: string): void {
    workbench.typing.field = fieldWith(text);
  }

  const storedText = (): string =>
    answers?.textOf(id) ?? workbench.draft.case(id)?.cells[slot.key] ?? '';
  const stored = useView(storedText);
  useTypingGuard(stored, typed === undefined ? undefined : fieldWith(typed), () => close('finish'));
  // Until the first key, an open editor follows its cell.
  const follow = useEffectEvent((text: string) => {
    if (mode !== 'opened' || typed !== undefined || options || !field.current) return;
    field.current.value = text;
    hold(text);
  });
  useLayoutEffect(() => follow(stored), [stored]);

  function begin(how: Mode): void {
    // Esc must take back this editor's text alone.
    workbench.typing.finish();
    setMode(how);
  }

  function open(beginning?: string): void {
    if (!field.current || isEditing) return;
    if (beginning) {
      field.current.value = beginning;
      begin('typed-over');
      return hold(beginning);
    }
    if (!isEditable) return;
    const testCase = workbench.draft.case(id);
    if (testCase && previewOf(testCase, slot.key)) return keyboard.inspectConversation(slot.key);
    field.current.value = storedText();
    begin('opened');
    hold(field.current.value);
  }

  function close(how: 'finish' | 'cancel'): void {
    workbench.typing[how]();
    if (how === 'finish' && field.current?.value) options?.enter(field.current.value);
    if (field.current) field.current.value = '';
    field.current?.removeAttribute('style');
    setMode('idle');
    setTyped(undefined);
  }

  function onInput(text: string): void {
    if (!isEditing) begin('typed-over');
    if (options) {
      if (!options.isComplete(text)) return hold(text);
      close('finish');
      return options.moveOn();
    }
    setTyped(text);
    setChosen(-1);
    if (!workbench.draft.case(id)) {
      const ghost = { id, cells: {}, provenance: { source: 'typed' } } as const;
      workbench.autosave((draft) => addCases(draft, [ghost]));
      workbench.typing.flush();
      if (!workbench.draft.case(id)) return;
      workbench.moveCursor({ row: id, column: slot.key });
    } else if (!isEditing && (workbench.state.extent || slot.variant))
      workbench.moveCursor({ row: id, column: slot.key });
    hold(text);
    workbench.autosave((draft) => store(draft, text));
  }

  function onEditingKey(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, currentTarget: element } = event;
    const suggestion = suggestions[chosen];
    if (suggestion !== undefined && (key === 'Enter' || key === 'Tab')) onInput(suggestion);
    if (suggestions.length > 0 && (key === 'ArrowDown' || (key === 'ArrowUp' && chosen >= 0))) {
      setChosen(Math.min(suggestions.length - 1, chosen + (key === 'ArrowDown' ? 1 : -1)));
    } else if (key === 'Enter' && (event.altKey || event.shiftKey || hasModifier(event))) {
      element.setRangeText('\n', element.selectionStart, element.selectionEnd, 'end');
      onInput(element.value);
      setMode('opened');
    } else if (key === 'Escape') close('cancel');
    else if (key === 'F2') setMode('opened');
    else if (
      key === 'Enter' ||
      key === 'Tab' ||
      (mode === 'typed-over' && key.startsWith('Arrow') && !event.shiftKey)
    ) {
      close('finish');
      keyboard.leaveEditor(event);
    } else return;
    event.preventDefault();
  }

  const pick = (value: string): void => {
    onInput(value);
    close('finish');
  };
  return (
    <>
      <textarea
        ref={field}
        className="cell-input"
        aria-label={slot.title}
        aria-controls={suggestions.length > 0 ? listId : undefined}
        aria-activedescendant={
          chosen >= 0 && suggestions.length > 0 ? `${listId}${chosen}` : undefined
        }
        data-sheet-focus
        data-idle={!isEditing || undefined}
        dir="auto"
        rows={1}
        spellCheck={false}
        readOnly={!isEditable && !isEditing}
        onInput={({ currentTarget, nativeEvent }) => {
          // The browser's own undo would bring back text from an edit that has ended.
          if (isEditing || !nativeEvent.inputType.startsWith('history'))
            onInput(currentTarget.value);
          else currentTarget.value = '';
        }}
        onKeyDown={(event) => {
          if (isEditing) onEditingKey(event);
          else keyboard.onKeyDown(event);
        }}
        onBlur={(event) => {
          if (!isEditing) return;
          // Switching to another window blurs the field too, but should leave the editor open.
          if (document.activeElement === event.currentTarget) workbench.typing.flush();
          else close('finish');
        }}
      />
      {suggestions.length > 0 && (
        <Suggestions
          id={listId}
          label="Values in this column"
          values={suggestions}
          chosen={chosen}
          onPick={pick}
        />
      )}
    </>
  );
}
