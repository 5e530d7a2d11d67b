import { mostAtOnce, type Assignment } from '#core/model/change';
import type { CaseId, ColumnId, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { bearsOnProgress } from '#core/model/edits/progress-edits';
import type { LabelFirst, ViewContext } from '#core/view/filters';
import { columnsSeen } from '#core/view/label-first';
import { columnWith } from '#core/view/sheet-columns';
import { everything, View, type Query } from '#core/view/view';
import { readLabelFirst } from '#storage/label-first';
import { cursorAfterChange } from './cursor';
import { interruptionOf, lossOfSubject, possibleRemovals } from './interruption';
import { noticeStore, notify, type Notice } from './notices';
import type { Sheet } from './sheet';
import type { ViewState } from './state';
import type { Typing } from './typing';

const noCriteria: ViewState['criteria'] = [];

/** Such a view is made anew when cases are dealt, so it cannot miss an edit. */
const isOfPerson = ({ asked }: View): boolean => asked.filters.some(({ by }) => by === 'person');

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

interface ScreenWorkbench extends ViewContext {
  readonly sheet: Sheet;
  readonly variant: VariantId;
  readonly state: ViewState;
  readonly typing: Typing;
  readonly focused: ScreenWorkbench;
  of(variant?: VariantId): ScreenWorkbench;
  set(changes: Partial<ViewState>): void;
}

/** Keeps what is on show in step with the sheet. The workbenches of all variants share one. */
export class Screen<Workbench extends ScreenWorkbench> {
  readonly workbenches = new Map<VariantId, Workbench>();
  readonly fittedWidths = new Map<ColumnId, number>();
  labelFirst: LabelFirst | undefined;
  undoNotice: Notice | undefined;
  private shown: View | undefined;
  /** The view from before its sorted column was deleted, so that an undo has nothing to sort. */
  private setAside: View | undefined;

  /** @param first The first variant's. */
  constructor(private readonly first: Workbench) {
    this.labelFirst = readLabelFirst(first.sheet.id);
  }

  get view(): View {
    return (this.shown ??= new View(everything, this.first));
  }

  /** `held` stays in view whether or not it matches. */
  ask(query: Query, held?: CaseId): void {
    this.setAside = undefined;
    this.shown = new View(query, this.first, held);
  }

  followSheet(): void {
    this.first.sheet.subscribe({
      beforeEdit: () => this.first.typing.finish(),
      onEdited: (assignments) => this.onEdited(assignments),
      onEditedElsewhere: (assignments, earlier) => this.onEditedElsewhere(assignments, earlier),
      onVerdicts: () => this.repaint(),
      onUnpacked: () => this.repaint(),
      onSaving: () => this.showSaving(),
      onTurn: () => this.withdrawUndo(),
    });
  }

  /** For when the notice's Undo button would undo something else. */
  private withdrawUndo(): void {
    if (noticeStore.getState().notice === this.undoNotice) notify(undefined);
  }

  private onEdited(assignments: readonly Assignment[]): void {
    if (assignments.length > 0) this.withdrawUndo();
    this.follow(assignments);
  }

  private onEditedElsewhere(assignments: readonly Assignment[], earlier?: Draft): void {
    const { field } = this.first.typing;
    if (earlier) this.followReading(earlier);
    const removals = field && earlier ? possibleRemovals(field, earlier) : assignments;
    // The state is still as it was before the change.
    const column = columnWith(this.first.state, field?.column ?? '');
    const variant = column ? column.variant : this.first.focused.variant;
    const question = column?.kind === 'question' ? column.question : undefined;
    const interruption =
      field &&
      (interruptionOf(field, this.first.draft, removals) ??
        lossOfSubject(field, { variant, question }, this.first.draft, assignments, earlier));
    if (interruption) this.first.typing.abandon();
    this.follow(assignments, this.first.state.editsElsewhere + 1);
    // The cursor has moved on, and the rest of the text must not follow it into another cell.
    if (interruption)
      this.first
        .of(variant)
        .set({ dialog: { kind: 'interrupted', interruption }, renaming: undefined });
  }

  follow(
    assignments: readonly Assignment[],
    editsElsewhere = this.first.state.editsElsewhere,
  ): void {
    this.followInView(assignments);
    const next = { ...this.draftState(), labelFirst: this.labelFirst };
    const draftRevision = this.first.state.draftRevision + 1;
    // With no assignments, the whole draft may have been replaced. Many are not worth a pass.
    const isAside =
      assignments.length > 0 &&
      assignments.length <= mostAtOnce &&
      !assignments.some((each) => bearsOnProgress(each, next.settings));
    this.repaint({
      ...next,
      ...cursorAfterChange(this.first.state, next),
      draftRevision,
      progressRevision: isAside ? this.first.state.progressRevision : draftRevision,
      editsElsewhere,
    });
  }

  private followInView(assignments: readonly Assignment[]): void {
    const { draft, state, typing } = this.first;
    // The row that is being typed in may not be in it.
    if (typing.field && this.setAside?.query.filters.length) this.setAside = undefined;
    const { view, setAside } = this;
    const kept = [view, setAside].find((each) => each?.fits(draft, assignments));
    for (const each of [kept, setAside]) each?.follow(draft, assignments, state.active.row);
    if (!kept) this.ask(view.asked, typing.field?.row);
    else this.shown = kept;
    if (kept === view) return;
    const hasLostSort = view.query.sort && !this.view.query.sort;
    this.setAside = hasLostSort && !isOfPerson(view) ? view : undefined;
  }

  /** The dataset was read again. As after any edit, rows keep their places and new cases join. */
  private followReading(earlier: Draft): void {
    const { draft, typing } = this.first;
    if (isOfPerson(this.view)) return this.ask(this.view.asked, typing.field?.row);
    const added = draft.caseIds.filter((id) => !earlier.case(id));
    this.followInView(added.map((id) => ({ to: 'case', id, after: draft.case(id) })));
  }

  private repaint(state?: Partial<ViewState>): void {
    this.first.set({ ...state, ...this.savingState(), revision: this.first.state.revision + 1 });
  }

  draftState(): DraftState {
    const { settings, caseCount } = this.first.sheet.draft;
    const columns = columnsSeen(this.first);
    const criteria = this.labelFirst ? noCriteria : this.first.draft.criteria;
    const { undoLabel, redoLabel } = this.first.sheet.undoLabels;
    const { query, ids: viewIds } = this.view;
    return { settings, columns, criteria, caseCount, undoLabel, redoLabel, query, viewIds };
  }

  private savingState(): Pick<ViewState, 'saving' | 'saveFailure'> {
    const { saving, saveFailure } = this.first.sheet;
    return {
      saving: saving === 'saved' && this.first.typing.isPending ? 'saving' : saving,
      saveFailure,
    };
  }

  showSaving(): void {
    const next = this.savingState();
    const { saving, saveFailure } = this.first.state;
    if (next.saving !== saving || next.saveFailure !== saveFailure) this.first.set(next);
  }
}
