import { splitKey } from '#core/model/variants';
import {
  deleteSelectedCases,
  duplicateSelectedCases,
  insertCases,
  nudgeSelectedCases,
} from '#workbench/editing/case-actions';
import { acceptOutputs, rate } from '#workbench/editing/rating';
import { clearSelection, fillDown, nudgeColumn } from '#workbench/editing/sheet-actions';
import { runCells } from '#workbench/runs/run-cells';
import { columnKeys } from '#workbench/session/cursor';
import { selectionOf } from '#workbench/session/selection';
import { ghostRow, type ColumnKey, type Extent } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { createContext, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { hasModifier, letterOf } from '../../../kit/keys';
import { takeKey, type KeyPlace } from '../../../kit/stray-typing';
import type { AnswerKeys } from './answer-keys';
import { jumpFrom, stepFrom, type Step } from './navigation';

const arrows: Record<string, Step | undefined> = {
  ArrowUp: { rows: -1 },
  ArrowDown: { rows: 1 },
  ArrowLeft: { columns: -1 },
  ArrowRight: { columns: 1 },
};

/** Enter goes back under the start of a run of Tabs, ready for the next case. */
interface TabRun {
  readonly from: ColumnKey;
  readonly to: ColumnKey;
  /** Text was typed on the way. */
  readonly isEntry: boolean;
}

/** What keys do in the grid while no text is being edited. */
export class GridKeyboard {
  pageRows = 1;
  /** Set by the cursor cell's field. */
  openEditor: (text?: string) => void = () => undefined;
  /** Set by it too, in a question's column. */
  answers: AnswerKeys | undefined;
  tabRun: TabRun | undefined;
  /** When the last key was pressed, however long it then waited for a busy page. */
  keyTime = 0;

  constructor(private readonly workbench: Workbench) {}

  onKeyDown(event: KeyboardEvent): void {
    this.keyTime = event.timeStamp;
    const place = this.placeFor(event);
    if (place && takeKey(event, place)) return;
    if (this.navigate(event) || this.command(event)) event.preventDefault();
  }

  leaveEditor(event: KeyboardEvent): void {
    if (event.key === 'Enter') return this.goToNextCase();
    this.navigate(event);
    this.tabRun &&= { ...this.tabRun, isEntry: true };
  }

  /** It is over once the cursor has been moved in any other way, or its first column is gone. */
  private get liveTabRun(): TabRun | undefined {
    const { state } = this.workbench;
    const run = this.tabRun;
    return run?.to === state.active.column && columnKeys(state).includes(run.from)
      ? run
      : undefined;
  }

  private goToNextCase(): void {
    const below = stepFrom(this.workbench, this.workbench.state.active, { rows: 1 });
    this.workbench.moveCursor({ ...below, column: this.liveTabRun?.from ?? below.column });
    this.tabRun = undefined;
  }

  private get isEditable(): boolean {
    const { draft, state, canEdit } = this.workbench;
    if (this.answers) return this.answers.takesText(state.active.row);
    const column = draft.column(state.active.column);
    return column !== undefined && !column.retrieval && canEdit;
  }

  /** In a cell that takes text, only Space and `?` are commands, and either may begin a text. */
  private placeFor({ key, shiftKey, currentTarget }: KeyboardEvent): KeyPlace | undefined {
    if (!this.isEditable) return this.computedCell;
    const { workbench } = this;
    const testCase = workbench.draft.case(workbench.state.active.row);
    // Beside an output, what follows Space is feedback.
    const mayBeginText = key === ' ' && !shiftKey && testCase && !testCase.output;
    if (!mayBeginText && key !== '?') return undefined;
    return {
      commands: { ' ': () => this.inspect() },
      checkpoint: () => workbench.checkpoint(),
      field: () => currentTarget as HTMLTextAreaElement,
      advice: 'To type in the cell, press Enter first.',
    };
  }

  private get computedCell(): KeyPlace {
    const { workbench } = this;
    const ids = (): readonly string[] => selectionOf(workbench.state).ids;
    return {
      commands: {
        ...this.answers?.commands,
        g: (takenBack) => rate(workbench.focused, ids(), 'good', { takenBack }),
        b: (takenBack) => rate(workbench.focused, ids(), 'bad', { takenBack }),
        a: (takenBack) => acceptOutputs(workbench.focused, ids(), takenBack),
      },
      checkpoint: () => workbench.checkpoint(),
      field: this.answers?.field,
      advice: this.answers?.advice ?? 'This cell takes no typing. Space opens the case.',
    };
  }

  private navigate(event: KeyboardEvent): boolean {
    const { workbench } = this;
    const { active, extent } = workbench.state;
    if (event.key === 'Tab') return this.tab(event.shiftKey ? -1 : 1);
    const step = this.stepFor(event);
    if (!step || event.altKey) return false;
    this.tabRun = undefined;
    const from = event.shiftKey ? (extent ?? active) : active;
    const isJump = hasModifier(event) && event.key in arrows;
    const to = (isJump ? jumpFrom : stepFrom)(workbench, from, step);
    if (event.shiftKey) workbench.set({ extent: { ...to, whole: extent?.whole } });
    else workbench.moveCursor(to);
    return true;
  }

  private stepFor(event: KeyboardEvent): Step | undefined {
    const far = hasModifier(event) ? Infinity : 0;
    const steps: Record<string, Step | undefined> = {
      ...arrows,
      Home: { columns: -Infinity, rows: -far },
      End: { columns: Infinity, rows: far },
      ...(!far && { PageUp: { rows: -this.pageRows }, PageDown: { rows: this.pageRows } }),
    };
    return steps[event.key];
  }

  /** At either end of a row, Tab leaves the grid. */
  private tab(columns: 1 | -1): boolean {
    const { active } = this.workbench.state;
    const to = stepFrom(this.workbench, active, { columns });
    if (to.column === active.column) return false;
    this.tabRun = { from: active.column, isEntry: false, ...this.liveTabRun, to: to.column };
    this.workbench.moveCursor(to);
    return true;
  }

  private command(event: KeyboardEvent): boolean {
    const unmodified = event.altKey ? this.altAction(event) : this.plainAction(event);
    const action = hasModifier(event) ? this.modifiedAction(event) : unmodified;
    action?.();
    return action !== undefined;
  }

  private modifiedAction(event: KeyboardEvent): (() => void) | undefined {
    const { workbench } = this;
    const { column } = workbench.state.active;
    const actions: Record<string, (() => void) | undefined> = {
      a: () => this.selectWhole('sheet'),
      d: () => (event.shiftKey ? duplicateSelectedCases : fillDown)(workbench),
      ' ': () => this.selectWhole('columns'),
      enter: () => {
        // Held down, it would pay again each time that the run had ended.
        if (event.repeat) return;
        void runCells(workbench.focused, selectionOf(workbench.state).ids, splitKey(column).key);
      },
      delete: () => deleteSelectedCases(workbench),
      backspace: () => deleteSelectedCases(workbench),
    };
    return actions[letterOf(event)];
  }

  private altAction({ key, shiftKey }: KeyboardEvent): (() => void) | undefined {
    const { workbench } = this;
    if (key === 'Enter') return () => insertCases(workbench, shiftKey ? 'before' : 'after');
    if (!shiftKey) return key === 'ArrowDown' ? () => this.openColumnMenu() : undefined;
    const { rows, columns } = arrows[key] ?? {};
    const side = (rows ?? columns) === 1 ? 'after' : 'before';
    if (rows) return () => nudgeSelectedCases(workbench, side);
    return columns ? () => nudgeColumn(workbench, workbench.state.active.column, side) : undefined;
  }

  private plainAction(event: KeyboardEvent): (() => void) | undefined {
    const { workbench } = this;
    const { active, extent, isInspectorOpen } = workbench.state;
    const inspect = active.row === ghostRow ? undefined : () => this.inspect();
    const open = this.isEditable || inspect ? () => this.open() : undefined;
    const endsEntry = !this.isEditable && (this.answers?.isEntered || this.liveTabRun?.isEntry);
    const actions: Record<string, (() => void) | undefined> = {
      enter: endsEntry ? () => this.goToNextCase() : open,
      f2: open,
      ' ': event.shiftKey ? () => this.selectWhole('rows') : inspect,
      delete: () => clearSelection(workbench),
      backspace: () => clearSelection(workbench),
      escape: () =>
        workbench.set({ extent: undefined, isInspectorOpen: isInspectorOpen && !!extent }),
    };
    return actions[letterOf(event)];
  }

  private selectWhole(whole: Extent['whole']): void {
    const { active, extent } = this.workbench.state;
    this.workbench.set({ extent: { ...(extent ?? active), whole } });
  }

  private openColumnMenu(): void {
    const { state } = this.workbench;
    const index = columnKeys(state).indexOf(state.active.column);
    const button = document.querySelector<HTMLElement>(`[data-header-button="${index}"]`);
    button?.dispatchEvent(new globalThis.KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
  }

  /** What Enter and a double click do. */
  open(): void {
    if (this.isEditable) this.openEditor();
    else if (!this.answers?.review()) this.inspect();
  }

  inspectConversation(column: ColumnKey): void {
    flushSync(() => this.inspect());
    document
      .querySelector<HTMLElement>(`[data-field="${CSS.escape(column)}"] .transcript`)
      ?.focus();
  }

  inspect(): void {
    if (this.workbench.state.active.row === ghostRow) return;
    // In a cell that takes text, the space may yet turn out to begin the run's next field.
    if (!this.isEditable) this.tabRun = undefined;
    this.workbench.set({ isInspectorOpen: true });
    document.querySelector<HTMLElement>('[data-inspector-focus]')?.focus();
  }
}

export const KeyboardContext = createContext<GridKeyboard | undefined>(undefined);
