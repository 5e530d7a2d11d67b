import { shownAnswer } from '#core/model/labels/answers';
import { shownOutput, shownText } from '#core/model/conversation/preview';
import type { Case, RaterId } from '#core/model/dataset';
import { optionsOf, type Question } from '#core/model/labels/questions';
import { readNumber } from './cell-values';
import { collatedOrder } from './collate';
import { contextIn } from './context';
import { ratingState, type ViewContext } from './filters';
import { caseSeen } from './label-first';
import { columnWith } from './sheet-columns';

export interface Sort {
  /** A `SheetColumn`'s key. */
  readonly column: string;
  readonly isDescending: boolean;
}

type Key = string | number;

/** One mark is the decimal point for the whole column, since "1,500" alone does not say which. */
function withNumbers(texts: readonly string[]): Key[] {
  const all = texts.map(readNumber);
  const usesComma = all.some(({ 0: point, 1: comma }) => comma && !point);
  return all.map(
    ({ 0: point, 1: comma }, index) =>
      (usesComma ? (comma ?? point) : point)?.at ?? (texts[index] as string),
  );
}

const ratingKeys = { bad: 0, good: 1, stale: 2, unrated: '' };
const verdictKeys = { error: -2, fail: 0, pass: 2, skip: 4 };

/** Options sort in the question's own order. A stale answer counts as none. */
function answerKeys(cases: readonly Case[], question: Question, viewer: RaterId): Key[] {
  const options = optionsOf(question);
  return cases.map((testCase) => {
    const shown = shownAnswer(testCase, question, viewer);
    if (!shown || shown.isStale) return '';
    const { value } = shown.answer;
    if (typeof value === 'object') return value.join(', ') || -1;
    return question.kind === 'text' ? value : options.indexOf(value);
  });
}

function keysOf(given: readonly Case[], key: string, outer: ViewContext): Key[] {
  const column = columnWith(outer.draft, key);
  const context = contextIn(outer, column?.variant ?? outer.draft.variant);
  if (column?.kind === 'criterion')
    return given.map(({ id }) => {
      const verdict = context.verdicts.get(column.criterion.id, id);
      return verdict ? verdictKeys[verdict.status] + (verdict.score ?? 0) : '';
    });
  const cases = context === outer ? given : given.map((each) => caseSeen(context, each.id) ?? each);
  switch (column?.kind) {
    case 'output':
      return withNumbers(cases.map(({ output }) => (output ? shownOutput(output) : '')));
    case 'rating':
      return cases.map((each) => ratingKeys[ratingState(each, context.viewer)]);
    case 'question':
      return answerKeys(cases, column.question, context.viewer);
    default:
      return withNumbers(cases.map((each) => shownText(each, key)));
  }
}

/** Numbers come before text and empty cells last. Equal cells keep the dataset's order. */
export function sortCases(cases: readonly Case[], sort: Sort, context: ViewContext): Case[] {
  // Reversed before and after, so that equal cells end up as they were.
  const given = sort.isDescending ? cases.toReversed() : cases;
  const numbered: { key: number; testCase: Case }[] = [];
  const texts: string[] = [];
  const withText: Case[] = [];
  const empty: Case[] = [];
  keysOf(given, sort.column, context).forEach((key, index) => {
    const testCase = given[index] as Case;
    if (typeof key === 'number') numbered.push({ key, testCase });
    else if (key === '') empty.push(testCase);
    else {
      texts.push(key);
      withText.push(testCase);
    }
  });
  const ascending = numbered
    .sort((a, b) => a.key - b.key)
    .map(({ testCase }) => testCase)
    .concat(collatedOrder(texts).map((index) => withText[index] as Case));
  return sort.isDescending ? ascending.reverse().concat(empty.reverse()) : ascending.concat(empty);
}
