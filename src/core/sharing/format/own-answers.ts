// A member's answers count only from their own document. Editors still move copies of them, into a
// kept variant or a labelled output, so a copy counts if the member has given that very answer.
import { answerSchema } from '#core/formats/setup-schemas';
import { answerSetsOf, withAnswerSets } from '#core/model/labels/answer-sets';
import type { Case } from '#core/model/dataset';
import { isSame, valueIn, withValue } from '#core/model/entries';
import { fingerprint, withSortedKeys } from '#core/model/fingerprint';
import type { Answer } from '#core/model/labels/questions';
import { settlement } from '#core/model/labels/ratings';
import type { DocumentSet } from './document-set';
import { answerAt, type Fields, type Path } from './fields';
import type { Entry, Rivals } from './shared-document';

/** Where a member keeps an answer that they have replaced, for the copies of it. */
export const earlierPath = (question: string, answer: Answer): Path => [
  'earlier',
  question,
  String(fingerprint(JSON.stringify(answer, withSortedKeys))),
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

  /** Whether the rater has ever given this very answer. */
  hasSaid(rater: string, question: string, copy: Answer): boolean {
    return !!this.byRater
      .get(rater)
      ?.flat()
      .some(
        ({ path, value }) =>
          (answerAt(path)?.question ?? path[1]) === question && isSame(value, copy),
      );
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
          if (this.hasSaid(rater, questionOf(setPath), copy)) return [[rater, copy]];
          this.skip(path, 'only that member can give their answer');
          return [];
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
