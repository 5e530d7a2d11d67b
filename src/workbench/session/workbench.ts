import { createStore, type StoreApi } from 'zustand/vanilla';
import { changeSetting } from '#core/commands/settings';
import type { Frozen } from '#core/evals/model';
import type { Verdicts } from '#core/grading/verdicts/verdict-book';
import type { Edit, SettingField } from '#core/model/change';
import type { ColumnId, CaseId, Settings, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { firstVariant, settingsIn, variantWith } from '#core/model/variants';
import { variantFiltered, type ViewContext, type LabelFirst } from '#core/view/filters';
import { columnsSeen } from '#core/view/label-first';
import { columnWith } from '#core/view/sheet-columns';
import { queryOnDataAlone, type Query } from '#core/view/view';
import { storeLabelFirst } from '#storage/label-first';
import { updatePreferences, type Preferences } from '#storage/preferences';
import { columnKeys, cursorAfterChange, withFocus } from './cursor';
import { runJob, type Claim, type Job } from './jobs';
import { perform, type LongCommand, type Performing } from './large-edits';
import { notify, notifyFailure, noticeStore, type Notice } from './notices';
import { reverseAndShow } from './reversing';
import { Screen } from './screen';
import { FrozenEdit, type Command, type Sheet } from './sheet';
import { SheetUser } from './sheet-user';
import { ghostRow, type CellAddress, type ViewState } from './state';
import { Typing } from './typing';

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
  private readonly screen: Screen<Workbench>;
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
    this.screen = from instanceof Workbench ? from.screen : new Screen<Workbench>(this);
    this.screen.workbenches.set(variant, this);
    if (from instanceof Workbench) {
      this.store = from.store;
      this.typing = from.typing;
      return;
    }
    this.typing = new Typing({
      save: (makeEdit, mergeKey) => this.dispatch(makeEdit, mergeKey),
      retract: (mergeKey) => sheet.retract(mergeKey),
      onPendingChanged: () => this.screen.showSaving(),
    });
    const column = columnsSeen(this).find(({ hidden }) => !hidden)?.id ?? '';
    this.store = createStore<ViewState>(() => ({
      ...this.screen.draftState(),
      revision: 0,
      draftRevision: 0,
      progressRevision: 0,
      editsElsewhere: 0,
      labelFirst: this.labelFirst,
      active: { row: this.screen.view.ids[0] ?? ghostRow, column },
      isInspectorOpen: false,
      isCoverageOpen: false,
      preferences: from,
      saving: sheet.saving,
    }));
    this.store.subscribe(() => (sheet.author = this.viewer));
    this.screen.followSheet();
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
    reverseAndShow(this, 'undo');
  }

  redo(): void {
    reverseAndShow(this, 'redo');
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
    const { asked } = this.screen.view;
    const filters = (changes.filters ?? asked.filters).map((filter) => {
      const isOwn =
        !filter.variant &&
        !asked.filters.includes(filter) &&
        variantFiltered(filter, this.draft.settings);
      return isOwn && this.variant !== firstVariant ? { ...filter, variant: this.variant } : filter;
    });
    this.screen.ask({ ...asked, ...changes, filters }, held);
    const { ids, query } = this.screen.view;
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
    this.setQuery(labelFirst ? queryOnDataAlone(this.screen.view.query, this) : {});
    this.screen.follow([]);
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
}
