import type { LinkStatus } from '#core/folder/link-status';
import type { GateCheck } from '#core/folder/gate-check';
import type { SinceCommit } from '#core/folder/since-commit';
import type {
  CaseId,
  Cells,
  Column,
  ColumnId,
  Criterion,
  CriterionId,
  Settings,
  VariantId,
} from '#core/model/dataset';
import type { ModelSpec } from '#core/model/models';
import type { RunSource } from '#core/model/prompt';
import type { TurnAddress } from '#core/sending/turn-case';
import type { Share } from '#core/sharing/link/status';
import type { TeamNames } from '#core/sharing/people/names';
import type { LabelFirst } from '#core/view/filters';
import type { Query } from '#core/view/view';
import type { Preferences } from '#storage/preferences';
import type { Interruption } from './interruption';
import type { Saving } from './sheet';

/** Stands for the ghost row where a case id is expected. No case has an empty id. */
export const ghostRow: CaseId = '';

/**
 * The id of a data column, a criterion or a question, or one of the two fixed columns. A column that
 * each variant has goes by its `keyIn` that variant.
 */
export type ColumnKey = ColumnId;
export { outputColumn, ratingColumn } from '#core/view/sheet-columns';

export interface CellAddress {
  readonly row: CaseId;
  readonly column: ColumnKey;
}

export interface Extent extends CellAddress {
  /** Stretches the selection over whole rows, whole columns or both. */
  readonly whole?: 'rows' | 'columns' | 'sheet';
}

/** The first analysis, one of the unlabelled failures, one of all, or an edit of the modes. */
export type AnalysisIntent = 'first' | 'new' | 'all' | 'edit';

export type OpenDialog =
  | { readonly kind: 'analysis'; readonly intent: AnalysisIntent }
  | { readonly kind: 'criterion'; readonly id?: CriterionId; readonly against?: string }
  | { readonly kind: 'question'; readonly id?: string }
  | { readonly kind: 'append' | 'update' }
  | { readonly kind: 'read-again'; readonly redact?: boolean }
  | { readonly kind: 'for-ci' }
  | { readonly kind: 'gate' | 'accept-baseline' }
  | { readonly kind: 'golden' }
  | { readonly kind: 'send'; readonly ids: readonly CaseId[] }
  | ({ readonly kind: 'turn' } & TurnAddress)
  | { readonly kind: 'tuning'; readonly id?: CriterionId }
  | { readonly kind: 'merge' | 'agreement' | 'team' }
  | { readonly kind: 'disagreements'; readonly topic?: string }
  | { readonly kind: 'paid-evaluate'; readonly scope: Scope }
  | { readonly kind: 'conflicts' | 'save-to-folder' }
  | { readonly kind: 'connect'; readonly model: ModelSpec }
  | { readonly kind: 'share' | 'shortcuts' }
  | { readonly kind: 'interrupted'; readonly interruption: Interruption }
  | { readonly kind: 'promote' }
  | { readonly kind: 'preference'; readonly question?: string; readonly criterion?: CriterionId }
  | { readonly kind: 'variant' | 'variant-name' | 'side-by-side' }
  | { readonly kind: 'holdout' }
  | { readonly kind: 'generate'; readonly fixed?: Cells }
  | { readonly kind: 'batches' }
  | { readonly kind: 'request' }
  | { readonly kind: 'column-type'; readonly id: ColumnId }
  | { readonly kind: 'use-as-answers'; readonly column: ColumnId }
  | {
      readonly kind: 'output';
      readonly source: RunSource;
      readonly scope?: 'selection';
      readonly ofAll?: boolean;
    }
  | { readonly kind: 'use-as-outputs'; readonly column?: ColumnId; readonly jsonPath?: string };

/** What is on screen. Cases and verdicts are not here: read them in a selector, by id. */
export interface ViewState {
  readonly settings: Settings;
  readonly columns: readonly Column[];
  readonly criteria: readonly Criterion[];
  readonly caseCount: number;
  /** Goes up with every change to the draft or the verdicts. */
  readonly revision: number;
  /** Goes up with the draft alone. */
  readonly draftRevision: number;
  /** The same, but not for edits that leave the team's progress as it was. */
  readonly progressRevision: number;
  /** Goes up when another tab, or a link, changes the draft. */
  readonly editsElsewhere: number;
  readonly undoLabel?: string;
  readonly redoLabel?: string;

  readonly query: Query;
  /** The cases in view, in their order on screen. */
  readonly viewIds: readonly CaseId[];
  /** The cursor. The grid scrolls to it whenever it is set; the inspector shows its case. */
  readonly active: CellAddress;
  /** The variant that the panels and the run buttons are about. Unset, the main one. */
  readonly focus?: VariantId;
  /** The selection's other corner, when it is more than the cursor. */
  readonly extent?: Extent;
  /** The data column whose name is being typed in its header. */
  readonly renaming?: ColumnId;
  /** A column's width while its edge is being dragged. */
  readonly resizing?: { readonly key: ColumnKey; readonly width: number };
  /** What the filter form is open on. */
  readonly filtering?: ColumnKey;
  readonly isReplacing?: boolean;

  /** In a run with repeats: the cases that both passed and failed, by criterion. */
  readonly flaky?: ReadonlyMap<CriterionId, ReadonlySet<CaseId>>;

  /** Of a linked sheet. Unset while it is being worked out. */
  readonly gate?: GateCheck;
  /** Of a sheet that is linked to a suite in git. */
  readonly sinceCommit?: SinceCommit;

  /** While it is set, `columns` and `criteria` lack what it hides. */
  readonly labelFirst?: LabelFirst;

  /** Review mode has the whole screen, in place of the sheet. */
  readonly isReviewing?: boolean;
  /** The preference that review mode asks, or `false` for one named variant. Unset, the first. */
  readonly preference?: string | false;
  readonly isInspectorOpen: boolean;
  readonly isCoverageOpen: boolean;
  /** At each one, the grid brings the verdicts into sight. */
  readonly evaluatePresses?: number;
  readonly isFailuresOpen?: boolean;
  readonly isPromptOpen?: boolean;
  readonly dialog?: OpenDialog;
  /** The variant whose workbench opened the dialog. */
  readonly dialogVariant?: VariantId;
  readonly preferences: Preferences;

  /** Text that is still being typed counts as saving. */
  readonly saving: Saving;
  readonly saveFailure?: string;
  /** Set while the dataset is linked to a folder. */
  readonly link?: LinkStatus;
  /** Set while the dataset is shared, in its runs too. What changes with each edit is in `SharedTab`. */
  readonly share?: Share;
  /** Of that share's members. It is here so that the first load needs none of its code. */
  readonly teamNames?: TeamNames;
  /** By case, the cells where a teammate's edit replaced one of the user's unseen. */
  readonly overwritten?: ReadonlyMap<CaseId, readonly (ColumnKey | undefined)[]>;
}

export interface Scope {
  /** Unset, only the workbench's own. */
  readonly variants?: readonly VariantId[];
  readonly criterionIds?: readonly CriterionId[];
  readonly caseIds?: readonly CaseId[];
  /** Without `caseIds`, the holdout is left out unless this is set. */
  readonly withHoldout?: boolean;
  /** Paid criteria grade only the cases that lack a verdict or have an error. */
  readonly onlyMissing?: boolean;
  /** The user has been told of the paid calls already. */
  readonly confirmed?: boolean;
}
