import type { Cells, Column } from '#core/model/dataset';
import { Problem } from '#core/model/problem';
import type { Verdict } from '#core/model/verdict';
import { compileExtract } from './extract';
import type { Expected } from './fields';
import { broken } from './grader';
import { looksLikeList, readList, unreadableList } from './reading/literals';

/** One answer, several acceptable ones, or the verdict that stands when there is none to use. */
type Answers = string | string[] | Verdict;

const empty: Verdict = { status: 'skip', reason: 'The expected value is empty' };

function answersReader(
  { extract, anyOf }: Expected,
  isNegated: boolean,
): (text: string) => Answers {
  const take = extract && compileExtract(extract);

  function one(text: string): string | Verdict {
    if (text.trim() === '') return empty;
    if (!take) return text;
    const found = take(text);
    if ('missing' in found) return broken(`Expected value: ${found.missing}`);
    return found.text.trim() === '' ? empty : found.text;
  }

  function several(text: string): Answers {
    // A JSON path leads to the list, whereas a regex is applied to each answer in it.
    const source = extract?.jsonPath ? one(text) : text;
    if (typeof source !== 'string') return source;
    const list = readList(source);
    if (!list && looksLikeList(source, isNegated)) return unreadableList;
    const given = (list ?? [source]).filter((answer) => answer.trim() !== '');
    const answers = extract?.regex ? given.map(one) : given;
    const usable = answers.filter((answer) => typeof answer === 'string');
    return usable.length > 0 ? usable : (answers[0] ?? empty);
  }

  return anyOf ? several : one;
}

export function compileExpected(
  expected: Expected,
  columns: readonly Column[],
  isNegated = false,
): (cells: Cells) => Answers {
  const read = answersReader(expected, isNegated);
  if (expected.column === undefined) {
    const { value } = expected;
    let answers: Answers | undefined;
    // Read on first use: its regex may run away, and only grading is watched for that.
    return () => (answers ??= read(typeof value === 'string' ? value : JSON.stringify(value)));
  }
  const id = columns.find((column) => column.name === expected.column)?.id;
  if (id === undefined) {
    const names = columns.map((column) => column.name).join(', ');
    throw new Problem(`There is no column "${expected.column}". The columns are: ${names}`);
  }
  return (cells) => read(cells[id] ?? '');
}
