import { folded } from '#core/model/labels/answer-text';
import { questionsAsked } from '#core/model/labels/done';
import type { ColumnId, Settings, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { limits } from '#core/model/limits';
import { distinctName, titleOf } from '#core/model/names';
import { orderBetween } from '#core/model/lists/order';
import { Problem } from '#core/model/problem';
import { questionsOf, type Question } from '#core/model/labels/questions';

/** The sheet's ids for a file's. */
export interface Targets {
  readonly columns: ReadonlyMap<ColumnId, ColumnId>;
  readonly variants: ReadonlyMap<VariantId, VariantId>;
}

function retargeted(question: Question, { columns, variants }: Targets): Question {
  if (question.about === 'output') return question;
  if (question.about === 'case')
    return { ...question, columns: question.columns.flatMap((id) => columns.get(id) ?? []) };
  const [a, b] = question.between;
  return { ...question, between: [variants.get(a) ?? a, variants.get(b) ?? b] };
}

function subjectKey(question: Question): string {
  return question.about === 'pair' ? question.between.toSorted().join('-') : question.about;
}

/** A 4 out of 5 is no 4 out of 10. */
function formKey(question: Question): string {
  return question.kind === 'scale' ? `${question.min} ${question.max}` : question.kind;
}

/**
 * The question that each of a file's is in the sheet: the one with its id, else with its name and
 * form, else a new one. Two variants have one preference, whatever it is called.
 */
export function matchQuestions(
  draft: Draft,
  file: Settings,
  targets: Targets,
): Map<Question, Question> {
  const present = [...questionsOf(draft.settings)];
  const free = new Set(present);
  const matches = new Map<Question, Question>();
  const asked = questionsAsked(file).map((given) => [given, retargeted(given, targets)] as const);
  // For one whose id a question about something else has. It is the same on every reading.
  const spareId = (theirs: Question): string => `${theirs.id}-${subjectKey(theirs)}`;
  const pair = (isLike: (mine: Question, theirs: Question) => boolean): void => {
    for (const [given, theirs] of asked.filter(([each]) => !matches.has(each))) {
      const mine = [...free].find(
        (it) => subjectKey(it) === subjectKey(theirs) && isLike(it, theirs),
      );
      if (mine && free.delete(mine)) matches.set(given, mine);
    }
  };
  pair((mine, theirs) => mine.id === theirs.id || mine.id === spareId(theirs));
  pair(
    (mine, theirs) =>
      folded(mine.name) === folded(theirs.name) && formKey(mine) === formKey(theirs),
  );
  pair((mine) => mine.about === 'pair');

  const others = [
    ...draft.columns.map(titleOf),
    ...draft.criteria.map(({ config }) => config.name),
  ];
  for (const [given, theirs] of asked.filter(([each]) => !matches.has(each))) {
    const added = {
      ...theirs,
      id: present.some(({ id }) => id === theirs.id) ? spareId(theirs) : theirs.id,
      order: orderBetween(present.at(-1)),
      name: nameApart(theirs.name, [...others, ...present.map(({ name }) => name)]),
    };
    matches.set(given, added);
    if (present.push(added) > limits.questions) throw tooMany('questions', added.name);
  }
  return matches;
}

export function nameApart(name: string, others: readonly string[]): string {
  const taken = new Set(others.map(folded));
  return distinctName(name, { has: (candidate) => taken.has(folded(candidate)) });
}

export function tooMany(kind: 'questions' | 'variants', name: string): Problem {
  return new Problem(
    `A dataset holds at most ${limits[kind]} ${kind}, so there is no room for the file’s “${name}”. Delete one first, or give it the same name on both sides.`,
  );
}
