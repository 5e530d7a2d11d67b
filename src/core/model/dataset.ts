import type { CaseId, ColumnId, CriterionId, Ordered, RaterId, VariantId } from './ids';
import type { Models } from './models';
import type { Prompt, FinishReason, ToolCall, OutputRequest, Retrieval, RunSource } from './prompt';
import type { Answer, Answers, Question, QuestionId } from './labels/questions';
import type { Verdict } from './verdict';

export type { CaseId, ColumnId, CriterionId, Ordered, RaterId, VariantId };

export interface Column extends Ordered {
  /** The variable name that criteria and templates use. */
  readonly name: string;
  /** The header as imported or typed, where it differs from `name`. See `titleOf`. */
  readonly header?: string;
  /** A report that was made before a rename still knows it by one of these. */
  readonly formerNames?: readonly string[];
  /** The file held JSON numbers, booleans or nested values here, so they go back out as JSON. */
  readonly json?: boolean;
  /** Its cells are fetched over HTTP, not typed or pasted. */
  readonly retrieval?: Retrieval;
  readonly hidden?: boolean;
  readonly pinned?: boolean;
  readonly width?: number;
}

/** Text by column id. An empty cell has no entry. */
export type Cells = Readonly<Record<ColumnId, string>>;

/** What a run made an output from. The output is out of date while either fingerprint differs. */
export interface Origin {
  readonly source: RunSource;
  /** Of the prompt or request, and of how dynamic columns are fetched. */
  readonly setup: number;
  /** Of the cells that those read, and of what was fetched. */
  readonly inputs: number;
  /** What the prompt's model name stood for. A linked suite can point it at another. */
  readonly model?: string;
}

export interface Output {
  readonly text: string;
  /** Unset for one that was copied from a column or came in a file. */
  readonly origin?: Origin;
  /** Why no output could be made. The text is then empty, and every verdict is an error. */
  readonly error?: string;
  readonly toolCalls?: readonly ToolCall[];
  /** The model's answers before the last, where the prompt went turn by turn. */
  readonly earlierTurns?: readonly string[];
  /** The model as its provider named it, and its name in `Settings.models`. */
  readonly model?: string;
  readonly modelName?: string;
  readonly latencyMs?: number;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly finishReason?: FinishReason;
  /** The linked folder's `checkout` when a command was started for it. */
  readonly checkout?: string;
}

export type RatingValue = 'good' | 'bad';

/** An answer to the built-in question. */
export interface Rating extends Answer {
  readonly value?: RatingValue;
}

/** Stamped when the case is added; a later change of profile rewrites nothing. */
export interface GeneratedProvenance {
  readonly source: 'generated';
  /** Shared by the cases that were added together. */
  readonly batch: string;
  /** In ISO 8601. */
  readonly date: string;
  readonly model: string;
  readonly focus?: string;
  readonly language?: string;
  readonly authorName?: string;
  readonly authorEmail?: string;
  /** Someone duplicated a case of the batch. The copy is theirs, and no part of the batch. */
  readonly copied?: true;
}

/** It was copied, or cut from a conversation, out of this dataset or another. */
export interface SentProvenance {
  readonly source: 'sent';
  /** The name that the dataset had then. */
  readonly dataset: string;
  readonly datasetId: string;
  readonly case: CaseId;
  /** The reply that the conversation was cut after, counted from 1. */
  readonly reply?: number;
  /** In ISO 8601. */
  readonly date: string;
  /** Where that case came from in the first place. */
  readonly first?: FirstProvenance;
}

export type Provenance = FirstProvenance | SentProvenance;

type FirstProvenance =
  | GeneratedProvenance
  | { readonly source: 'typed' | 'pasted' }
  | { readonly source: 'imported'; readonly file: string; readonly line?: number }
  | { readonly source: 'sample'; readonly sample: string };

/** What one repeat of a run made of a case. */
export interface Attempt {
  readonly output?: Output;
  /** One for each criterion, in their order. */
  readonly verdicts: readonly Verdict[];
}

/** An output that was replaced, with what people had said of it. A judge is still measured on it. */
export interface LabelledOutput extends Pick<VariantFields, 'ratings' | 'outputAnswers'> {
  readonly output: Output;
  /** Each cell as it was: its text if it was replaced along with the output, else its fingerprint. */
  readonly cells: Readonly<Record<ColumnId, string | number>>;
}

/** What a case has once for each variant. */
export interface VariantFields {
  readonly output?: Output;
  /** For an output with no origin: it differs from its column or, with none, a cell was edited. */
  readonly outputOutdated?: boolean;
  /** A run is to make its output from this source; `true` stands for the dataset's. */
  readonly outputDue?: RunSource | boolean;
  /** A run made its output and is to grade it. */
  readonly gradingDue?: boolean;
  /** In a run with repeats: those that are finished. */
  readonly repeats?: readonly Attempt[];
  readonly ratings?: Readonly<Record<RaterId, Rating>>;
  /** Read it with `failureModeOf`, since it may describe an earlier output. */
  readonly failureMode?: string;
  /** `fingerprint` of the output text that the failure mode describes. */
  readonly failureModeFor?: number;
  readonly outputAnswers?: Answers;
  /** The latest first. */
  readonly labelledOutputs?: readonly LabelledOutput[];
}

/** Immutable: a change replaces the object, so identity tells whether a row must repaint. */
export interface Case extends Ordered, VariantFields {
  /** The variant that it is projected on. Unset for the first, and so in every stored case. */
  readonly variant?: VariantId;
  readonly others?: Readonly<Record<VariantId, VariantFields>>;
  readonly cells: Cells;
  /** The `json` columns where the file held a string such as "42", which goes back out as one. */
  readonly quoted?: readonly ColumnId[];
  /** The retrieved columns that are to be fetched for it. */
  readonly fetchDue?: readonly ColumnId[];
  /** To the questions about the case, and about a pair of its outputs. */
  readonly caseAnswers?: Answers;
  /** The names of the people who are to label it. */
  readonly assignedTo?: readonly string[];
  readonly provenance?: Provenance;
  /** A cell was edited after the case arrived from a file or a model. */
  readonly edited?: boolean;
  readonly holdout?: boolean;
  readonly mustPass?: boolean;
}

/** Grading adds `criterion` to this, so that the model need not know the types of criteria. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Registered {}

/** A judge as it once graded. */
export interface JudgeVersion {
  readonly number: number;
  /** The version that it was edited from. */
  readonly from?: number;
  readonly config: Registered['criterion'];
}

/** Which answers to a question say that an output should pass. One of the four rules is set. */
export interface PassRule {
  readonly question: QuestionId;
  readonly atLeast?: number;
  readonly atMost?: number;
  /** A choice passes if it is one of these, and tags if they hold one. */
  readonly anyOf?: readonly string[];
  readonly noneOf?: readonly string[];
}

export interface Criterion extends Ordered {
  /** As a suite file spells it: columns are referred to by name. */
  readonly config: Registered['criterion'];
  /** Guessed from another tool's file, and not saved by the user since. */
  readonly inferred?: boolean;
  /** Unset until a judge is edited. Read it with `versionsOf`. */
  readonly versions?: readonly JudgeVersion[];
  /** Unset, it is measured against good and bad. */
  readonly measuredBy?: PassRule;
  readonly width?: number;
}

export interface ColumnSource {
  readonly kind: 'column';
  readonly column: ColumnId;
  readonly jsonPath?: string;
  /** The cell is a conversation, and the output its last reply. Never set with `jsonPath`. */
  readonly reply?: 'last';
  /** An empty cell is an empty answer, as in a suite. Unset, it is a case with no output yet. */
  readonly empty?: 'grade';
}

/** The prompt and the request are settings of their own, so they outlast a change of source. */
export type OutputSource =
  | ColumnSource
  | { readonly kind: 'prompt' }
  | { readonly kind: 'request' }
  | { readonly kind: 'command'; readonly command: readonly string[] };

/** A case names its mode in `failureMode`, so that the label reads well in an export. */
export interface FailureMode {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  /** What can be observed in an output that has this failure. */
  readonly criterion: string;
  /** The judge that was made from it. */
  readonly watchedBy?: CriterionId;
}

/** How many lines of text a row shows. */
export type RowLines = 1 | 3 | 6;

/** What CI allows before it fails a run. Rates and drops are shares of 1. */
export interface GateRules {
  readonly minPassRate?: number;
  readonly maxDrop?: number;
  readonly maxScoreDrop?: number;
  readonly maxBroken?: number;
  readonly errors?: 'block' | 'fail';
}

/** A group of columns with its own source, outputs, verdicts and ratings. */
export interface Variant extends Ordered {
  readonly name: string;
  /** When its outputs were frozen. No run and no column replaces them. */
  readonly keptAt?: number;
  /** By `Origin.setup`, the columns that its kept outputs were made from, where that is known. */
  readonly keptFrom?: Readonly<Record<number, readonly ColumnId[]>>;
  /** From the grid alone: it is still run, graded and exported. */
  readonly hidden?: true;
}

/** What the settings have once for each variant. */
export interface VariantSettings {
  readonly outputSource?: OutputSource;
  readonly prompt?: Prompt;
  readonly request?: OutputRequest;
  readonly outputWidth?: number;
}

export interface Settings extends VariantSettings {
  /** As in a case. */
  readonly variant?: VariantId;
  readonly others?: Readonly<Record<VariantId, VariantSettings>>;
  /** Unset until there is a second. Read it with `variantsOf`. */
  readonly variants?: Readonly<Record<VariantId, Variant>>;
  readonly mainVariant?: VariantId;
  readonly questions?: Readonly<Record<QuestionId, Question>>;
  readonly name: string;
  readonly description?: string;
  /** What "good" and "bad" mean here; raters see it in the inspector. */
  readonly guidelines?: string;
  /** In a run that was imported: what its report says made the outputs, such as “a command”. */
  readonly reportedSource?: string;
  readonly models?: Models;
  readonly gate?: GateRules;
  /** For each call and each command. */
  readonly timeoutSeconds?: number;
  /** How many times a run answers and grades each case. */
  readonly repeat?: number;
  /** The model that generates cases and analyzes failures; unset, the prompt's. */
  readonly assistantModel?: string;
  readonly failureModes?: readonly FailureMode[];
  /** The columns that the coverage panel counts by; unset, it proposes some. */
  readonly dimensions?: readonly ColumnId[];
  /** The columns that it compares for duplicates and measures; unset, it proposes some. */
  readonly inputs?: readonly ColumnId[];
  /** Where the user keeps expected values, for as long as no criterion names a column. */
  readonly expectedColumn?: ColumnId;
  readonly rowLines?: RowLines;
  /** The ids of the last merges of a file or a suite. Undoing one takes its id out. */
  readonly merges?: readonly string[];
}

/** A whole dataset as plain data, each list in its order. */
export interface DatasetContent {
  readonly settings: Settings;
  readonly columns: readonly Column[];
  readonly criteria: readonly Criterion[];
  readonly cases: readonly Case[];
}

/** A sheet less its cases. */
export type Setup = Omit<DatasetContent, 'cases'>;
export type CaseTable = Pick<DatasetContent, 'columns' | 'cases'>;

export function cellOf(testCase: Case, column: ColumnId): string {
  return testCase.cells[column] ?? '';
}

export function columnSourceOf({ outputSource }: VariantSettings): ColumnSource | undefined {
  return outputSource?.kind === 'column' ? outputSource : undefined;
}

/** The column that holds the outputs and no input. A conversation holds both. */
export function sourceColumnOf(settings: VariantSettings): ColumnId | undefined {
  const source = columnSourceOf(settings);
  return source?.reply ? undefined : source?.column;
}

/** Whether the column holds any variant's outputs, and so is no input to any. */
export function holdsOutputs(settings: Settings, column: ColumnId): boolean {
  const all = [settings, ...Object.values(settings.others ?? {})];
  return all.some((each) => sourceColumnOf(each) === column);
}

/** A case with no text at all is a row that was clicked into being, not a question. */
export function hasData({ cells }: Case): boolean {
  return Object.values(cells).some((text) => text.trim() !== '');
}

/** A prompt or a request is not sent for one. An empty input that must pass is meant as it is. */
export function isBlankRow(testCase: Case): boolean {
  return !hasData(testCase) && !testCase.mustPass;
}

/** The cases that the sheet's runs and AI features may see. */
export function devCases<Item extends Pick<Case, 'holdout'>>(cases: readonly Item[]): Item[] {
  return cases.filter(({ holdout }) => !holdout);
}
