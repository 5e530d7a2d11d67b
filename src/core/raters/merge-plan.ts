import { Alignment, type Refused } from '#core/commands/incoming/align';
import { checkCaseCount } from '#core/commands/cases';
import { addColumns } from '#core/commands/columns';
import { isSameText, type Incoming } from '#core/commands/incoming/incoming';
import { matchVariants } from '#core/commands/incoming/match-variants';
import {
  cellOf,
  type Case,
  type CaseId,
  type Column,
  type ColumnId,
  type RaterId,
  type VariantId,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { titleOf } from '#core/model/names';
import { ratingQuestion } from '#core/model/labels/questions';
import type { Rater } from '#core/model/labels/ratings';
import { filtered, gather, itemsPerStep, stepThrough, type Steps } from '#core/model/lists/steps';
import {
  caseIn,
  firstVariant,
  hasVariants,
  outputIn,
  variantsOf,
  variantWith,
} from '#core/model/variants';
import { answerDifferences } from './answer-differences';
import { deletionsSince, type Deletions } from './deletions';
import {
  dataDifferences,
  outputDifferences,
  splitDifferences,
  type Difference,
} from './differences';
import { columnsThrough } from './file-ancestor';
import { compareHoldouts, isHeldOut, type HoldoutChoice, type Holdouts } from './holdouts';
import { matchCases, type Matching, type MatchKey } from './matching';
import { labelledDifferences } from './merged-labelled';
import {
  arrivalColumns,
  repeatsOutputs,
  sideOfFollowing,
  withOutputAdapted,
  withOutputsFrom,
  type Following,
} from './merged-outputs';
import { doubtsAbout, toldApart, type Colleague } from './shared-id';
import { compareTeams, teamDifferences, undealt, type TeamChoice, type Teams } from './teams';

/** Who gave the ratings that the file has under the viewer's id and the sheet has not. */
export type Whose = 'me' | 'unsaid' | Colleague;

export interface MergeOptions {
  readonly key: MatchKey;
  readonly me: Rater;
  readonly whose?: Whose;
  readonly holdout?: HoldoutChoice;
  readonly team?: TeamChoice;
  /** Takes a person's rating even where the sheet has a newer one. */
  readonly takesOlder?: boolean;
  /** Ratings that came with no output are taken to be of the sheet's. */
  readonly assumesOutputs?: boolean;
  /** For a file with one variant: which of the sheet's it is. Unset, its name or outputs tell. */
  readonly into?: VariantId;
  /** What the file descends from. It counts only where cases are matched by `case_id`. */
  readonly base?: Draft;
  /** These two are about `MergePlan.deletions`. */
  readonly restoresContested?: boolean;
  readonly deletesLacking?: boolean;
}

export interface CaseChange {
  readonly mine: Case;
  /** With the sheet's ids of columns, variants and questions. */
  readonly theirs: Case;
  readonly differences: readonly Difference[];
  /** The sheet has edited one of its cells since the file's ancestor. */
  readonly isEditedHere?: boolean;
  /** The variants whose output goes with its cell. */
  readonly following?: ReadonlyMap<VariantId, Following>;
}

export interface MergePlan extends Pick<Matching, 'added' | 'empty' | 'repeated'> {
  readonly newColumns: readonly Column[];
  readonly alignment: Alignment;
  /** Set where `into` is the user's to choose. */
  readonly into?: VariantId;
  /** Answers that are left out. */
  readonly refused: readonly Refused[];
  /** How many cases get an answer that another person's differs from. Added ones count too. */
  readonly disputed: number;
  readonly matched: number;
  readonly changed: readonly CaseChange[];
  readonly conflicting: readonly CaseChange[];
  /** The ratings that `whose` is about. The plan is not to be merged while that is `unsaid`. */
  readonly doubts: { readonly count: number; readonly otherName?: string; readonly whose: Whose };
  /** Set where there is an ancestor. */
  readonly deletions?: Deletions;
  readonly deleted: readonly CaseId[];
  readonly holdouts?: Holdouts;
  readonly teams?: Teams;
  /** How many ratings `takesOlder` bears on, and how many cases `assumesOutputs`. */
  readonly olderRatings: number;
  readonly ratedWithoutOutput: number;
}

function planColumns(
  draft: Draft,
  { columns, outputsColumn }: Incoming,
  given: ReadonlyMap<Column, Column>,
  leftOut: readonly Column[],
): [Map<ColumnId, ColumnId>, Column[]] {
  const matches = new Map([...given].filter(([, { id }]) => draft.column(id)));
  const unknown = columns.filter(
    (column) => column.id !== outputsColumn && !matches.has(column) && !leftOut.includes(column),
  );
  const created = addColumns(draft, unknown.map(titleOf)).columns.map((column, index) =>
    unknown[index]?.json ? { ...column, json: true } : column,
  );
  const targets = new Map<ColumnId, ColumnId>();
  for (const column of columns) {
    const target = matches.get(column) ?? created[unknown.indexOf(column)];
    if (target) targets.set(column.id, target.id);
  }
  return [targets, created];
}

interface Pair {
  /** Unset for a case that only the file has. */
  readonly mine?: Case;
  readonly theirs: Case;
}

function* planDoubts(
  pairs: readonly Pair[],
  { me, whose }: MergeOptions,
): Steps<MergePlan['doubts']> {
  const doubts = yield* gather(pairs, ({ mine, theirs }) => doubtsAbout(mine, theirs, me));
  return {
    count: doubts.length,
    otherName: doubts.find(({ otherName }) => otherName)?.otherName,
    whose:
      (doubts.length > 0 && whose) || (doubts.every(({ isOlder }) => isOlder) ? 'me' : 'unsaid'),
  };
}

/** Compares each variant's output, and the answers to every question. */
function comparer(
  { after: { settings }, variants, questions }: Alignment,
  viewer: RaterId,
): (mine: Case, theirs: Case) => Difference[] {
  const asked = [ratingQuestion, ...questions.values()];
  const ofOutput = asked.filter(({ about }) => about === 'output');
  const ofCase = asked.filter(({ about }) => about !== 'output');
  return (own, other) => {
    const found: Difference[] = [];
    for (const variant of variants.values()) {
      const [mine, theirs] = [caseIn(own, variant), caseIn(other, variant)];
      for (const each of outputDifferences(mine, theirs).concat(labelledDifferences(mine, theirs)))
        found.push({ ...each, variant });
      for (const question of ofOutput)
        found.push(...answerDifferences({ mine, theirs, question, variant, settings, viewer }));
    }
    for (const question of ofCase)
      found.push(...answerDifferences({ mine: own, theirs: other, question, settings, viewer }));
    return found;
  };
}

/** What the case's ancestor settles of its outputs, given the differences that they have. */
function sinceAncestor(
  { after, variants }: Alignment,
  base: Case,
  { mine, theirs, differences }: CaseChange,
): CaseChange {
  const following = new Map<VariantId, Following>();
  for (const variant of variants.values()) {
    const [own, other] = [caseIn(mine, variant), caseIn(theirs, variant)];
    const side = sideOfFollowing(after.of(variant), base, own, other);
    if (side) following.set(variant, side);
  }
  const settled = differences.flatMap((each) => {
    const side = each.field === 'output' && each.variant && following.get(each.variant);
    return !side ? each : side === 'sheet' ? [] : { ...each, isConflict: side === 'conflict' };
  });
  const isEditedHere = after.columns.some(({ id }) =>
    [base, theirs].every((other) => !isSameText(cellOf(mine, id), cellOf(other, id))),
  );
  return { mine, theirs, differences: settled, following, isEditedHere };
}

export function hasDissent(differences: readonly Difference[]): boolean {
  return differences.some(({ dissent }) => dissent);
}

/** What merging would do. It changes nothing. */
export function* planMerge(given: Draft, file: Incoming, options: MergeOptions): Steps<MergePlan> {
  const draft = given.of();
  const { me } = options;
  const { settings = { name: '' } } = file;
  const base = options.key.length === 0 ? options.base : undefined;
  const matches = columnsThrough(base?.columns ?? [], draft.columns, file.columns);
  const deletions = base && (yield* deletionsSince(base, draft, file, matches));
  const staysDeleted = new Set(
    [...(deletions?.mine.cases ?? []), ...(deletions?.mine.columns ?? [])].map(({ id }) => id),
  );
  const restored = options.restoresContested ? deletions?.contested : undefined;
  for (const { id } of [...(restored?.cases ?? []), ...(restored?.columns ?? [])])
    staysDeleted.delete(id);
  const arrivals = arrivalColumns(file, matches);
  const incoming = yield* withOutputsFrom(file, arrivals.at(-1));
  const paired = yield* matchCases(draft, incoming, options.key);
  const matching = {
    ...paired,
    added: yield* filtered(paired.added, ({ id }) => !staysDeleted.has(id)),
  };
  checkCaseCount(draft.caseCount + matching.added.length);
  const copies: Column[] = [];
  for (const column of arrivals) if (yield* repeatsOutputs(column, matching)) copies.push(column);
  const leftOut = copies.concat(file.columns.filter(({ id }) => staysDeleted.has(id)));
  const [targets, newColumns] = planColumns(draft, incoming, matches, leftOut);
  const variants = matchVariants(draft.settings, settings, matching.pairs);
  const sole =
    hasVariants(settings) || !hasVariants(draft.settings) ? undefined : variantsOf(settings)[0]?.id;
  if (sole && options.into && variantWith(draft.settings, options.into))
    variants.set(sole, options.into);
  const alignment = new Alignment(
    draft,
    { settings, columns: file.columns },
    { columns: targets, variants },
    newColumns,
  );

  const withoutOutput = new Set<CaseId>();
  const readings = [...alignment.variants].map(([from, to]) => ({
    from,
    draft: alignment.after.of(to),
    hasOutputs: incoming.cases.some((each) => outputIn(each, from)),
    assumesOutputs: options.assumesOutputs,
    withoutOutput,
  }));
  const teams = yield* compareTeams(draft, matching, options.team);
  const adapted = (read: Case, mine?: Case): Case =>
    readings.reduce(
      (theirs, reading) => {
        const { variant } = reading.draft;
        const arrived =
          reading.from === firstVariant ? cellOf(read, arrivals.at(-1)?.id ?? '') : '';
        const [own, other] = [mine && caseIn(mine, variant), caseIn(theirs, variant)];
        const result = withOutputAdapted(other, own, arrived, reading);
        return result === other ? theirs : caseIn(result, firstVariant);
      },
      alignment.moved(teams?.chosen === 'mine' ? undealt(read) : read, mine),
    );
  const pairs: Pair[] = [];
  yield* stepThrough(matching.pairs, ({ mine, theirs }) =>
    pairs.push({ mine, theirs: adapted(theirs, mine) }),
  );
  yield* stepThrough(matching.added, (theirs) => pairs.push({ theirs: adapted(theirs) }));

  const doubts = yield* planDoubts(pairs, options);
  const { whose, otherName } = doubts;
  // A file that has lost our system columns has not cleared its marks.
  const marked = file.isOwnFile ? base : undefined;
  const holdouts = compareHoldouts(draft, matching, options.holdout, marked);
  const holdout = holdouts?.chosen ?? (marked ? 'changes' : 'mine');
  const columnsInFile = new Set(targets.values());
  const compare = comparer(alignment, me.id);
  const added: Case[] = [];
  const changed: CaseChange[] = [];
  const conflicting: CaseChange[] = [];
  let [olderRatings, disputed] = [0, 0];
  for (const [done, { mine, theirs: read }] of pairs.entries()) {
    if (done % itemsPerStep === 0) yield { done, total: pairs.length };
    const theirs = typeof whose === 'string' ? read : toldApart(mine, read, me, whose, !!otherName);
    const found = compare(mine ?? { id: theirs.id, order: '', cells: {} }, theirs);
    disputed += Number(hasDissent(found));
    if (!mine) {
      added.push(theirs);
      continue;
    }
    olderRatings += found.filter(({ isOlder }) => isOlder).length;
    const before = base?.case(mine.id);
    const earlier = before && { base: before, columnsInFile, hasMarks: !!marked };
    const differences = dataDifferences(mine, theirs, alignment.after.columns, earlier).concat(
      teamDifferences(mine, theirs),
      splitDifferences(mine, isHeldOut(mine, theirs, holdout, marked)),
      found.filter(({ isOlder }) => !isOlder || options.takesOlder),
    );
    if (differences.length === 0) continue;
    const twoWay = { mine, theirs, differences };
    const change = before ? sinceAncestor(alignment, before, twoWay) : twoWay;
    const list = change.differences.some(({ isConflict }) => isConflict) ? conflicting : changed;
    if (change.differences.length > 0) list.push(change);
  }
  const { empty, repeated } = matching;
  const cases = { added, changed, conflicting, empty, repeated, matched: matching.pairs.length };
  const counts = { olderRatings, disputed, ratedWithoutOutput: withoutOutput.size };
  const setup = { newColumns, alignment, into: sole && variants.get(sole) };
  return {
    ...cases,
    ...counts,
    ...setup,
    refused: alignment.refusedIn(incoming.cases),
    doubts,
    deletions,
    deleted: (options.deletesLacking && deletions?.lacking) || [],
    holdouts,
    teams,
  };
}
