import { createStore, type StoreApi } from 'zustand/vanilla';
import { changeSetting } from '#core/commands/settings';
import type { Frozen } from '#core/evals/model';
import type { Verdicts } from '#core/grading/verdicts/verdict-book';
import { mostAtOnce, type Assignment, type Edit, type SettingField } from '#core/model/change';
import type { ColumnId, CaseId, Settings, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { bearsOnProgress } from '#core/model/progress-edits';
import { atOnce } from '#core/model/steps';
import type { Direction } from '#core/model/undo';
import { firstVariant, settingsIn, variantWith } from '#core/model/variants';
import { variantFiltered, type ViewContext, type LabelFirst } from '#core/view/filters';
import { columnsSeen } from '#core/view/label-first';
import { columnWith } from '#core/view/sheet-columns';
import { queryOnDataAlone, everything, View, type Query } from '#core/view/view';
import { readLabelFirst, storeLabelFirst } from '#storage/label-first';
import { updatePreferences, type Preferences } from '#storage/preferences';
import { changedCell, columnKeys, cursorAfterChange, withFocus } from './cursor';
import { interruptionOf, lossOfSubject, possibleRemovals } from './interruption';
import { runJob, type Claim, type Job } from './jobs';
import { perform, reverse, type LongCommand, type Performing } from './large-edits';
import { notify, notifyFailure, noticeStore, type Notice } from './notices';
import { reversalNotice } from './reversal-notice';
import { FrozenEdit, type Command, type Sheet } from './sheet';
import { SheetUser } from './sheet-user';
import { ghostRow, type CellAddress, type ViewState } from './state';
import { finishSteps } from './steps';
import { Typing } from './typing';

const noCriteria: ViewState['criteria'] = [];

/** What the workbenches of all variants share, besides the store. */
interface Screen {
  readonly workbenches: Map<VariantId, Workbench>;
  readonly fittedWidths: Map<ColumnId, number>;
  labelFirst: LabelFirst | undefined;
  view?: View;
  undoNotice?: Notice;
}

/**
 * A sheet as the user sees it: the cursor, the query, panels, dialogs and text being typed. Its
 * draft, verdicts and edits are one variant's, so whatever is given it need not know of the others.
 */
export class Workbench extends SheetUser implements ViewContext {
  readonly id: string;
  readonly frozen: Frozen | undefined;
  readonly verdicts: Verdicts;
  readonly store: StoreApi<ViewState>;
  readonly typing: Typing;
  private readonly screen: Screen;
  private projection: { stored: ViewState; state: ViewState } | undefined;

  /** Made from preferences, it is the first variant's, and makes the others through `of`. */
  constructor(
    readonly sheet: Sheet,
    from: Preferences | Workbench,
    readonly variant: VariantId = firstVariant,
  ) {
    super();
    this.id = sheet.id;
    this.frozen = sheet.frozen;
    this.verdicts = sheet.verdicts.of(variant);
    this.screen =
      from instanceof Workbench
        ? from.screen
        : { workbenches: new Map(), fittedWidths: new Map(), labelFirst: readLabelFirst(sheet.id) };
    this.screen.workbenches.set(variant, this);
    if (from instanceof Workbench) {
      this.store = from.store;
      this.typing = from.typing;
      return;
    }
    this.typing = new Typing({
      save: (makeEdit, mergeKey) => this.dispatch(makeEdit, mergeKey),
      retract: (mergeKey) => sheet.retract(mergeKey),
      onPendingChanged: () => this.showSaving(),
    });
    const column = columnsSeen(this).find(({ hidden }) => !hidden)?.id ?? '';
    this.store = createStore<ViewState>(() => ({
      ...this.draftState(),
      revision: 0,
      draftRevision: 0,
      progressRevision: 0,
      editsElsewhere: 0,
      labelFirst: this.labelFirst,
      active: { row: this.view.ids[0] ?? ghostRow, column },
      isInspectorOpen: false,
      isCoverageOpen: false,
      preferences: from,
      saving: sheet.saving,
    }));
    this.store.subscribe(() => (sheet.author = this.viewer));
    sheet.subscribe({
      beforeEdit: () => this.typing.finish(),
      onEdited: (assignments) => this.onEdited(assignments),
      onEditedElsewhere: (assignments, earlier) => this.onEditedElsewhere(assignments, earlier),
      onVerdicts: () => this.repaint(),
      onUnpacked: () => this.repaint(),
      onSaving: () => this.showSaving(),
      onTurn: () => this.withdrawUndo(),
    });
  }

  of(variant: VariantId = firstVariant): Workbench {
    return this.screen.workbenches.get(variant) ?? new Workbench(this.sheet, this, variant);
  }

  get main(): Workbench {
    return this.of(this.draft.main.variant);
  }

  /** That of the variant which the cursor was last in. */
  get focused(): Workbench {
    const { settings, focus } = this.state;
    return variantWith(settings, focus) ? this.of(focus) : this.main;
  }

  get draft(): Draft {
    return this.sheet.draft.of(this.variant);
  }

  /** With this variant's settings. */
  get state(): ViewState {
    const stored = this.store.getState();
    if (this.variant === firstVariant) return stored;
    if (this.projection?.stored !== stored) {
      const settings = settingsIn(stored.settings, this.variant);
      this.projection = { stored, state: { ...stored, settings } };
    }
    return this.projection.state;
  }

  get labelFirst(): LabelFirst | undefined {
    return this.screen.labelFirst;
  }

  /** Of the columns whose width nobody has set. */
  get fittedWidths(): Map<ColumnId, number> {
    return this.screen.fittedWidths;
  }

  private get view(): View {
    return (this.screen.view ??= new View(everything, this.of()));
  }

  set(changes: Partial<ViewState>): void {
    const state = withFocus(this.state, changes);
    this.store.setState(state.dialog ? { dialogVariant: this.variant, ...state } : state);
  }

  /** A command on this variant, for whatever hands it to the sheet itself. */
  own<Made extends Edit>(command: (draft: Draft) => Made): (draft: Draft) => Made {
    return (draft) => draft.editIn(this.variant, command);
  }

  /** The sheet's `dispatch`, except that a refusal is told to the user and not thrown. */
  dispatch<Made extends Edit>(
    command: (draft: Draft) => Made,
    mergeKey?: string,
  ): Made | undefined {
    try {
      return this.sheet.dispatch(this.own(command), mergeKey);
    } catch (error) {
      return this.refuse(error);
    }
  }

  /**
   * `dispatch` for a command that may reach many cases. `label` is the job's, such as "Pasting".
   * `onDone` must leave the cursor alone if the user has gone on to something else meanwhile.
   */
  perform<Made extends Edit>(
    label: string,
    command: LongCommand<Made>,
    onDone?: (edit: Made | undefined, hasGoneOn: boolean) => void,
    options?: Performing,
  ): Promise<Made | undefined> {
    const { variant } = this;
    let asked: ViewState | undefined = undefined;
    const hasGoneOn = ({ active, draftRevision }: ViewState): boolean =>
      !!asked && (active !== asked.active || draftRevision > asked.draftRevision + 1);
    const made = perform(
      this.sheet,
      label,
      function* (draft) {
        return yield* draft.editingIn(variant, yield* command(draft.of(variant)));
      },
      (edit) => onDone?.(edit, hasGoneOn(this.state)),
      options,
    );
    asked = this.state;
    return made.catch((error: unknown) => this.refuse(error));
  }

  /** The command stores a field's text as it now stands, after a pause or when the typing ends. */
  autosave(command: Command): void {
    this.typing.update(() => this.own(command)(this.sheet.draft));
  }

  setSetting<Key extends SettingField>(key: Key, value: Settings[Key]): Edit | undefined {
    return this.dispatch((draft) => changeSetting(draft, key, value));
  }

  runJob(
    label: string,
    work: (job: Job) => Promise<void>,
    claims?: readonly Claim[],
  ): Promise<void> {
    return runJob(this.sheet, label, work, claims);
  }

  /** For whatever may end after the user has gone to another page. */
  notify(notice: Notice): void {
    notify({ ...notice, sheet: this.sheet });
  }

  /** Says what the last edit did and offers Undo, until the next edit. */
  offerUndo(text: string, actions: Notice['actions'] = []): void {
    this.notify({ text, actions: [{ label: 'Undo', run: () => this.undo() }, ...actions] });
    this.screen.undoNotice = noticeStore.getState().notice;
  }

  undo(): void {
    this.reverse('undo', 'Undid');
  }

  redo(): void {
    this.reverse('redo', 'Redid');
  }

  /** The function returned takes back the edits made since, and puts the view back as it is. */
  checkpoint(): () => void {
    const retract = this.sheet.checkpoint();
    const { active, extent, focus, isInspectorOpen, dialog } = this.state;
    return () => {
      retract();
      const cursor = cursorAfterChange({ ...this.state, viewIds: [], active, extent }, this.state);
      this.set({ ...cursor, focus, isInspectorOpen, dialog });
    };
  }

  moveCursor(active: CellAddress): void {
    this.set({ active, extent: undefined });
  }

  /** Moves the cursor within its column, and ends any typing about the case that it leaves. */
  showCase(row: CaseId): void {
    this.typing.finish();
    this.moveCursor({ ...this.state.active, row });
  }

  /** Widens the view if it must. A hidden column's cell is shown in the inspector. */
  showCell({ row, column }: CellAddress): void {
    if (!this.draft.case(row)) return;
    if (!this.state.viewIds.includes(row)) this.setQuery({ filters: [], search: '' });
    const isShown = columnKeys(this.state).includes(column);
    this.moveCursor({ row, column: isShown ? column : this.state.active.column });
    if (isShown) return;
    const focus = columnWith(this.state, column)?.variant;
    this.set({ isInspectorOpen: true, ...(focus && { focus }) });
  }

  /** `held` stays in view whether or not it matches. */
  setQuery(changes: Partial<Query>, held?: CaseId): void {
    this.typing.finish();
    const { asked } = this.view;
    const filters = (changes.filters ?? asked.filters).map((filter) => {
      const isOwn =
        !filter.variant &&
        !asked.filters.includes(filter) &&
        variantFiltered(filter, this.draft.settings);
      return isOwn && this.variant !== firstVariant ? { ...filter, variant: this.variant } : filter;
    });
    this.screen.view = new View({ ...asked, ...changes, filters }, this.of(), held);
    const { ids, query } = this.view;
    const { row, column } = this.state.active;
    // A new order is read from its top.
    const keepsRow = !changes.sort && ids.includes(row);
    const active = { row: keepsRow ? row : (ids[0] ?? ghostRow), column };
    this.set({ query, viewIds: ids, active, extent: undefined });
  }

  /** Narrows the view to these cases, under a filter with this label. */
  showOnly(label: string, ids: Iterable<CaseId>): void {
    this.setQuery({ filters: [{ by: 'list', label, ids: new Set(ids) }] });
  }

  setLabelFirst(labelFirst: LabelFirst | undefined): void {
    this.screen.labelFirst = labelFirst;
    // The last notice may quote an output or a result.
    notify(undefined);
    this.setQuery(labelFirst ? queryOnDataAlone(this.view.query, this) : {});
    this.follow([]);
    this.set({ labelFirst, isCoverageOpen: false, isFailuresOpen: false, isPromptOpen: false });
    storeLabelFirst(this.id, labelFirst);
  }

  setPreferences(changes: Partial<Preferences>): void {
    this.set({ preferences: { ...this.state.preferences, ...changes } });
    updatePreferences(changes).catch(notifyFailure);
  }

  private refuse(error: unknown): undefined {
    if (error instanceof FrozenEdit) this.notify({ text: error.message });
    else notifyFailure(error, this.sheet);
  }

  /** Moves the cursor to what an undo or a redo changed, and says what cannot be seen there. */
  private reverse(direction: Direction, verb: 'Undid' | 'Redid'): void {
    const { active } = this.state;
    reverse(this.sheet, direction, async (step) => {
      if (!step) return;
      const isLarge = step.assignments.length > mostAtOnce;
      const search = changedCell(step.assignments, this.state, this.draft);
      const { cell, isOutOfSight } = isLarge ? await finishSteps(search) : atOnce(search);
      // The user has had time to go on, and the next key must land where they are.
      const stays =
        isOutOfSight ?? (isLarge && (this.state.active !== active || this.typing.field));
      if (cell && !stays) this.moveCursor(cell);
      const notice = reversalNotice(
        verb,
        step,
        cell && isOutOfSight ? () => this.showCell(cell) : undefined,
      );
      if (notice) this.notify(notice);
    });
  }

  /** For when the notice's Undo button would undo something else. */
  private withdrawUndo(): void {
    if (noticeStore.getState().notice === this.screen.undoNotice) notify(undefined);
  }

  private onEdited(assignments: readonly Assignment[]): void {
    if (assignments.length > 0) this.withdrawUndo();
    this.follow(assignments);
  }

  private onEditedElsewhere(assignments: readonly Assignment[], earlier?: Draft): void {
    const { field } = this.typing;
    if (earlier) this.screen.view = new View(this.view.asked, this.of(), field?.row);
    const removals = field && earlier ? possibleRemovals(field, earlier) : assignments;
    // The state is still as it was before the change.
    const column = columnWith(this.state, field?.column ?? '');
    const variant = column ? column.variant : this.focused.variant;
    const question = column?.kind === 'question' ? column.question : undefined;
    const interruption =
      field &&
      (interruptionOf(field, this.draft, removals) ??
        lossOfSubject(field, { variant, question }, this.draft, assignments, earlier));
    if (interruption) this.typing.abandon();
    this.follow(assignments, this.state.editsElsewhere + 1);
    // The cursor has moved on, and the rest of the text must not follow it into another cell.
    if (interruption)
      this.of(variant).set({ dialog: { kind: 'interrupted', interruption }, renaming: undefined });
  }

  private follow(
    assignments: readonly Assignment[],
    editsElsewhere = this.state.editsElsewhere,
  ): void {
    if (this.view.fits(this.draft, assignments))
      this.view.follow(this.draft, assignments, this.state.active.row);
    else this.screen.view = new View(this.view.asked, this.of(), this.typing.field?.row);
    const next = { ...this.draftState(), labelFirst: this.labelFirst };
    const draftRevision = this.state.draftRevision + 1;
    // With no assignments, the whole draft may have been replaced. Many are not worth a pass.
    const isAside =
      assignments.length > 0 &&
      assignments.length <= mostAtOnce &&
      !assignments.some((each) => bearsOnProgress(each, next.settings));
    this.repaint({
      ...next,
      ...cursorAfterChange(this.state, next),
      draftRevision,
      progressRevision: isAside ? this.state.progressRevision : draftRevision,
      editsElsewhere,
    });
  }

  private repaint(state?: Partial<ViewState>): void {
    this.set({ ...state, ...this.savingState(), revision: this.state.revision + 1 });
  }

  private draftState(): DraftState {
    const { settings, caseCount } = this.sheet.draft;
    const columns = columnsSeen(this);
    const criteria = this.labelFirst ? noCriteria : this.draft.criteria;
    const { undoLabel, redoLabel } = this.sheet.undoLabels;
    const { query, ids: viewIds } = this.view;
    return { settings, columns, criteria, caseCount, undoLabel, redoLabel, query, viewIds };
  }

  private savingState(): Pick<ViewState, 'saving' | 'saveFailure'> {
    const { saving, saveFailure } = this.sheet;
    return { saving: saving === 'saved' && this.typing.isPending ? 'saving' : saving, saveFailure };
  }

  private showSaving(): void {
    const next = this.savingState();
    const { saving, saveFailure } = this.state;
    if (next.saving !== saving || next.saveFailure !== saveFailure) this.set(next);
  }
}

type DraftState = Pick<
  ViewState,
  | 'settings'
  | 'columns'
  | 'criteria'
  | 'caseCount'
  | 'undoLabel'
  | 'redoLabel'
  | 'query'
  | 'viewIds'
>;
