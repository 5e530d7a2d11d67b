import { answerText } from '#core/model/labels/answer-text';
import { shownAnswer, storedAnswers } from '#core/model/labels/answers';
import type { Case, RaterId, Settings } from '#core/model/dataset';
import { questionsAsked } from '#core/model/labels/done';
import { failureModeOf } from '#core/model/labels/failure-label';
import { firstOf, someOf } from '#core/model/lists/sequence';
import type { Question } from '#core/model/labels/questions';
import { caseIn, hasVariants, mainVariant } from '#core/model/variants';
import { verdictCells, verdictHeaders, type LongSource } from '../export-source';
import type { Member } from '../json/json-text';
import { raterText, ratingCells } from '../rating-columns';
import {
  assignedHeader,
  groupsOf,
  mainHeader,
  outlineHeader,
  outlineOf,
  variantColumns,
} from './outline';

/** What follows the columns that every export has. With one output and no questions, nothing. */
interface AddedColumns {
  readonly headers: readonly string[];
  readonly cellsOf: (testCase: Case) => string[];
}

function answerCells(
  testCase: Case,
  question: Question,
  viewer: RaterId,
  settings: Settings,
): string[] {
  const all = storedAnswers(testCase, question);
  if (Object.keys(all).length === 0) return ['', '', ''];
  const shown = shownAnswer(testCase, question, viewer);
  // Beside a text that it did not judge, an answer would mislead whoever reads the file.
  if (!shown || shown.isStale) return ['', '', JSON.stringify(all)];
  const { rater, answer } = shown;
  return [
    answerText(question, answer.value, settings),
    raterText(rater, answer),
    JSON.stringify(all),
  ];
}

function assignedText({ assignedTo: names }: Case): string {
  if (!names) return '';
  const isPlain = names.length > 0 && names.every((name) => !/[,[]|^\s|\s$/.test(name));
  return isPlain ? names.join(', ') : JSON.stringify(names);
}

function groupColumns(source: LongSource, settings: Settings): AddedColumns[] {
  const { columns, cases, viewer } = source;
  const asked = questionsAsked(settings);
  if (!hasVariants(settings) && asked.length === 0) return [];
  const outline = outlineOf(settings, columns);
  const groups = groupsOf(outline, asked).map(({ variant, prefix, questions }): AddedColumns => ({
    headers: [
      ...(prefix
        ? [...variantColumns, ...verdictHeaders(source)].map((name) => prefix + name)
        : []),
      ...questions.flatMap(({ headers }) => headers),
    ],
    cellsOf: (given) => {
      const testCase = caseIn(given, variant.id);
      const answers = questions.flatMap(({ question }) =>
        answerCells(testCase, question, viewer, settings),
      );
      if (!prefix) return answers;
      const cells = {
        output: testCase.output?.text,
        ...ratingCells(testCase, viewer),
        failure_mode: failureModeOf(testCase),
      };
      return variantColumns
        .map((name) => cells[name] ?? '')
        .concat(verdictCells(source, testCase.id, variant.id), answers);
    },
  }));
  const [first] = firstOf(cases, 1);
  // Once, as it would otherwise be most of a large file.
  const cellsOf = (testCase: Case): string[] => [
    testCase.id === first?.id ? JSON.stringify(outline) : '',
  ];
  // In every row, so that any few rows still say whose the columns without a prefix are.
  if (hasVariants(settings))
    groups.push({ headers: [mainHeader], cellsOf: () => [mainVariant(settings).name] });
  return [...groups, { headers: [outlineHeader], cellsOf }];
}

export function addedColumns(source: LongSource): AddedColumns {
  const parts = source.settings ? groupColumns(source, source.settings) : [];
  if (source.settings && someOf(source.cases, ({ assignedTo }) => assignedTo))
    parts.unshift({ headers: [assignedHeader], cellsOf: (each) => [assignedText(each)] });
  return {
    headers: parts.flatMap(({ headers }) => headers),
    cellsOf: (testCase) => parts.flatMap(({ cellsOf }) => cellsOf(testCase)),
  };
}

/** Those that are set. */
export function addedMembers({ headers, cellsOf }: AddedColumns, testCase: Case): Member[] {
  return cellsOf(testCase).flatMap((text, index): Member[] =>
    text ? [[headers[index] as string, JSON.stringify(text)]] : [],
  );
}
