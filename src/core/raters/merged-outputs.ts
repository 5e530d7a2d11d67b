import { comparable, isSameText, type Incoming } from '#core/commands/incoming/incoming';
import type { MergeSide } from '#core/merge/sides';
import { winnerOf } from '#core/merge/three-way';
import { withEachAnswer } from '#core/model/labels/answer-sets';
import { isSameOutput } from '#core/model/conversation/reply';
import { cellOf, columnSourceOf, type Case, type CaseId, type Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { fingerprint } from '#core/model/fingerprint';
import { followedColumn } from '#core/model/edits/following';
import { outputFromColumn } from '#core/model/outputs';
import { exactFingerprint, noOutput, rebound } from '#core/model/labels/ratings';
import { gather, stepThrough, type Steps } from '#core/model/lists/steps';
import type { Matching } from './matching';

/** What was said of the output with the fingerprint `from` is now said of `to`. */
function reboundCase(testCase: Case, from: number, to: number): Case {
  const ratings = rebound(testCase.ratings, from, to);
  const answers = Object.entries(testCase.outputAnswers ?? {}).map(
    ([question, set]) =>
      [
        question,
        withEachAnswer(set, (each) => (each.judged === from ? { ...each, judged: to } : each)),
      ] as const,
  );
  return {
    ...testCase,
    ...(ratings && { ratings }),
    ...(answers.length > 0 && { outputAnswers: Object.fromEntries(answers) }),
    ...(testCase.failureModeFor === from && { failureModeFor: to }),
  };
}

/** The names that importing an export gives to its outputs. */
const arrivalNames = /^(?:output_\d+|actual_output(?:_\d+)?)$/;

/** The columns that outputs became on their way through someone's import. The sheet has none of them. */
export function arrivalColumns(incoming: Incoming, matches: ReadonlyMap<Column, Column>): Column[] {
  if (!incoming.isOwnFile) return [];
  return incoming.columns.filter(
    (column) => arrivalNames.test(column.name) && !matches.has(column),
  );
}

/** Whether the column holds nothing but outputs: the file's, or the sheet's. */
export function* repeatsOutputs({ id }: Column, { pairs, added }: Matching): Steps<boolean> {
  const repeats = (theirs: Case, mine?: Case): boolean =>
    ['', theirs.output?.text, mine?.output?.text].some((text = '') =>
      isSameText(cellOf(theirs, id), text),
    );
  let holds = true;
  yield* stepThrough(pairs, ({ theirs, mine }) => (holds &&= repeats(theirs, mine)));
  yield* stepThrough(added, (each) => (holds &&= repeats(each)));
  return holds;
}

/** For a file whose maker rated or edited the cases without choosing “Use as outputs”. */
export function* withOutputsFrom(incoming: Incoming, column: Column | undefined): Steps<Incoming> {
  if (!column || incoming.cases.some(({ output }) => output)) return incoming;
  const cases = yield* gather(incoming.cases, (each) => {
    const text = cellOf(each, column.id);
    return [text ? { ...each, output: { text } } : each];
  });
  return { ...incoming, cases };
}

/** A file with no outputs of its own may still hold the column that the sheet takes them from. */
function withOutputFromSource(theirs: Case, { settings: { outputSource } }: Draft): Case {
  if (theirs.output || outputSource?.kind !== 'column') return theirs;
  const output = outputFromColumn(theirs, outputSource);
  if (!output?.text) return theirs;
  const cell = fingerprint(cellOf(theirs, outputSource.column));
  const judged = fingerprint(output.text);
  return { ...reboundCase(reboundCase(theirs, cell, judged), noOutput, judged), output };
}

/** Their ratings are not of my output if it has the same words and other tool calls. */
function withCallsToldApart(theirs: Case, mine: Case | undefined, draft: Draft): Case {
  const source = columnSourceOf(draft.settings);
  // An export has an output's calls only in the conversation that it came from.
  const seen = theirs.output?.origin
    ? theirs.output
    : source?.reply && outputFromColumn(theirs, source);
  if (!seen || seen.text !== mine?.output?.text || isSameOutput(seen, mine.output)) return theirs;
  return reboundCase(theirs, fingerprint(seen.text), exactFingerprint(seen));
}

/**
 * Where the sheet's outputs are the cells of a column, the file's output fills that cell if the file
 * has none. `arrived` is the case's text in its arrival column, which stood in for that one.
 */
function withSourceFromOutput(
  theirs: Case,
  arrived: string,
  mine: Case | undefined,
  draft: Draft,
): Case {
  const source = draft.settings.outputSource;
  const text = theirs.output?.text;
  if (source?.kind !== 'column' || source.jsonPath || source.reply || !text) return theirs;
  const cell = cellOf(theirs, source.column);
  const isCorrected = text === arrived && !!mine && isSameText(cell, cellOf(mine, source.column));
  if ((cell !== '' && !isCorrected) || text === mine?.output?.text) return theirs;
  return { ...theirs, cells: { ...theirs.cells, [source.column]: text } };
}

export type Following = MergeSide | 'conflict';

/**
 * Where both outputs are their cells', an output wins or conflicts as its cell does. The two
 * copies of the case are projected on the draft's variant.
 */
export function sideOfFollowing(
  draft: Draft,
  base: Case,
  mine: Case,
  theirs: Case,
): Following | undefined {
  const source = followedColumn(draft);
  if (!source || mine.output?.text === theirs.output?.text) return undefined;
  const follows = (each: Case): boolean =>
    isSameText(each.output?.text ?? '', outputFromColumn(each, source)?.text ?? '');
  if (!follows(mine) || !follows(theirs)) return undefined;
  const textIn = (each: Case): string => comparable(cellOf(each, source.column));
  return winnerOf(textIn(base), textIn(theirs), textIn(mine));
}

/** How one variant of the file is to be read. */
interface OutputReading {
  /** The sheet, as that variant sees it. */
  readonly draft: Draft;
  readonly hasOutputs: boolean;
  readonly assumesOutputs?: boolean;
  /** Gathers the cases whose ratings or answers came with no output. */
  readonly withoutOutput: Set<CaseId>;
}

/** Their case with its output as the sheet would hold it. Both are projected on the variant. */
export function withOutputAdapted(
  given: Case,
  mine: Case | undefined,
  arrived: string,
  { draft, hasOutputs, assumesOutputs, withoutOutput }: OutputReading,
): Case {
  let theirs = hasOutputs ? given : withOutputFromSource(given, draft);
  const [myText = '', theirText = ''] = [mine?.output?.text, theirs.output?.text];
  if (myText && theirText && myText !== theirText && isSameText(myText, theirText)) {
    theirs = {
      ...reboundCase(theirs, fingerprint(theirText), fingerprint(myText)),
      output: mine?.output,
    };
  } else if (myText && !theirs.output) {
    const sets = [theirs.ratings ?? {}, ...Object.values(theirs.outputAnswers ?? {})];
    if (sets.some((set) => Object.values(set).some(({ judged }) => judged === noOutput))) {
      withoutOutput.add(given.id);
      if (assumesOutputs) theirs = reboundCase(theirs, noOutput, fingerprint(myText));
    }
  }
  return withSourceFromOutput(withCallsToldApart(theirs, mine, draft), arrived, mine, draft);
}
