import type { Settings } from '../dataset';
import { plainForms } from '../plain-forms';
import { optionsOf, type AnswerValue, type Question } from './questions';
import { variantWith } from '../variants';

/** An answer as a cell, the clipboard and a file hold it. No tag has a comma in it. */
export function answerText(question: Question, value: AnswerValue, settings: Settings): string {
  if (typeof value === 'object') return value.join(', ') || noTags;
  if (question.kind !== 'preference') return String(value);
  const place = question.between.indexOf(String(value)) + 1;
  const unnamed = place ? `deleted variant ${place}` : String(value);
  return variantWith(settings, String(value))?.name ?? unnamed;
}

/** What the question takes, to follow “takes” or “is not”. */
export function expectedAnswer(question: Question, settings?: Settings): string {
  if (question.kind === 'scale') return `a whole number from ${question.min} to ${question.max}`;
  if (question.kind === 'text') return 'text';
  if (question.kind === 'preference' && !settings) return 'one of its two variants, or a tie';
  const options = optionsOf(question).map((each) =>
    settings ? answerText(question, each, settings) : each,
  );
  return `${question.kind === 'tags' ? 'any' : 'one'} of ${options.join(', ')}`;
}

export const noTags = '(none)';
/** Two options are the same if this is. */
export const folded = (text: string): string => plainForms(text).trim().normalize().toLowerCase();

/** Unset for a blank. What is no option comes back as it was typed, for `checkAnswer` to refuse. */
export function readAnswer(
  question: Question,
  text: string,
  settings: Settings,
): AnswerValue | undefined {
  if (text.trim() === '') return undefined;
  if (question.kind === 'text') return text;
  const option = (typed: string): number | string =>
    optionsOf(question).find(
      (each) => folded(answerText(question, each, settings)) === folded(typed),
    ) ?? typed.trim();
  // A spreadsheet may have written 4 as 4.0.
  if (question.kind === 'scale') return option(text.trim().replace(/[.,]0+$/, ''));
  if (question.kind !== 'tags') return option(text);
  const parts = folded(text) === noTags ? [] : text.split(',').filter((part) => part.trim());
  const tags = new Set(parts.map((part) => String(option(part))));
  return [...new Set([...question.options.filter((each) => tags.has(each)), ...tags])];
}
