import { blindOnly, writeAnswers, type QuestionColumn } from '#core/commands/answer-cells';
import { answerCases } from '#core/commands/answers';
import { answerText } from '#core/model/labels/answer-text';
import { currentAnswerBy, shownAnswer, subjectOf } from '#core/model/labels/answers';
import type { Edit } from '#core/model/change';
import type { Case, CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { optionsOf, type AnswerValue, type Question } from '#core/model/labels/questions';
import { settlement } from '#core/model/labels/ratings';
import { atOnce, gather, inParts, type Steps } from '#core/model/lists/steps';
import { counted } from '#core/model/wording';
import { caseSeen } from '#core/view/label-first';
import { startReview } from '#workbench/editing/review';
import { notify } from '#workbench/session/notices';
import { rowIndexOf, selectionOf } from '#workbench/session/selection';
import type { CellAddress } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { flushSync } from 'react-dom';
import type { KeyPlace } from '../../../kit/stray-typing';
import { isTypedTogether } from '../../../kit/words';
import { hasNoTags, isPicked, keysOf, noTagsKey, pressed } from '../../../questions/option-keys';

const nothingToJudge = 'There is no output or case here to answer about.';

interface Keyboard {
  readonly keyTime: number;
  readonly openEditor: (text: string) => void;
}

interface Entry {
  /** Where the cursor was left. Every move makes another object. */
  readonly cursor: CellAddress;
  /** For a scale's digit, in case more of a number follows. */
  readonly digit?: { readonly text: string; readonly at: number; readonly putBack: () => void };
  readonly hasAdvanced?: boolean;
}

/** The last answer that was given by keys. */
let last: Entry | undefined;

/** What the keys do in a question's cell. Its workbench is that of the column's variant. */
export class AnswerKeys {
  constructor(
    private readonly workbench: Workbench,
    private readonly column: QuestionColumn,
    private readonly keyboard: Keyboard,
  ) {}

  private get entry(): Entry | undefined {
    return last?.cursor === this.workbench.state.active ? last : undefined;
  }

  /** Enter then goes down, as it does after typing in any other cell. */
  get isEntered(): boolean {
    return !!this.entry && !this.entry.hasAdvanced;
  }

  /** Where a word that is typed here belongs: it may be an option's name. */
  get field(): KeyPlace['field'] {
    if (!('options' in this.question) || !this.workbench.canAnswer) return undefined;
    return () => document.querySelector<HTMLTextAreaElement>('.cell-input');
  }

  private get question(): Question {
    return this.column.question;
  }

  get commands(): KeyPlace['commands'] {
    const keys = this.question.kind === 'scale' ? '0123456789+-.,' : '0123456789';
    return Object.fromEntries(
      Array.from(keys, (key) => [key, (takenBack: AbortSignal) => this.press(key, takenBack)]),
    );
  }

  get advice(): string {
    const { kind, name } = this.question;
    if (kind === 'preference') return `${blindOnly} Press Enter to open it.`;
    return kind === 'text'
      ? 'There is nothing to answer here.'
      : `Answer “${name}” with a number key${kind === 'scale' ? '' : ', or type an option'}. Space opens the case.`;
  }

  /** Whether typing in the case's cell is an answer. */
  takesText(id: CaseId): boolean {
    const testCase = this.workbench.draft.case(id);
    return (
      this.question.kind === 'text' &&
      this.workbench.canAnswer &&
      !!testCase &&
      this.canJudge(testCase)
    );
  }

  /** A stale text too, to be brought up to date. */
  textOf(id: CaseId): string {
    const { workbench, question } = this;
    const testCase = caseSeen(workbench, id);
    const shown = testCase && shownAnswer(testCase, question, workbench.viewer);
    return shown ? answerText(question, shown.answer.value, workbench.draft.settings) : '';
  }

  write(draft: Draft, ids: readonly CaseId[], text: string): Edit {
    return atOnce(this.writing(draft, ids, text));
  }

  private writing(draft: Draft, ids: readonly CaseId[], text: string): Steps<Edit> {
    const label = `answer ${this.question.name}`;
    return writeAnswers(draft, ids, [this.column], this.workbench.rater, () => text, label);
  }

  /** Answers the selected cases with a number or an option that was typed out. */
  enter(text: string, signal?: AbortSignal): void {
    const ids = this.selected();
    notify(ids.length > 0 ? undefined : { text: nothingToJudge });
    void this.workbench.perform('Answering', (draft) => this.writing(draft, ids, text), undefined, {
      signal,
    });
  }

  /** Whether no longer number of the scale begins with this one. */
  isComplete(text: string): boolean {
    const longer = optionsOf(this.question).filter((each) => String(each).startsWith(text));
    return this.question.kind === 'scale' && longer.length === 1 && String(longer[0]) === text;
  }

  /** Opens review mode if that is where the question is answered. */
  review(): boolean {
    const isBlind = this.question.kind === 'preference' && this.workbench.canAnswer;
    if (isBlind) startReview(this.workbench);
    return isBlind;
  }

  /** After an answer that needed no Enter. */
  moveOn(digit?: Entry['digit']): void {
    const { row } = this.workbench.state.active;
    if (this.question.kind !== 'tags') this.advance();
    const cursor = this.workbench.state.active;
    last = { cursor, digit, hasAdvanced: cursor.row !== row };
  }

  /** With auto-advance on, goes to the next case in view that lacks the user's answer. */
  private advance(): void {
    const { state, draft } = this.workbench;
    const { viewIds, active, extent, preferences } = state;
    const testCase = draft.case(active.row);
    if (!preferences.autoAdvance || extent || !testCase || this.own(testCase) === undefined) return;
    const start = rowIndexOf(viewIds, active.row);
    for (let step = 1; step < viewIds.length; step++) {
      const next = draft.case(viewIds[(start + step) % viewIds.length] as CaseId);
      if (next && this.canJudge(next) && this.own(next) === undefined)
        return this.workbench.moveCursor({ ...active, row: next.id });
    }
    notify({ text: `Every case in view has your answer to “${this.question.name}”.` });
  }

  private canJudge(testCase: Case): boolean {
    return subjectOf(testCase, this.question) !== undefined;
  }

  private own(testCase: Case): AnswerValue | undefined {
    return currentAnswerBy(testCase, this.question, this.workbench.viewer)?.value;
  }

  /** None, unless one of them has something to judge. */
  private selected(): readonly CaseId[] {
    const { draft, state } = this.workbench;
    const { ids } = selectionOf(state);
    return ids.some((id) => draft.casesWith([id]).some((each) => this.canJudge(each))) ? ids : [];
  }

  private press(key: string, takenBack: AbortSignal): void {
    const { question } = this;
    if (question.kind === 'preference') return notify({ text: this.advice });
    if (question.kind === 'scale' && /[.,]/.test(key)) return this.continueNumber(key);
    const ids = this.selected();
    if (ids.length === 0) return notify({ text: nothingToJudge });
    if (question.kind === 'scale') return this.pressNumber(ids, key, takenBack);
    if (question.kind === 'tags' && key === noTagsKey) {
      this.toggle(ids, takenBack, hasNoTags, (_, isOn) => (isOn ? [] : undefined));
      return this.moveOn();
    }
    const options = optionsOf(question);
    const option = options[keysOf(question).indexOf(key)];
    if (option !== undefined) {
      this.pick(ids, option, takenBack);
      return this.moveOn();
    }
    notify({
      text: `“${question.name}” has ${counted(options.length, 'option')}: ${options.join(', ')}.`,
      isError: true,
    });
  }

  /** A key that begins a longer number, as 1 does 10, opens the editor for the rest. */
  private pressNumber(ids: readonly CaseId[], key: string, takenBack: AbortSignal): void {
    const options = optionsOf(this.question);
    const isBeginning = options.some(
      (each) => String(each) !== key && String(each).startsWith(key),
    );
    if (isBeginning) return this.keyboard.openEditor(key);
    // The inspector's one key for 10 works here too.
    const isTen =
      options.at(-1) === 10 &&
      !/[1-9]/.test(key) &&
      keysOf(this.question)[options.length - 1] === key;
    const option = options.find((each) => String(each) === key) ?? (isTen ? 10 : undefined);
    // “10” on a scale to 5 is refused whole, and leaves no 1 behind.
    const text = (option === undefined && this.isEntered ? this.takeBackDigit() : '') + key;
    const retract = this.workbench.checkpoint();
    const continued = new AbortController();
    const signal = AbortSignal.any([takenBack, continued.signal]);
    const putBack = (): void => {
      continued.abort();
      retract();
    };
    const digit = { text, at: this.keyboard.keyTime, putBack };
    if (option !== undefined) {
      this.pick(ids, option, signal);
      return this.moveOn(digit);
    }
    this.enter(text, signal);
    last = { cursor: this.workbench.state.active, digit };
  }

  /** Returns the digits that were typed just now, if any, and undoes their answer. */
  private takeBackDigit(): string {
    const digit = this.entry?.digit;
    last = undefined;
    if (!digit || !isTypedTogether(digit.at, this.keyboard.keyTime)) return '';
    flushSync(digit.putBack);
    return digit.text;
  }

  /** Otherwise “4.5” would answer 4 and then 5. */
  private continueNumber(point: string): void {
    const text = this.takeBackDigit() + point;
    this.keyboard.openEditor(text);
  }

  private pick(ids: readonly CaseId[], option: number | string, signal: AbortSignal): void {
    const { question } = this;
    this.toggle(
      ids,
      signal,
      (value) => isPicked(value, option),
      (value, isOn) => {
        if (question.kind !== 'tags') return isOn ? option : undefined;
        return isPicked(value, option) === isOn ? value : pressed(question, value, option);
      },
    );
  }

  /** As with a rating, it is taken off only if every case has it already. */
  private toggle(
    ids: readonly CaseId[],
    signal: AbortSignal,
    has: (value: AnswerValue | undefined) => boolean,
    next: (value: AnswerValue | undefined, isOn: boolean) => AnswerValue | undefined,
  ): void {
    const { workbench, question } = this;
    const own = (each: Case): AnswerValue | undefined => this.own(each);
    const canJudge = (each: Case): boolean => this.canJudge(each);
    function* answering(draft: Draft): Steps<Edit & { readonly cases: readonly Case[] }> {
      let isOn = false;
      const cases = yield* inParts(ids, (part) => {
        const judged = draft.casesWith(part).filter(canJudge);
        isOn ||= !judged.every((each) => has(own(each)));
        return judged;
      });
      const assignments = yield* gather(
        cases,
        (each) =>
          answerCases(draft, [each.id], question, workbench.rater, next(own(each), isOn))
            .assignments,
      );
      return { label: `answer ${question.name}`, assignments, cases };
    }
    notify(undefined);
    void workbench.perform(
      'Answering',
      answering,
      (edit) => {
        const [only] = edit?.cases.length === 1 ? edit.cases : [];
        if (
          only &&
          !workbench.labelFirst &&
          currentAnswerBy(only, question, settlement)?.value !== undefined
        )
          notify({
            text: 'Your answer is saved. The sheet shows the case’s settlement until you reopen it.',
          });
      },
      { signal },
    );
  }
}
