import { resemblesConversation } from '#core/model/conversation/read';
import type { Case, Column, Settings, VariantFields } from '#core/model/dataset';
import { withoutLatinAccents } from '#core/model/names';
import { questionsOf, type Answers } from '#core/model/labels/questions';
import { firstVariant } from '#core/model/variants';
import { shownVariants } from './sheet-columns';

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Matches the text whether its accents are stored composed or apart, as macOS stores them. */
export function literalSource(text: string): string {
  return Array.from(text.normalize('NFC'), (character) => {
    const apart = character.normalize('NFD');
    return apart === character ? escaped(character) : `(?:${character}|${apart})`;
  }).join('');
}

let accentedForms: Map<string, string> | undefined;

function accentedFormsOf(letter: string): string {
  if (!accentedForms) {
    accentedForms = new Map();
    for (const [first, last] of [
      [0xc0, 0x24f],
      [0x1e00, 0x1eff],
    ] as const) {
      for (let code = first; code <= last; code++) {
        const form = String.fromCharCode(code);
        const plain = withoutLatinAccents(form);
        if (plain !== form) accentedForms.set(plain, (accentedForms.get(plain) ?? '') + form);
      }
    }
  }
  return accentedForms.get(letter) ?? '';
}

/** Ignores case, and a plain letter finds its accented forms too: "envio" finds "Envío". */
export function searchPattern(search: string): RegExp | undefined {
  const parts = Array.from(search.trim().normalize('NFC'), (character) => {
    if (!/[a-z]/i.test(character)) return literalSource(character);
    const letter = character.toLowerCase();
    return `[${letter}${accentedFormsOf(letter)}][\\u0300-\\u036f]*`;
  });
  return parts.length > 0 ? new RegExp(parts.join(''), 'i') : undefined;
}

/** Python writes a conversation's “á” as `\u00e1`, and the sheet shows it as “á”. */
function unescaped(text: string): string | undefined {
  // The first character rules out nearly every other cell, which spares a second pass over it.
  const first = text.charAt(0);
  if (first > ' ' && first !== '[' && first !== '{') return undefined;
  if (!text.includes('\\u') || !resemblesConversation(text)) return undefined;
  return text.replace(/\\u([\da-f]{4})/gi, (_, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
}

/** Looks in the columns on show, and in their variants' feedback. */
export function searchMatcher(
  pattern: RegExp,
  columns: readonly Column[],
  settings: Settings,
): (testCase: Case) => boolean {
  const shown = columns.filter(({ hidden }) => !hidden).map(({ id }) => id);
  const isIn = (text: string | undefined): boolean => text !== undefined && pattern.test(text);
  const isInCell = (text: string | undefined): boolean =>
    text !== undefined && (pattern.test(text) || isIn(unescaped(text)));
  const questions = questionsOf(settings).filter(({ hidden }) => !hidden);
  const variants = shownVariants(settings).map(({ id }) => id);
  const isSaid = (byRater?: Answers[string], isText?: boolean): boolean =>
    byRater !== undefined &&
    Object.values(byRater).some(
      ({ value, feedback }) => isIn(feedback) || (isText && isIn(value?.toString())),
    );
  const isAnswered = (answers?: Answers): boolean =>
    answers !== undefined && questions.some(({ id, kind }) => isSaid(answers[id], kind === 'text'));
  const isInVariant = (own?: VariantFields): boolean =>
    isIn(own?.output?.text) || isSaid(own?.ratings) || isAnswered(own?.outputAnswers);
  return (testCase) => {
    const { cells, caseAnswers, others, variant = firstVariant } = testCase;
    return (
      shown.some((column) => isInCell(cells[column])) ||
      variants.some((id) => isInVariant(id === variant ? testCase : others?.[id])) ||
      isAnswered(caseAnswers)
    );
  };
}
