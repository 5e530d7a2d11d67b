// What an export says of its variants and questions, and the columns that it has for them. Each of
// these has a dot in its name, which no data column can have.
import type { Column, Settings, Variant, VariantId } from '#core/model/dataset';
import { questionsAsked } from '#core/model/labels/done';
import { distinctName } from '#core/model/names';
import type { Question } from '#core/model/labels/questions';
import { mainVariant, settingsIn, variantsOf } from '#core/model/variants';

export const outlineHeader = 'goldsheet.outline';
export const mainHeader = 'variant.main';
export const assignedHeader = 'case.assigned_to';

export interface OutlinedVariant extends Omit<Variant, 'order'> {
  /** Set where its outputs come from a column. */
  readonly source?: Omit<Extract<Settings['outputSource'], { kind: 'column' }>, 'kind'>;
}

type Unordered<Each> = Each extends unknown ? Omit<Each, 'order'> : never;
export type OutlinedQuestion = Unordered<Question>;

/** Lists are from left to right, and columns go by their names. */
export interface Outline {
  readonly variants: readonly OutlinedVariant[];
  readonly main: VariantId;
  readonly questions: readonly OutlinedQuestion[];
}

export function outlineOf(settings: Settings, columns: readonly Column[]): Outline {
  const nameOf = (id: string): string => columns.find((each) => each.id === id)?.name ?? '';
  const variants = variantsOf(settings).map(({ id, name, keptAt }): OutlinedVariant => {
    const { outputSource } = settingsIn(settings, id);
    if (outputSource?.kind !== 'column') return { id, name, keptAt };
    const { kind, ...source } = outputSource;
    return { id, name, keptAt, source: { ...source, column: nameOf(source.column) } };
  });
  const questions = questionsAsked(settings).map(({ order, ...question }) =>
    question.about === 'case' ? { ...question, columns: question.columns.map(nameOf) } : question,
  );
  return { variants, main: mainVariant(settings).id, questions };
}

/** A variant other than the main one has these after its prefix. */
export const variantColumns = [
  'output',
  'output_rating',
  'output_feedback',
  'output_rater',
  'output_ratings',
  'failure_mode',
] as const;

export const prefixOf = (name: string): string => `variant.${name}.`;

/** The header as an export spells it, where a spreadsheet may have changed its case. */
export function spellerOf(known: ReadonlySet<string>): (header: string) => string | undefined {
  const recased = new Map([...known].map((header) => [header.toLowerCase(), header]));
  return (header) => (known.has(header) ? header : recased.get(header.toLowerCase()));
}

/** The shown answer, whose it is, and the record of everyone's. */
export type AnswerHeaders = readonly [answer: string, rater: string, record: string];
const answerHeaders = (header: string): AnswerHeaders => [
  header,
  `${header}.rater`,
  `${header}.answers`,
];

export interface Group<Asked> {
  readonly variant: OutlinedVariant;
  /** Empty for the main variant, which also has the questions that are not about an output. */
  readonly prefix: string;
  readonly questions: readonly { readonly question: Asked; readonly headers: AnswerHeaders }[];
}

/** The main variant's first. A question named like another's column is numbered. */
export function groupsOf<Asked extends OutlinedQuestion>(
  { variants, main }: Outline,
  asked: readonly Asked[],
): Group<Asked>[] {
  const taken = new Set<string>();
  const isTaken = {
    has: (header: string) => answerHeaders(header).some((each) => taken.has(each)),
  };
  return variants
    .toSorted((a, b) => Number(b.id === main) - Number(a.id === main))
    .map((variant) => {
      const prefix = variant.id === main ? '' : prefixOf(variant.name);
      const questions = asked
        .filter(({ about }) => !prefix || about === 'output')
        .map((question) => {
          const headers = answerHeaders(
            distinctName(`${prefix}question.${question.name}`, isTaken),
          );
          for (const header of headers) taken.add(header);
          return { question, headers };
        });
      return { variant, prefix, questions };
    });
}
