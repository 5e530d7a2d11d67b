// A member's answers count only from their own document. Editors still move copies of them, into a
// kept variant or a labelled output, so a copy stands for what the member said of the same output.
import { answerSchema } from '#core/formats/setup-schemas';
import { answerSetsOf, withAnswerSets } from '#core/model/answer-sets';
import type { Case } from '#core/model/dataset';
import { isSame, valueIn, withValue } from '#core/model/entries';
import type { Answer } from '#core/model/questions';
import { settlement } from '#core/model/ratings';
import type { DocumentSet } from './document-set';
import { answerAt, type Fields, type Path } from './fields';
import type { Entry, Rivals } from './shared-document';

/** Where a member keeps an answer that they have replaced, for the copies of it. */
export const earlierPath = (question: string, { judged }: Answer): Path => [
  'earlier',
  question,
  String(judged),
];

/** Of a path to a set of answers. */
const questionOf = (path: Path): string => (path.at(-2)?.endsWith('Answers') && path.at(-1)) || '';

function isValid({ path, value }: Entry, rater: string): boolean {
  const isEarlier = path[0] === 'earlier' && path.length === 3;
  if (rater === settlement || (!isEarlier && answerAt(path)?.rater !== rater)) return false;
  if (value === undefined) return true;
  const answer = answerSchema.safeParse(value).data;
  const isRating = (isEarlier ? path[1] : answerAt(path)?.question) === '';
  if (!answer || answer.settledBy !== undefined) return false;
  return !isRating || [undefined, 'good', 'bad'].includes(answer.value as string);
}

/** What the members' own documents say of one case. */
export class OwnAnswers {
  private readonly byRater = new Map<string, Rivals[]>();

  constructor(
    private readonly documents: DocumentSet,
    id: string,
    private readonly skip: (path: Path, cause: string, by?: string) => void = () => undefined,
  ) {
    for (const [rater, { member, document }] of documents.answers) {
      const onBad = (path: Path): void => skip(path, 'it is no answer of its writer’s', member.id);
      for (const rivals of document.entries({ kind: 'case', id }, onBad)?.values() ?? []) {
        const valid = rivals.filter((each) => isValid(each, rater));
        if (valid.length < rivals.length) onBad(rivals[0].path);
        const [first, ...rest] = valid.map((each) => ({ ...each, by: member.id }));
        if (first) this.byRater.set(rater, [...(this.byRater.get(rater) ?? []), [first, ...rest]]);
      }
    }
  }

  /** Without the earlier ones. */
  get present(): Rivals[] {
    return [...this.byRater.values()].flat().filter(([{ path }]) => path[0] !== 'earlier');
  }

  at(rater: string, path: Path): Rivals | undefined {
    return this.byRater.get(rater)?.find(([first]) => isSame(first.path, path));
  }

  /** What the rater has said of the output that this copy judged. */
  original(rater: string, question: string, copy: Answer): Answer | undefined {
    const said = (this.byRater.get(rater) ?? [])
      .map(([first]) => first)
      .filter(({ path }) => (answerAt(path)?.question ?? path[1]) === question)
      .filter(({ value }) => (value as Answer | undefined)?.judged === copy.judged)
      .sort((a, b) => b.time - a.time || (a.key < b.key ? -1 : 1));
    const present = said.filter(({ path }) => path[0] !== 'earlier');
    const match = said.find(({ value }) => isSame(value, copy)) ?? present[0] ?? said[0];
    return match?.value as Answer | undefined;
  }

  /** The case as editors wrote it, with the members' answers in place of any that it claims. */
  over(stored: Fields): Fields {
    const checked = withAnswerSets(stored as unknown as Case, (answers, setPath) =>
      Object.fromEntries(
        Object.entries(answers).flatMap(([rater, copy]) => {
          const path = [...setPath, rater];
          // zod passes over this key in a record.
          if (rater === '__proto__' && !answerSchema.safeParse(copy).success) return [];
          if (!this.documents.speaksForThemselves(rater)) return [[rater, copy]];
          if (this.at(rater, path)) return [];
          const original = this.original(rater, questionOf(setPath), copy);
          if (!original) this.skip(path, 'only that member can give their answer');
          return original ? [[rater, original]] : [];
        }),
      ),
    ) as unknown as Fields;
    return this.present.reduce((item, [{ path, value }]) => withValue(item, path, value), checked);
  }
}

/** This rater's answers anywhere in a case, each with the path that their own document has for it. */
export function answersBy(rater: string, stored: Fields): { path: Path; answer: Answer }[] {
  return answerSetsOf(stored as unknown as Case).flatMap(({ answers, path }) => {
    const answer = valueIn(answers, [rater]) as Answer | undefined;
    if (!answer) return [];
    const isKept = path.includes('labelledOutputs');
    return { path: isKept ? earlierPath(questionOf(path), answer) : [...path, rater], answer };
  });
}
