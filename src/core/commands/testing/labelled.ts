import fc from 'fast-check';
import { draftOf } from '#core/coverage/testing/draft';
import { isCurrent, storedAnswers } from '#core/model/labels/answers';
import { answerText } from '#core/model/labels/answer-text';
import { assignCaseField } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { failureModeOf } from '#core/model/labels/failure-label';
import {
  optionsOf,
  questionsOf,
  ratingQuestion,
  type Question,
} from '#core/model/labels/questions';
import { settlement } from '#core/model/labels/ratings';
import { UndoHistory } from '#core/model/edits/undo';
import { variantsOf } from '#core/model/variants';
import { assignAnswer } from '../answers';
import { writeCells } from '../cells';
import { assignOutput, copyColumnToOutputs } from '../outputs';
import { addVariant, makeMain, renameVariant } from '../variants';
import { saveQuestion } from './at-once';

export function perform(draft: Draft, command) {
  const edit = draft.of().editIn(draft.variant, command);
  new UndoHistory().perform(draft.of(), edit);
  return edit;
}

export const copyOf = (draft: Draft): Draft => new Draft(structuredClone(draft.of().content));
export const asked = (draft: Draft, name: string): Question =>
  [ratingQuestion, ...questionsOf(draft.settings)].find((each) => each.name === name)!;
export const named = (draft: Draft, name: string): Draft =>
  draft.of(variantsOf(draft.settings).find((each) => each.name === name)!.id);

export function setOutputs(draft: Draft, textOf: (index: number) => string): void {
  perform(draft, ({ cases }) => ({
    assignments: cases.flatMap((each, index) => assignOutput(each, { text: textOf(index) })),
  }));
}

export function withVariant(draft: Draft, name: string): Draft {
  const added = draft.of(perform(draft, (it) => addVariant(it, name)).variant.id);
  setOutputs(added, (index) => `${name} ${index}`);
  return added;
}

export function answer(draft: Draft, index: number, name: string, rater: string, value, more = {}) {
  const author = { id: rater === settlement ? 'ana' : rater, name: rater.toUpperCase() };
  perform(draft, (it) => ({
    assignments: assignAnswer(it.cases[index], asked(it, name), author, { value, ...more }, rater),
  }));
}

/** Three cases; the variants “old”, from a column, and “new”; and a question of every kind. */
export function labelledDraft(): Draft {
  const rows = ['¿sol?', '海', '=1+1'].map((ask, at) => ({ ask, reply: `old ${at}` }));
  const draft = draftOf(['ask', 'reply'], rows);
  perform(draft, (it) => copyColumnToOutputs(it, { kind: 'column', column: 'reply' }));
  perform(draft, (it) => renameVariant(it, 'old'));
  const { variant } = withVariant(draft, 'new');
  for (const question of [
    { name: 'Tone', about: 'output', kind: 'scale', min: 0, max: 4, low: 'rude' },
    { name: 'Tone.rater', about: 'output', kind: 'text' },
    { name: 'Faults', about: 'output', kind: 'tags', options: ['long', '-vago', '误'] },
    { name: 'Topic', about: 'case', columns: ['ask'], kind: 'choice', options: ['1', 'a, b'] },
    { name: 'Better', about: 'pair', kind: 'preference', between: ['first', variant] },
  ])
    perform(draft, (it) => saveQuestion(it, question as Question));
  return draft;
}

/** What people do to such a draft: mostly answers, and some edits that make those stale. */
export const labelling = (...raters: string[]) =>
  fc.array(
    fc.record({
      kind: fc.constantFrom(...Array(8).fill('answer'), 'output', 'cell', 'main', 'assign'),
      rater: fc.constantFrom(...raters),
      numbers: fc.tuple(fc.nat(2), fc.nat(1), fc.nat(5), fc.nat(7)),
      text: fc.constantFrom('=a', ' b ', 'две\r\nстроки', '"c", d', '4'),
    }),
    { maxLength: 25, size: 'max' },
  );

export function label(root: Draft, steps): Draft {
  for (const { kind, rater, numbers, text } of steps) {
    const [index, variant, place, pick] = numbers;
    const draft = root.variants[variant]!;
    const testCase = draft.cases[index]!;
    const question = [ratingQuestion, ...questionsOf(draft.settings)][place]!;
    const options = optionsOf(question);
    const values = { text, tags: options.filter((_, bit) => pick & (1 << bit)) };
    const value =
      pick === 7 ? undefined : (values[question.kind] ?? options[pick % options.length]);
    const edits = {
      output: () => ({ assignments: assignOutput(testCase, { text }) }),
      cell: (it) => writeCells(it, [{ id: testCase.id, column: 'ask', text }]),
      assign: () => ({
        assignments: assignCaseField(testCase, 'assignedTo', ['Ana', 'Li, Bo'].slice(pick % 3)),
      }),
      main: makeMain,
    };
    if (kind !== 'answer') perform(draft, edits[kind]);
    else answer(draft, index, question.name, rater, value, pick % 3 ? {} : { feedback: text });
  }
  return root;
}

/** Every answer, by names and places in place of ids, and with whether it is current in place of a hash. */
export function answersIn(root: Draft): Record<string, object> {
  const found = {};
  for (const question of [ratingQuestion, ...questionsOf(root.settings)]) {
    for (const { id, name } of question.about === 'output'
      ? variantsOf(root.settings)
      : [{ id: 'first', name: '' }]) {
      root.of(id).cases.forEach((testCase, index) => {
        for (const [rater, given] of Object.entries(storedAnswers(testCase, question))) {
          found[[index, name, question.name, rater].filter(String).join('/')] = {
            ...given,
            value:
              given.value === undefined
                ? undefined
                : answerText(question, given.value, root.settings),
            judged: isCurrent(given, testCase, question),
          };
        }
      });
    }
  }
  return found;
}

/** All that is to travel. */
export const essenceOf = (root: Draft) => ({
  columns: root.columns.map(({ name }) => name),
  variants: variantsOf(root.settings).map(({ id, name }) => ({
    name,
    outputs: root.of(id).cases.map((each) => [each.output?.text, failureModeOf(each)]),
  })),
  questions: questionsOf(root.settings).map((each) => ({
    ...each,
    order: 0,
    columns: 0,
    between: 0,
  })),
  assigned: root.cases.map(({ assignedTo }) => assignedTo),
  answers: answersIn(root),
});
