import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inputsIn } from '#core/grading/verdicts/verdict-keys';
import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { shownAnswer } from '#core/model/labels/answers';
import { Draft } from '#core/model/draft';
import { followingOnOpening } from '#core/model/edits/following';
import { renameNamesakes } from '#core/model/edits/namesakes';
import { UndoHistory } from '#core/model/edits/undo';
import { caseIn, firstVariant, variantsOf } from '#core/model/variants';
import { answerCases } from './answers';
import { addCases } from './cases';
import { writeCells } from './cells';
import { renameColumn } from './columns';
import { copyColumnToOutputs } from './outputs';
import { changeSetting } from './settings';
import { deleteVariant, keepOutputs, toggleRating } from './testing/at-once';
import { listOf, seeded, startingDraft, take, tone, variantStep } from './testing/random-commands';
import { copyVariant } from './testing/copy-variant';
import { addVariant } from './variants';

const me = { id: 'me' };

function twoVariants() {
  const [draft, history] = [startingDraft(), new UndoHistory()];
  const perform = (on: Draft, command) => history.perform(draft, draft.editIn(on.variant, command));
  const added = copyVariant(draft, 'large');
  history.perform(draft, added);
  const large = draft.of(added.variant.id);
  perform(large, (own) => copyColumnToOutputs(own, { kind: 'column', column: 'question' }));
  return { draft, large, history, perform };
}

test('each variant has its own source, outputs and ratings, over the same cells', () => {
  const { draft, large, perform } = twoVariants();
  perform(large, (own) => toggleRating(own, ['c0'], me, 'bad'));
  perform(draft, (own) => writeCells(own, [{ id: 'c1', column: 'question', text: 'new' }]));
  expect(large.cases.map(({ output }) => output?.text)).toEqual(['qa', 'new', 'qñ', 'qa']);
  expect(draft.cases.map(({ output }) => output?.text)).toEqual(['a', 'a', 'a', 'a']);
  expect([draft, large].map((it) => it.case('c0')?.ratings?.me?.value)).toEqual([undefined, 'bad']);
  expect([draft, large].map((it) => it.case('c1')?.outputOutdated)).toEqual([true, undefined]);
  expect(draft.settings.outputSource).toBeUndefined();
});

test('a case that is added in one variant is stored as the first sees it', () => {
  const { draft, large, perform } = twoVariants();
  const added = { id: 'new', cells: { question: 'q' }, output: { text: 'q' } };
  perform(large, (own) => addCases(own, [added]));
  expect(draft.case('new')?.output).toBeUndefined();
  expect(draft.case('new')?.others).toEqual({ [large.variant]: { output: { text: 'q' } } });
});

test('renaming a column reaches every variant’s prompt', () => {
  const { draft, large, perform } = twoVariants();
  const prompt = { model: 'm', messages: [{ role: 'user' as const, content: '{{ question }}' }] };
  for (const each of [draft, large]) perform(each, (own) => changeSetting(own, 'prompt', prompt));
  perform(large, (own) => renameColumn(own, own.column('question'), 'ticket'));
  for (const { settings } of [draft, large])
    expect(settings.prompt?.messages).toEqual([{ role: 'user', content: '{{ ticket }}' }]);
});

test('kept outputs have their ratings and answers after the original has changed', () => {
  const { draft, large, history, perform } = twoVariants();
  perform(large, (own) => toggleRating(own, ['c0'], me, 'good'));
  perform(large, (own) => answerCases(own, ['c0'], tone, me, 4));
  const keeping = draft.editIn(large.variant, (own) => keepOutputs(own, 'before'));
  history.perform(draft, keeping);
  perform(large, (own) => copyColumnToOutputs(own, { kind: 'column', column: 'answer' }));
  const kept = draft.of(keeping.variant.id).case('c0')!;
  expect([kept.output?.text, kept.ratings?.me?.value]).toEqual(['qa', 'good']);
  expect(shownAnswer(kept, tone, 'me')).toMatchObject({ answer: { value: 4 }, isStale: false });
  expect(shownAnswer(large.case('c0')!, tone, 'me')?.isStale).toBe(true);
});

test('an answer off the scale, a ninth variant and a name that is taken are refused', () => {
  const { draft, history } = twoVariants();
  expect(() => answerCases(draft, ['c0'], tone, me, 6)).toThrow('a whole number from 1 to 5');
  expect(() => copyVariant(draft, ' LARGE')).toThrow('already a variant “large”');
  for (let number = 3; number <= 8; number++)
    history.perform(draft, copyVariant(draft, `${number}`));
  expect(() => copyVariant(draft, '9')).toThrow('at most 8 variants');
});

test('verdicts are each variant’s own, and come back with a variant that was deleted', () => {
  const { draft, large, history } = twoVariants();
  const book = new VerdictBook(draft);
  const { key, fingerprintOf } = inputsIn(large, draft.criteria[0]!);
  const verdicts = [{ status: 'pass' as const, reason: '' }];
  const fingerprints = [fingerprintOf(large.case('c0')!)];
  book.add({ criterionKey: key, caseIds: ['c0'], fingerprints, verdicts });
  const passes = () => [book, book.of(large.variant)].map((each) => each.tally('k0').pass);
  expect(passes()).toEqual([0, 1]);
  book.follow(history.perform(draft, draft.editIn(large.variant, deleteVariant))!.assignments);
  expect(passes()).toEqual([0, 0]);
  book.follow(history.undo(draft)!.assignments);
  expect(passes()).toEqual([0, 1]);
});

test('after any steps the journal replays, no projection loses a field, and undo goes all the way', () => {
  fc.assert(
    fc.property(listOf(variantStep), (steps) => {
      const [draft, history, replayed] = [startingDraft(), new UndoHistory(), startingDraft()];
      for (const step of steps) replayed.apply(take(draft, history, step)?.assignments ?? []);
      expect(replayed.content).toEqual(draft.content);
      const ids = variantsOf(draft.settings).map(({ id }) => id);
      for (const { others = {} } of [draft.settings, ...draft.cases])
        expect(ids).toEqual(expect.arrayContaining(Object.keys(others)));
      for (const variant of draft.variants) {
        expect(variant.cases.map((each) => caseIn(each, firstVariant))).toEqual(draft.cases);
        expect(new Draft(variant.content).content).toEqual(draft.content);
        expect(followingOnOpening(variant).filter(({ after }) => after !== true)).toEqual([]);
      }
      while (history.undo(draft));
      expect(draft.content).toEqual(startingDraft().content);
    }),
    { ...seeded, numRuns: 150 },
  );
});

test('undoing a variant’s addition leaves every variant that has a source by then', () => {
  const prompt = { model: 'm', messages: [] };
  const draft = new Draft({
    settings: { name: 'Set', prompt },
    columns: [],
    criteria: [],
    cases: [],
  });
  const history = new UndoHistory();
  const added = addVariant(draft, 'large');
  history.perform(draft, added);
  // Another tab writes its prompt.
  draft.of(added.variant.id).apply([{ to: 'setting', field: 'prompt', after: prompt }]);
  expect(history.undo(draft)?.isPartial).toBe(true);
  expect(draft.variants.map(({ settings }) => settings.prompt)).toEqual([prompt, prompt]);
});

test('two tabs that add variants of one name number the same one', () => {
  const tabs = [twoVariants().draft];
  tabs.push(new Draft(tabs[0].content));
  const edits = tabs.map((tab, at) => addVariant(tab, at ? 'NEW' : 'new'));
  const names = tabs.map((tab, at) => {
    for (const edit of [edits[at], edits[1 - at]]) tab.apply(edit.assignments);
    tab.apply(renameNamesakes(tab).assignments);
    return variantsOf(tab.settings).map(({ name }) => name);
  });
  expect(names[0].slice(2).join().toLowerCase()).toBe('new,new 2');
  expect(names[1]).toEqual(names[0]);
});
