// A file's variants, questions and answers under the ids that they have, or get, in the sheet.
import type { AnswerSet } from '#core/model/labels/answer-sets';
import { answerText, expectedAnswer, readAnswer } from '#core/model/labels/answer-text';
import { storedAnswers, subjectOf } from '#core/model/labels/answers';
import { caseFieldsWhere, pickFields } from '#core/model/case-fields';
import type { Assignment } from '#core/model/change';
import type {
  Case,
  CaseId,
  Column,
  LabelledOutput,
  Settings,
  Setup,
  Variant,
  VariantFields,
  VariantId,
} from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { followedColumn } from '#core/model/edits/following';
import { limits } from '#core/model/limits';
import { orderBetween } from '#core/model/lists/order';
import {
  fits,
  questionWith,
  type Answers,
  type AnswerValue,
  type Question,
} from '#core/model/labels/questions';
import { noOutput } from '#core/model/labels/ratings';
import {
  addressedTo,
  caseIn,
  firstVariant,
  hasVariants,
  outputIn,
  settingsIn,
  variantsOf,
  variantWith,
} from '#core/model/variants';
import { quoted } from '#core/model/wording';
import { sourceFrom } from './align-source';
import { isSameText } from './incoming';
import { matchQuestions, nameApart, tooMany, type Targets } from './match-questions';
import { idAbroad } from './match-variants';

/** An answer that the sheet's question does not take. */
export interface Refused {
  /** Its case's place in the file, from 1. */
  readonly number: number;
  readonly cause: string;
}

type Writable<Item> = { -readonly [Key in keyof Item]: Item[Key] };

const sharedFields = caseFieldsWhere(
  ({ ofVariant, inMerge }) => !ofVariant && inMerge !== 'dropped',
).filter((field) => !['cells', 'quoted', 'others', 'variant', 'caseAnswers'].includes(field));
const ownFields = caseFieldsWhere(
  ({ ofVariant, inMerge }) => ofVariant && inMerge !== 'dropped',
).filter((field) => field !== 'outputAnswers' && field !== 'labelledOutputs');

/** A new case keeps the outputs that it came with, though their cells say something else. */
export function withOutputsHeld(testCase: Case, sheet: Draft): Case {
  return sheet.variants.reduce((result, draft) => {
    if (!followedColumn(draft) || !outputIn(result, draft.variant)) return result;
    return caseIn({ ...caseIn(result, draft.variant), outputOutdated: true }, firstVariant);
  }, testCase);
}

export class Alignment {
  /** They add the variants and questions that only the file has. */
  readonly assignments: Assignment[] = [];
  /** The sheet with those, and no cases. */
  readonly after: Draft;
  readonly newVariants: Variant[] = [];
  readonly newQuestions: readonly Question[];
  readonly variants: Map<VariantId, VariantId>;
  readonly questions: ReadonlyMap<Question, Question>;
  private readonly file: Settings;
  private readonly refused: { id: CaseId; cause: string }[] = [];

  constructor(
    draft: Draft,
    file: Pick<Setup, 'settings' | 'columns'>,
    private readonly targets: Targets,
    newColumns: readonly Column[],
  ) {
    const { settings, columns, criteria } = draft.of();
    this.after = new Draft({ settings, columns: [...columns, ...newColumns], criteria, cases: [] });
    this.file = file.settings;
    this.variants = new Map(targets.variants);
    for (const variant of variantsOf(this.file))
      if (!this.variants.has(variant.id)) this.add(variant, file.columns);
    this.questions = matchQuestions(this.after, this.file, { ...targets, variants: this.variants });
    this.newQuestions = [...this.questions.values()].filter(
      ({ id }) => !questionWith(settings, id),
    );
    this.assign(this.newQuestions.map((after) => ({ to: 'question', id: after.id, after })));
  }

  /** What is added, and which variants go by another name in the sheet, as sentences. */
  get notes(): string[] {
    const listed = (title: string, items: readonly { name: string }[]): string[] =>
      items.length > 0 ? [`${title}: ${items.map(({ name }) => name).join(', ')}`] : [];
    const renamed = (hasVariants(this.file) ? variantsOf(this.file) : []).flatMap(
      ({ id, name }) => {
        const own = variantWith(this.after.settings, this.variants.get(id))?.name ?? name;
        return own === name ? [] : `The file’s variant “${name}” is “${own}” here.`;
      },
    );
    return [
      ...listed('New variants', this.newVariants),
      ...listed('New questions', this.newQuestions),
      ...renamed,
    ];
  }

  /** `mine` is the sheet's copy of the case, if it has one. Both are as they are stored. */
  moved(given: Case, mine?: Case): Case {
    const { columns } = this.targets;
    const cells: Record<string, string> = {};
    for (const [theirs, own] of columns) if (given.cells[theirs]) cells[own] = given.cells[theirs];
    // Filled in place, as a copy at each step doubles the time that a large merge takes.
    const result = pickFields(given, sharedFields) as Writable<Case>;
    result.cells = cells;
    const strings = given.quoted?.flatMap((id) => columns.get(id) ?? []);
    if (strings?.length) result.quoted = strings;
    for (const [theirs, own] of this.variants) {
      const projected = caseIn(given, theirs);
      const fields: Writable<VariantFields> = pickFields(projected, ownFields);
      const outputAnswers = projected.outputAnswers && this.answers(projected, true);
      if (outputAnswers) fields.outputAnswers = outputAnswers;
      const kept = projected.labelledOutputs?.flatMap((each) => this.kept(projected, each));
      if (kept?.length) fields.labelledOutputs = kept;
      if (own === firstVariant) Object.assign(result, fields);
      else if (Object.keys(fields).length > 0) result.others = { ...result.others, [own]: fields };
    }
    const caseAnswers = given.caseAnswers && this.answers(given, false, this.asSeen(result, mine));
    return caseAnswers ? { ...result, caseAnswers } : result;
  }

  /** The answers that `moved` has left out of the file's cases. */
  refusedIn(cases: readonly Case[]): Refused[] {
    if (this.refused.length === 0) return [];
    const numbers = new Map(cases.map(({ id }, index) => [id, index + 1]));
    return this.refused.map(({ id, cause }) => ({ number: numbers.get(id) ?? 0, cause }));
  }

  private assign(assignments: readonly Assignment[]): void {
    this.assignments.push(...assignments);
    this.after.apply(assignments);
  }

  private add(given: Variant, columns: readonly Column[]): void {
    if (!this.after.settings.variants) this.listFirst();
    const present = variantsOf(this.after.settings);
    if (present.length >= limits.variants) throw tooMany('variants', given.name);
    const name = nameApart(
      given.name,
      present.map((each) => each.name),
    );
    const after = { ...given, id: idAbroad(given), order: orderBetween(present.at(-1)), name };
    const source = sourceFrom(
      { settings: settingsIn(this.file, given.id), columns },
      this.after,
      this.targets.columns,
    );
    this.assign([{ to: 'variant', id: after.id, after }, ...addressedTo(after.id, source)]);
    this.variants.set(given.id, after.id);
    this.newVariants.push(after);
  }

  /** A sheet's only variant has no name yet, and takes the one that the file has for it. */
  private listFirst(): void {
    const [first] = variantsOf(this.after.settings) as [Variant];
    const same = variantsOf(this.file).find(({ id }) => this.variants.get(id) === first.id);
    this.assign([{ to: 'variant', id: first.id, after: { ...first, name: (same ?? first).name } }]);
  }

  private kept(given: Case, { outputAnswers: said, ...kept }: LabelledOutput): LabelledOutput[] {
    const cells: Writable<LabelledOutput['cells']> = {};
    for (const [theirs, own] of this.targets.columns)
      if (kept.cells[theirs] !== undefined) cells[own] = kept.cells[theirs];
    const outputAnswers = said && this.answers({ ...given, outputAnswers: said }, true);
    if (!outputAnswers && !kept.ratings) return [];
    return [{ ...kept, cells, ...(outputAnswers && { outputAnswers }) }];
  }

  /** Their case with the sheet's text wherever the file has none, or the same in another spelling. */
  private asSeen(theirs: Case, mine: Case | undefined): Case {
    if (!mine) return theirs;
    const isMine = (text: string | undefined, own = ''): boolean => !text || isSameText(text, own);
    const cells = { ...mine.cells };
    for (const [id, text] of Object.entries(theirs.cells))
      if (!isMine(text, cells[id])) cells[id] = text;
    const outputs = [...this.variants.values()].map((id) => {
      const [own, other] = [outputIn(mine, id), outputIn(theirs, id)];
      return [id, { output: own && isMine(other?.text, own.text) ? own : other }] as const;
    });
    const others = Object.fromEntries(outputs);
    return { ...theirs, cells, output: others[firstVariant]?.output, others };
  }

  /** With `seen`, what was current in the file is current of that, in whatever order its parts now are. */
  private answers(given: Case, areOfOutput: boolean, seen?: Case): Answers | undefined {
    const sets: [string, AnswerSet][] = [];
    for (const [theirs, mine] of this.questions) {
      if ((theirs.about === 'output') !== areOfOutput) continue;
      const stored = Object.entries(storedAnswers(given, theirs));
      if (stored.length === 0) continue;
      const from = seen && (subjectOf(given, theirs) ?? noOutput);
      const to = seen && subjectOf(seen, mine);
      const answers = stored.flatMap(([rater, answer]) => {
        const judged = answer.judged === from ? (to ?? from) : answer.judged;
        if (answer.value === undefined) return [[rater, { ...answer, judged }] as const];
        const value = this.valueFor(mine, theirs, answer.value);
        if (value !== undefined && fits(mine, value))
          return [[rater, { ...answer, value, judged }] as const];
        const text = quoted(answerText(theirs, answer.value, this.file));
        const takes = expectedAnswer(mine, this.after.settings);
        this.refused.push({ id: given.id, cause: `“${mine.name}” takes ${takes}, not ${text}` });
        return [];
      });
      if (answers.length > 0) sets.push([mine.id, Object.fromEntries(answers)]);
    }
    return sets.length > 0 ? Object.fromEntries(sets) : undefined;
  }

  private valueFor(mine: Question, theirs: Question, value: AnswerValue): AnswerValue | undefined {
    if (theirs.about === 'pair') return this.variants.get(String(value)) ?? value;
    if (fits(mine, value)) return value;
    return readAnswer(mine, answerText(theirs, value, this.file), this.after.settings);
  }
}
