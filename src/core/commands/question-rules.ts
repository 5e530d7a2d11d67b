import { folded, noTags } from '#core/model/labels/answer-text';
import type { Draft } from '#core/model/draft';
import { limits } from '#core/model/limits';
import { isReservedName, titleOf, variableName } from '#core/model/names';
import {
  questionsOf,
  ratingQuestion,
  type Question,
  type QuestionId,
} from '#core/model/labels/questions';
import { variantWith } from '#core/model/variants';
import { quoted } from '#core/model/wording';

type Unplaced<Each> = Each extends unknown ? Omit<Each, 'id' | 'order'> : never;
export type NewQuestion = Unplaced<Question>;

/** What the rules read of a draft. */
export type Surroundings = Pick<Draft, 'settings' | 'columns' | 'criteria'>;

const longestName = 100;

function objectionToName(draft: Surroundings, name: string, id?: QuestionId): string | undefined {
  if (name.trim() === '') return 'A question needs a name.';
  if (name.trim().length > longestName)
    return `A name has at most ${longestName} characters. Put the rest in the guidance.`;
  const questions = questionsOf(draft.settings);
  // A column that has taken the name since must not stand in the way of other edits.
  if (questions.some((each) => each.id === id && each.name === name.trim())) return undefined;
  const isSame = (other: string): boolean => folded(other) === folded(name);
  const namesake = questions.find((each) => each.id !== id && isSame(each.name));
  if (namesake) return `There is already a question “${namesake.name}”.`;
  if (isSame(ratingQuestion.name) || isReservedName(variableName(name)))
    return `“${name.trim()}” names a built-in column. Choose another name.`;
  const column = draft.columns.find(
    (each) => isSame(titleOf(each)) || each.name === variableName(name),
  );
  if (column) return `There is already a column “${titleOf(column)}”. Choose another name.`;
  const criterion = draft.criteria.find(({ config }) => isSame(config.name));
  return (
    criterion && `There is already a criterion “${criterion.config.name}”. Choose another name.`
  );
}

function objectionToScale(min: number, max: number): string | undefined {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max))
    return 'The ends of a scale are whole numbers, such as 1 and 5.';
  if (min >= max) return 'A scale goes from a lower number to a higher one.';
  if (max - min < limits.scalePoints) return undefined;
  return `A scale has at most ${limits.scalePoints} points, as 0 to 10 has.`;
}

function objectionToOptions(options: readonly string[], areTags: boolean): string | undefined {
  const noun = areTags ? 'tag' : 'option';
  if (options.length < (areTags ? 1 : 2))
    return areTags ? 'Give at least one tag.' : 'Give at least two options.';
  if (options.length > limits.options) return `A question has at most ${limits.options} ${noun}s.`;
  const seen = new Set<string>();
  for (const [index, option] of options.entries()) {
    const plain = folded(option);
    if (plain === '') return `The ${noun} in place ${index + 1} is blank.`;
    if (option.length > longestName || /[\t\r\n]/.test(option))
      return `The ${noun} ${quoted(option)} must be one line of at most ${longestName} characters.`;
    if (seen.has(plain)) return `The ${noun} ${quoted(option)} is there twice.`;
    if (areTags && plain.includes(','))
      return `The tag ${quoted(option)} has a comma, which separates tags in a cell.`;
    if (areTags && plain === noTags) return `“${noTags}” stands for an answer with no tags.`;
    seen.add(plain);
  }
  return undefined;
}

function objectionToForm(draft: Surroundings, asked: NewQuestion): string | undefined {
  if (asked.about === 'case' && asked.columns.length === 0)
    return 'Choose at least one column that the question is about.';
  switch (asked.kind) {
    case 'scale':
      return objectionToScale(asked.min, asked.max);
    case 'preference': {
      const [first, second] = asked.between.map((id) => variantWith(draft.settings, id));
      return first && second && first !== second ? undefined : 'Choose two different variants.';
    }
    case 'text':
      return undefined;
    default:
      return objectionToOptions(asked.options, asked.kind === 'tags');
  }
}

/** Why the question cannot be saved, if it cannot. */
export function objectionToQuestion(
  draft: Surroundings,
  asked: NewQuestion,
  id?: QuestionId,
): string | undefined {
  const questions = questionsOf(draft.settings);
  if (questions.length >= limits.questions && !questions.some((each) => each.id === id))
    return `A dataset holds at most ${limits.questions} questions. Delete one first.`;
  return objectionToName(draft, asked.name, id) ?? objectionToForm(draft, asked);
}
