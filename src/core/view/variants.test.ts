import { expect, test } from 'vitest';
import { answerCases } from '#core/commands/answers';
import { writeCells } from '#core/commands/cells';
import { moveColumn, resizeColumn, setHidden } from '#core/commands/layout';
import { deleteQuestion, deleteVariant } from '#core/commands/testing/at-once';
import { addVariant, makeMain } from '#core/commands/variants';
import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { inputsIn } from '#core/grading/verdicts/verdict-keys';
import { questionWith } from '#core/model/labels/questions';
import { keyIn, variantsOf } from '#core/model/variants';
import { answerStates } from './answer-states';
import { sheetColumns } from './sheet-columns';
import { twoVariants } from './testing/two-variants';
import { View } from './view';

function sheet() {
  const made = twoVariants();
  const { small, perform } = made;
  const verdicts = new VerdictBook(small);
  const viewOf = (query, labelFirst?) =>
    new View({ filters: [], ...query }, { draft: small, verdicts, viewer: 'me', labelFirst });
  return {
    ...made,
    verdicts,
    viewOf,
    ids: (query, labelFirst?) => viewOf(query, labelFirst).ids.join(' '),
    names: () => sheetColumns(small).map(({ name }) => name),
    answer: (on, id, question, value, rater = 'me') =>
      perform(on, (it) => answerCases(it, [id], question, { id: rater }, value)),
  };
}

const group = ['output', 'output_rating', 'Right', 'Tone', 'Note'];
const groupOf = (variant: string) => group.map((name) => `${variant}.${name}`);

test('the main variant has the plain names, and choosing another changes no key', () => {
  const { small, large, perform, names } = sheet();
  const keys = sheetColumns(small).map(({ key }) => key);
  expect(names()).toEqual(['country', 'gold', ...group, ...groupOf('large'), 'Region']);
  perform(large, makeMain);
  expect(names()).toEqual(['country', 'gold', ...groupOf('small'), ...group, 'Region']);
  expect(sheetColumns(small).map(({ key }) => key)).toEqual(keys);
});

test('what is hidden leaves the columns and the search, keeps its sort, and is never all', () => {
  const { small, large, perform, names, ids, tone } = sheet();
  const hide = (item) => perform(small, (it) => setHidden(it, [item], true));
  expect(ids({ search: 'valparaiso' })).toBe('c3');
  hide(variantsOf(small.settings)[1]);
  hide(tone);
  expect(names().join()).toBe('country,gold,output,output_rating,Right,Note,Region');
  expect(ids({ search: 'valparaiso' })).toBe('');
  const sort = { column: keyIn('output', large.variant), isDescending: false };
  expect(ids({ sort })).toBe('c0 c2 c3 c1');
  expect(() => hide(variantsOf(small.settings)[0])).toThrow('at least one variant');
  perform(small, deleteVariant);
  expect(names()).toContain('output');
});

test('an output’s width is its variant’s, and a question has one width and place in all', () => {
  const { small, large, perform, names, tone, note, region } = sheet();
  const inLarge = (key: string) => keyIn(key, large.variant);
  perform(small, (it) => resizeColumn(it, inLarge('output'), 300));
  expect([small.settings.outputWidth, large.settings.outputWidth]).toEqual([undefined, 300]);
  perform(large, (it) => resizeColumn(it, inLarge(tone.id), 99));
  expect(questionWith(small.settings, tone.id)?.width).toBe(99);
  perform(large, (it) => moveColumn(it, inLarge(note.id), inLarge(tone.id), 'before'));
  expect(names().slice(5, 7)).toEqual(['Note', 'Tone']);
  expect(moveColumn(small, inLarge(tone.id), region.id, 'after').assignments).toEqual([]);
});

test('answers filter and sort within their variant, and a stale one counts as none', () => {
  const { small, large, perform, ids, answer, tone } = sheet();
  answer(small, 'c0', tone, 2);
  answer(large, 'c1', tone, 5);
  answer(large, 'c2', tone, 2, 'ana');
  answer(large, 'c3', tone, 1);
  perform(small, (it) => writeCells(it, [{ id: 'c3', column: 'b', text: 'Arica' }]));
  const having = (value, variant = large.variant) =>
    ids({ filters: [{ by: 'answer', question: tone.id, values: [value], variant }] });
  expect([having(2, small.variant), having(2), having(1)]).toEqual(['c0', 'c2', '']);
  expect(having(answerStates.stale)).toBe('c3');
  expect(having(answerStates.unanswered)).toBe('c0');
  expect(having(answerStates.unansweredByMe)).toBe('c0 c2 c3');
  const sort = { column: keyIn(tone.id, large.variant), isDescending: false };
  expect(ids({ sort })).toBe('c2 c1 c0 c3');
});

test('a choice sorts in the order of its options', () => {
  const { small, ids, answer, region } = sheet();
  for (const [id, value] of Object.entries({ c0: 'América', c1: 'Asia', c2: 'Europe' }))
    answer(small, id, region, value);
  expect(ids({ sort: { column: region.id, isDescending: false } })).toBe('c2 c1 c0 c3');
});

test('while labelling first, no search, filter or sort finds another’s answer', () => {
  const { large, ids, answer, tone, note } = sheet();
  answer(large, 'c2', tone, 2, 'ana');
  answer(large, 'c2', note, 'brusco', 'ana');
  const queries = [
    { search: 'brusco' },
    { filters: [{ by: 'answer', question: tone.id, values: [2], variant: large.variant }] },
    { sort: { column: keyIn(tone.id, large.variant), isDescending: false } },
  ];
  expect(queries.map((query) => ids(query))).toEqual(['c2', 'c2', 'c2 c0 c1 c3']);
  expect(queries.map((query) => ids(query, 'rating'))).toEqual(['', '', 'c0 c1 c2 c3']);
});

test('outputs and verdicts differ only between variants that have them', () => {
  const { small, large, perform, ids, verdicts } = sheet();
  const differing = (of, variant?) => ids({ filters: [{ by: 'difference', of, variant }] });
  const grade = (own) => {
    const { key, fingerprintOf } = inputsIn(own, own.criteria[0]);
    verdicts.add({
      criterionKey: key,
      caseIds: own.caseIds,
      fingerprints: own.cases.map((each) => fingerprintOf(each)),
      verdicts: own.cases.map(({ output, cells }) => ({
        status: output.text === cells.gold ? 'pass' : 'fail',
      })),
    });
  };
  grade(small);
  expect(differing('verdicts')).toBe('');
  grade(large);
  expect(differing('verdicts')).toBe('c1 c3');
  const unrun = perform(small, (it) => addVariant(it, 'unrun')).variant.id;
  expect([differing('outputs'), differing('outputs', unrun)]).toEqual(['c1 c2 c3', '']);
});

test.each(['variant', 'question'])('a query outlasts the deletion of its %s', (what) => {
  const { small, large, perform, history, viewOf, answer, tone } = sheet();
  answer(large, 'c1', tone, 4);
  answer(large, 'c2', tone, 3);
  const view = viewOf({
    filters: [{ by: 'answer', question: tone.id, values: [3, 4], variant: large.variant }],
    sort: { column: keyIn(tone.id, large.variant), isDescending: false },
  });
  perform(large, what === 'variant' ? deleteVariant : (it) => deleteQuestion(it, tone));
  expect(view.fits(small)).toBe(false);
  const without = viewOf(view.asked);
  expect([without.query, without.ids]).toEqual([{ filters: [] }, small.caseIds]);
  history.undo(small);
  expect(without.fits(small)).toBe(false);
  expect(viewOf(without.asked).ids).toEqual(['c2', 'c1']);
});
