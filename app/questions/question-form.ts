import type { Renamed } from '#core/commands/incoming/carry-answers';
import type { NewQuestion } from '#core/commands/questions';
import { inputsOf } from '#core/grading/inputs';
import type { ColumnId, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { optionsOf, type Question } from '#core/model/labels/questions';

export interface OptionRow {
  readonly text: string;
  /** Its text as it is stored, which is what answers hold. */
  readonly was?: string;
}

/** The fields of every kind, so that trying another kind loses nothing that was typed. */
export interface QuestionForm {
  readonly name: string;
  readonly guidance: string;
  readonly kind: Question['kind'];
  readonly about: 'case' | 'output';
  readonly columns: readonly ColumnId[];
  readonly min: string;
  readonly max: string;
  readonly low: string;
  readonly high: string;
  readonly options: readonly OptionRow[];
  readonly between: readonly [VariantId, VariantId];
}

/** The main variant, and the draft's own or else the first other. */
function likelyPair(draft: Draft): [VariantId, VariantId] {
  const main = draft.main.variant;
  const other = [draft, ...draft.variants].find(({ variant }) => variant !== main);
  return [main, other?.variant ?? main];
}

export function formOf(draft: Draft, question?: Question): QuestionForm {
  const scale = question?.kind === 'scale' ? question : undefined;
  const listed = question && question.kind !== 'preference' ? optionsOf(question).map(String) : [];
  return {
    name: question?.name ?? '',
    guidance: question?.guidance ?? '',
    kind: question?.kind ?? 'scale',
    about: question?.about === 'case' ? 'case' : 'output',
    columns: question?.about === 'case' ? question.columns : inputsOf(draft).map(({ id }) => id),
    min: String(scale?.min ?? 1),
    max: String(scale?.max ?? 5),
    low: scale?.low ?? '',
    high: scale?.high ?? '',
    options: listed.length
      ? listed.map((text) => ({ text, was: text }))
      : [{ text: '' }, { text: '' }],
    between: question?.kind === 'preference' ? question.between : likelyPair(draft),
  };
}

const numberIn = (text: string): number =>
  text.trim() === '' ? NaN : Number(text.normalize('NFKC').replace('−', '-'));

export function questionOf(form: QuestionForm, width?: number): NewQuestion {
  const { name, kind, about, columns, between } = form;
  const [guidance, low, high] = [form.guidance, form.low, form.high].map((text) => text.trim());
  const asked = { name, ...(guidance && { guidance }), ...(width !== undefined && { width }) };
  if (kind === 'preference') return { ...asked, kind, about: 'pair', between };
  const shared = { ...asked, ...(about === 'case' ? { about, columns } : { about }) };
  if (kind === 'text') return { ...shared, kind };
  if (kind === 'scale') {
    const ends = { min: numberIn(form.min), max: numberIn(form.max) };
    return { ...shared, kind, ...ends, ...(low && { low }), ...(high && { high }) };
  }
  // A row that was never filled is no option.
  const rows = form.options.filter(({ text, was }) => text.trim() !== '' || was !== undefined);
  return { ...shared, kind, options: rows.map(({ text }) => text.trim()) };
}

export function renamedIn({ kind, options }: QuestionForm): Renamed {
  const rows = kind === 'choice' || kind === 'tags' ? options : [];
  return new Map(rows.flatMap(({ text, was }) => (was === undefined ? [] : [[was, text.trim()]])));
}
