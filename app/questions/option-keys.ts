import { optionsOf, type AnswerValue, type Question } from '#core/model/labels/questions';

type Option = number | string;

/** The key of the button for "no tags". */
export const noTagsKey = '0';

/** The key that picks each option. A scale goes by its own numbers where it can. */
export function keysOf(question: Question): string[] {
  if (question.kind !== 'scale' || question.min < 0 || question.max > 10) {
    const { kind } = question;
    return Array.from(kind === 'tags' ? '123456789' : '1234567890');
  }
  const ten = question.min === 0 ? '+' : '0';
  return optionsOf(question).map((point) => (point === 10 ? ten : String(point)));
}

export function isPicked(value: AnswerValue | undefined, option: Option): boolean {
  return typeof value === 'object' ? value.includes(String(option)) : value === option;
}

/** The answer once this option is pressed. Pressing what is picked takes it off. */
export function pressed(
  question: Question,
  value: AnswerValue | undefined,
  option: Option,
): AnswerValue | undefined {
  if (question.kind !== 'tags') return value === option ? undefined : option;
  const tags = question.options.filter((tag) => isPicked(value, tag) !== (tag === option));
  return tags.length > 0 ? tags : undefined;
}

export function hasNoTags(value: AnswerValue | undefined): boolean {
  return typeof value === 'object' && value.length === 0;
}
