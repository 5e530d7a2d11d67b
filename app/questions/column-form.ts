// What the dialog proposes for a column that is to become answers. The user sees all of it first.
import { listIn } from '#core/commands/column-answers';
import { folded } from '#core/model/labels/answer-text';
import { byValue, longestLabel, valueCounts } from '#core/model/categories';
import { columnSourceOf, type Column, type VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { limits } from '#core/model/limits';
import { titleOf } from '#core/model/names';
import { tie } from '#core/model/labels/questions';
import { variantWith } from '#core/model/variants';
import { formOf, type QuestionForm } from './question-form';

function distinct(texts: readonly string[]): string[] {
  const firsts = new Map(texts.toReversed().map((text) => [folded(text), text.trim()]));
  firsts.delete('');
  return [...firsts.values()];
}

/** Each in its commonest spelling. */
export function valuesIn(draft: Draft, column: Column): string[] {
  const values = distinct(valueCounts(draft.cases, column.id).map(({ value }) => value));
  return values.length > limits.options ? values : values.sort(byValue);
}

const tieWords = /^(?:tie|draw|equal|same|both|neither)\b/;
const sideWords = [
  /^(?:(?:model|output|response|answer)[ _]?)?[a1]$|^(?:first|left)$/,
  /^(?:(?:model|output|response|answer)[ _]?)?[b2]$|^(?:second|right)$/,
];

/** The variant, or the tie, that each value seems to mean. With a 0 among them, 1 could be either. */
export function likelyMeanings(
  draft: Draft,
  values: readonly string[],
  between: readonly VariantId[],
): Map<string, string> {
  const namesOf = (id: VariantId): string[] => {
    const source = columnSourceOf(draft.of(id).settings);
    const names = [
      variantWith(draft.settings, id)?.name,
      source && draft.columnTitle(source.column),
    ];
    return names.flatMap((name) => (name ? folded(name) : []));
  };
  const texts = values.map(folded);
  const meaningOf = (text: string): string | undefined =>
    between.find((id) => namesOf(id).includes(text)) ??
    (tieWords.test(text) ? tie : undefined) ??
    between.find((id) => namesOf(id).some((name) => name.split(/[ _-]/).at(-1) === text)) ??
    (texts.includes('0') ? undefined : between.find((_, side) => sideWords[side]?.test(text)));
  return new Map(
    texts.flatMap((text) => {
      const meaning = meaningOf(text);
      return meaning ? [[text, meaning] as const] : [];
    }),
  );
}

export function formFor(draft: Draft, column: Column, values: readonly string[]): QuestionForm {
  const blank = formOf(draft);
  const others = draft.columns.filter(({ id }) => id !== column.id).map(({ id }) => id);
  const read = blank.columns.filter((id) => id !== column.id);
  const lists = values.map(listIn);
  const areLists = values.length > 0 && !lists.includes(undefined);
  const labels = areLists ? distinct(lists.flatMap((list) => list ?? [])).sort(byValue) : values;
  const areLabels =
    labels.length <= limits.options && labels.every(({ length }) => length <= longestLabel);
  const form: QuestionForm = {
    ...blank,
    name: titleOf(column),
    about: draft.cases.some(({ output }) => output) ? 'output' : 'case',
    columns: read.length > 0 ? read : others.slice(0, 1),
    ...(areLabels && labels.length > 0 && { options: labels.map((text) => ({ text })) }),
  };
  const meanings = new Set(areLabels ? likelyMeanings(draft, values, form.between).values() : []);
  const isPair =
    form.between[0] !== form.between[1] && form.between.every((id) => meanings.has(id));
  if (isPair && likelyMeanings(draft, values, form.between).size === values.length)
    return { ...form, kind: 'preference' };
  const numbers = values
    .filter((text) => /^-?\d+(?:[.,]\d+)?$/.test(text))
    .map((text) => Number(text.replace(',', '.')));
  // A stray "n/a" or 4.5 among scores is refused with its row, which says more than a choice would.
  if (numbers.length > values.length / 2) {
    const sorted = numbers.toSorted((a, b) => a - b);
    const [min, max] = [Math.floor(sorted[0] ?? 1), Math.ceil(sorted.at(-1) ?? 5)];
    const isUsual = (min >= 1 && max <= 5) || max - min >= limits.scalePoints;
    return isUsual
      ? form
      : {
          ...form,
          min: String(max < limits.scalePoints ? Math.min(min, 1) : min),
          max: String(max),
        };
  }
  return { ...form, kind: !areLabels ? 'text' : areLists ? 'tags' : 'choice' };
}

/** For a column of "a, b" once the user has said that these are tags. */
export function asTags(options: QuestionForm['options']): QuestionForm['options'] {
  if (!options.some(({ text }) => text.includes(','))) return options;
  return distinct(options.flatMap(({ text }) => text.split(',')))
    .sort(byValue)
    .map((text) => ({ text }));
}
