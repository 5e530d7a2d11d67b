import { expectedAnswer } from '#core/model/labels/answer-text';
import { answerCases } from '#core/commands/answers';
import { currentAnswerBy } from '#core/model/labels/answers';
import { isAnsweredBy } from '#core/model/labels/done';
import { optionsOf, ratingQuestion, tie, type AnswerValue } from '#core/model/labels/questions';
import { settlement } from '#core/model/labels/ratings';
import { sidesOf } from '#core/model/labels/sides';
import { variantsOf } from '#core/model/variants';
import { advanceIfDone, asksHere, isDoneHere, pairAsked } from '#workbench/editing/asking';
import { notify } from '#workbench/session/notices';
import type { Workbench } from '#workbench/session/workbench';
import type { KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { mayAdvance, type KeyActions, type MoreKeys } from '../inspector/inspector-keys';
import type { AnswerOption } from './AnswerControl';
import {
  choiceStore,
  currentPlace,
  goOnFrom,
  goToQuestion,
  ownValue,
  shownQuestions,
  type Shown,
} from './current-question';
import { hasNoTags, keysOf, noTagsKey, pressed } from './option-keys';

/** A preference's options as this rater sees them. Other questions show their own. */
export function blindOptions({ viewer }: Workbench, ask: Shown): AnswerOption[] | undefined {
  if (ask.question.kind !== 'preference') return undefined;
  const [a, b] = sidesOf(ask.question, ask.testCase.id, viewer);
  return [
    { value: a, label: 'A' },
    { value: tie, label: 'Tie' },
    { value: b, label: 'B' },
  ];
}

/** Stores the answer to the question in this place, and goes on unless more tags may follow. */
export function answer(
  workbench: Workbench,
  place: number,
  value: AnswerValue | undefined,
  at: number,
): void {
  workbench.typing.finish();
  const ask = shownQuestions(workbench)[place];
  if (!ask) return;
  const { question, variant, testCase } = ask;
  const wasDone = isDoneHere(workbench, testCase.id);
  const edit = workbench
    .of(variant)
    .dispatch((draft) => answerCases(draft, [testCase.id], question, workbench.rater, value));
  if (!edit) return;
  notify(undefined);
  if (!workbench.labelFirst && currentAnswerBy(testCase, question, settlement)?.value !== undefined)
    notify({
      text: 'Your answer is saved. The sheet shows the case’s settlement until you reopen it.',
    });
  if (value === undefined || (question.kind === 'tags' && !hasNoTags(value)))
    return goToQuestion(workbench, place);
  finishQuestion(workbench, place, at, wasDone);
}

export function finishQuestion(
  workbench: Workbench,
  place: number,
  at: number,
  wasDone = false,
): void {
  goOnFrom(workbench, place);
  mayAdvance(workbench, at, (id) => advanceIfDone(workbench, id, wasDone));
}

const currentField = (panel: Element): HTMLTextAreaElement | null =>
  panel.querySelector('.question[aria-current] textarea');

/** Typing can begin at once, unless `g` or `b` is still to come. */
export function enterOpenText(workbench: Workbench, panel: Element): void {
  const isUnrated = asksHere(workbench, workbench.state.active.row).some(
    (ask) => ask.question === ratingQuestion && !isAnsweredBy(ask, workbench.viewer),
  );
  const field = currentField(panel);
  if (!isUnrated && field?.value === '') field.focus();
}

/** A 1 on a scale that reaches 10, in case a 0 follows. */
let one: { at: number; putBack: () => void } | undefined;
const sameNumberMs = 500;

function checkpoint(workbench: Workbench): () => void {
  const putBack = workbench.checkpoint();
  const { place, when } = choiceStore.getState();
  return () => {
    putBack();
    choiceStore.setState({ place, when });
  };
}

function press(workbench: Workbench, typed: string, at: number): void {
  const begun = typed === '0' && one && at - one.at < sameNumberMs ? one : undefined;
  one = undefined;
  begun?.putBack();
  const shown = shownQuestions(workbench);
  const place = currentPlace(workbench, shown);
  const ask = shown[place];
  if (!ask) return;
  const { question } = ask;
  const value = ownValue(workbench, ask);
  if (question.kind === 'tags' && typed === noTagsKey)
    return answer(workbench, place, hasNoTags(value) ? undefined : [], at);
  const options = blindOptions(workbench, ask)?.map((each) => each.value) ?? optionsOf(question);
  const option = begun ? 10 : options[keysOf(question).indexOf(typed)];
  if (option === undefined) {
    const text =
      question.kind === 'preference'
        ? 'Press 1 for A, 2 for a tie or 3 for B.'
        : `${typed} is no answer to “${question.name}”, which takes ${expectedAnswer(question)}.`;
    return notify({ text });
  }
  if (option === 1 && options.includes(10)) one = { at, putBack: checkpoint(workbench) };
  answer(workbench, place, pressed(question, value, option), at);
}

export function showVariant(workbench: Workbench, focus: string): void {
  workbench.typing.finish();
  workbench.set({ focus, ...(workbench.state.isReviewing && { preference: false }) });
}

function variantKeys(workbench: Workbench): KeyActions {
  const ids = variantsOf(workbench.state.settings).map(({ id }) => id);
  if (ids.length < 2 || pairAsked(workbench)) return {};
  const step = (by: number) => () =>
    showVariant(workbench, ids.at((ids.indexOf(workbench.variant) + by) % ids.length) as string);
  return { 'Shift+ArrowLeft': step(-1), 'Shift+ArrowRight': step(1) };
}

/** The keys that questions and variants add to a case's panel. */
export function answerKeys(workbench: Workbench, event: KeyboardEvent<HTMLElement>): MoreKeys {
  const { currentTarget: panel, target, timeStamp, shiftKey } = event;
  const shown = shownQuestions(workbench);
  const place = currentPlace(workbench, shown);
  const current = shown[place]?.question;
  const keys =
    !current || current.kind === 'text' ? [] : Array.from('0123456789').concat(keysOf(current));
  const command = (key: string) => () => {
    const { row } = workbench.state.active;
    panel.focus({ preventScroll: true });
    flushSync(() => press(workbench, key, timeStamp));
    if (workbench.state.active.row === row) enterOpenText(workbench, panel);
  };
  // Past the first or the last question, and from a control, Tab is the browser's.
  const next = place + (shiftKey ? -1 : 1);
  const tab = (): void => {
    flushSync(() => goToQuestion(workbench, next));
    currentField(panel)?.focus();
  };
  return {
    commands: Object.fromEntries(keys.map((key) => [key, command(key)])),
    actions: { ...variantKeys(workbench), ...(target === panel && shown[next] && { Tab: tab }) },
    field: () => currentField(panel),
    checkpoint: () => checkpoint(workbench),
  };
}
