import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countCoverage } from '#core/coverage/coverage';
import { countablesOf, filterFor } from '#core/coverage/dimensions';
import { draftOf } from '#core/coverage/testing/draft';
import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { answerText, readAnswer } from '#core/model/labels/answer-text';
import { currentAnswerBy, storedAnswers } from '#core/model/labels/answers';
import { isDoneBy } from '#core/model/labels/done';
import type { Draft } from '#core/model/draft';
import { fits, questionsOf, type Preference, type Question } from '#core/model/labels/questions';
import { sidesOf } from '#core/model/labels/sides';
import { UndoHistory } from '#core/model/edits/undo';
import { originFor, whyOutdated } from '#core/prompt/origin';
import { blindCase } from '#core/raters/blind';
import { reviewLayout } from '#core/raters/review-layout';
import { finish } from '#core/raters/testing/labelling';
import { View } from '#core/view/view';
import { answerCases, writeAnswerFeedback } from './answers';
import { writeCells } from './cells';
import { assignOutput, copyColumnToOutputs } from './outputs';
import { objectionToQuestion, type NewQuestion } from './questions';
import { changeSetting } from './settings';
import { answersFromColumn, deleteQuestion, saveQuestion, toggleRating } from './testing/at-once';
import { addVariant, renameVariant } from './variants';

const [me, ana] = [{ id: 'me' }, { id: 'ana' }];
const scale = { name: 'Tone', about: 'output', kind: 'scale', min: 1, max: 5 } as const;
const choice = { name: 'Kind', about: 'output', kind: 'choice', options: ['sí', 'no'] } as const;
const tags = { name: 'Flaws', about: 'output', kind: 'tags', options: ['x', 'y', 'z'] } as const;

/** Two variants, from the columns `a` and `b`, and a case for each score. */
function sheet(scores = ['', '', ''], cells: object = {}) {
  const rows = scores.map((score, at) => ({
    q: `q${at}`,
    a: `a${at}`,
    b: `b${at}`,
    score,
    ...cells,
  }));
  const draft = draftOf(['q', 'a', 'b', 'score'], rows, [
    { name: 'Right', expected: { column: 'q' } },
  ]);
  const history = new UndoHistory();
  const perform = <Made>(command: (draft: Draft) => Made, on = draft): Made => {
    const edit = draft.editIn(on.variant, command as never);
    history.perform(draft, edit as never);
    return edit as Made;
  };
  const large = draft.of(perform((it) => addVariant(it, 'large')).variant.id);
  perform((it) => renameVariant(it, 'small'));
  perform((it) => copyColumnToOutputs(it, { kind: 'column', column: 'a' }));
  perform((it) => copyColumnToOutputs(it, { kind: 'column', column: 'b' }), large);
  const save = (asked: NewQuestion, id?: string, revision?: object) =>
    perform((it) => saveQuestion(it, asked, id, revision)).question;
  const give = (question: Question, id: string, value, rater = me, on = draft) =>
    perform((it) => answerCases(it, [id], question, rater, value), on);
  const values = (question: Question, rater = me, on = draft) =>
    on.cases.map((each) => currentAnswerBy(each, question, rater.id)?.value);
  const rerun = (output) => {
    perform((it) => changeSetting(it, 'outputSource', undefined));
    perform((it) => ({ assignments: assignOutput(it.case('c0')!, output) }));
  };
  const pair = {
    name: 'Better',
    about: 'pair',
    kind: 'preference',
    between: [draft.variant, large.variant],
  } as const;
  return { draft, large, history, perform, save, give, values, rerun, pair };
}

test.each([
  [{ ...scale, name: ' ' }, 'needs a name'],
  [{ ...scale, name: 'SCORE' }, 'already a column'],
  [{ ...scale, name: 'right' }, 'already a criterion'],
  [{ ...scale, name: 'kind' }, 'already a question'],
  [{ ...scale, name: 'case_id' }, 'built-in'],
  [{ ...scale, max: 1 }, 'lower number'],
  [{ ...scale, max: 4.5 }, 'whole numbers'],
  [{ ...scale, max: 12 }, 'at most 11'],
  [{ ...scale, about: 'case', columns: [] }, 'at least one column'],
  [{ ...choice, name: 'Other', options: ['Sí', 'si\u0301 '] }, 'there twice'],
  [{ ...tags, options: ['a, b'] }, 'comma'],
  [{ name: 'P', about: 'pair', kind: 'preference', between: ['first', 'first'] }, 'two different'],
])('a question is refused: %j', (asked, reason) => {
  const { draft, save } = sheet();
  save(choice);
  expect(objectionToQuestion(draft, asked as NewQuestion)).toContain(reason);
  expect(() => save(asked as NewQuestion)).toThrow(reason);
});

test('every answer reads back from its text, and nothing off the scale fits', () => {
  const { draft, save, pair, large } = sheet();
  const [tone, flaws, better] = [save(scale), save(tags), save(pair)];
  const read = (question: Question, text: string) => readAnswer(question, text, draft.settings);
  const given = [
    [tone, 3],
    [flaws, []],
    [flaws, ['x', 'z']],
    [better, large.variant],
    [better, 'tie'],
  ] as const;
  for (const [question, value] of given)
    expect(read(question, answerText(question, value, draft.settings))).toEqual(value);
  expect([read(tone, ' 4,0'), read(flaws, 'Z, x,z'), read(tone, ' ')]).toEqual([
    4,
    ['x', 'z'],
    undefined,
  ]);
  for (const text of ['0', '6', '4.5', '4 stars'])
    expect(fits(tone, read(tone, text)!)).toBe(false);
});

describe('editing a question', () => {
  test('swapped names carry every rater’s answers in every variant', () => {
    const { large, save, give, values } = sheet();
    const kind = save(choice);
    give(kind, 'c0', 'sí');
    give(kind, 'c1', 'no', ana, large);
    const renamed = new Map([
      ['sí', 'no'],
      ['no', 'sí'],
    ]);
    const swapped = save({ ...choice, options: ['no', 'sí'] }, kind.id, { renamed });
    expect([values(swapped)[0], values(swapped, ana, large)[1]]).toEqual(['no', 'sí']);
  });

  test('a narrower scale names the rows, clears only with consent, and is undone whole', () => {
    const { draft, history, save, give, values } = sheet();
    const tone = save(scale);
    give(tone, 'c0', 2);
    give(tone, 'c2', 5);
    expect(() => save({ ...scale, max: 3 }, tone.id)).toThrow('“5” in row 3');
    save({ ...scale, max: 3 }, tone.id, { clearsMisfits: true });
    expect(values(tone)).toEqual([2, undefined, undefined]);
    history.undo(draft);
    expect(values(tone)).toEqual([2, undefined, 5]);
  });

  test('removing a tag keeps the other tags of an answer', () => {
    const { save, give, values } = sheet();
    const flaws = save(tags);
    give(flaws, 'c0', ['x', 'y']);
    give(flaws, 'c1', ['y']);
    const fewer = { ...tags, options: ['x', 'z'] };
    expect(() => save(fewer, flaws.id)).toThrow('“y” in row 1');
    save(fewer, flaws.id, { clearsMisfits: true });
    expect(values(flaws)).toEqual([['x'], undefined, undefined]);
  });

  test('removing a tag keeps the other tags of an output that was replaced', () => {
    const { draft, save, give, rerun } = sheet();
    const flaws = save(tags);
    give(flaws, 'c0', ['x', 'y']);
    rerun({ text: 'New' });
    give(flaws, 'c0', ['z']);
    const fewer = { ...tags, options: ['x', 'z'] };
    expect(() => save(fewer, flaws.id)).toThrow('1 answer would no longer fit: “y” in row 1');
    save(fewer, flaws.id, { clearsMisfits: true });
    expect(draft.case('c0')!.labelledOutputs![0]!.outputAnswers![flaws.id]!.me!.value).toEqual([
      'x',
    ]);
  });

  test('a removed option gives no answer to another that takes its text, in any case', () => {
    const { save, give } = sheet();
    const kind = save(choice);
    give(kind, 'c0', 'no');
    const renamed = new Map([['sí', 'No']]);
    expect(() => save({ ...choice, options: ['No', 'otro'] }, kind.id, { renamed })).toThrow(
      '“no” in row 1',
    );
  });

  test('other columns, or the pair turned round, make no answer stale', () => {
    const { save, give, values, pair, large } = sheet();
    const ofCase = { ...scale, about: 'case', columns: ['q'] } as const;
    const [tone, better] = [save(ofCase), save(pair)];
    give(tone, 'c0', 1);
    give(better, 'c0', large.variant);
    expect(values(save({ ...ofCase, columns: ['q', 'a'] }, tone.id))[0]).toBe(1);
    const between = [pair.between[1], pair.between[0]] as const;
    expect(values(save({ ...pair, between }, better.id))[0]).toBe(large.variant);
  });

  test('deleting it leaves no answer behind', () => {
    const { draft, large, save, give, perform } = sheet();
    const tone = save(scale);
    give(tone, 'c0', 1, ana, large);
    expect(storedAnswers(large.case('c0')!, tone)).toHaveProperty('ana');
    perform((it) => deleteQuestion(it, tone));
    expect(JSON.stringify(draft.content)).not.toContain(tone.id);
  });
});

test('an answer does not pass to the same words with other tool calls', () => {
  const { draft, history, save, give, values, rerun, pair } = sheet(['']);
  const [tone, better] = [save(scale), save(pair)];
  const calling = (name: string) => ({
    text: 'Un momento',
    toolCalls: [{ name, arguments: '{}' }],
  });
  const given = () => [...values(tone), ...values(better)];
  rerun(calling('refund'));
  give(tone, 'c0', 5);
  give(better, 'c0', 'first');
  rerun(calling('refund'));
  expect(given()).toEqual([5, 'first']);
  rerun(calling('close_account'));
  expect(given()).toEqual([undefined, undefined]);
  history.undo(draft);
  expect(given()).toEqual([5, 'first']);
  rerun({ text: 'Otra cosa' });
  rerun(calling('close_account'));
  expect(values(tone)).toEqual([undefined]);
  rerun(calling('refund'));
  expect(values(tone)).toEqual([5]);
});

test('a case is done once all that it asks has a current answer', () => {
  const { draft, large, save, give, perform, pair } = sheet();
  const isDone = () => isDoneBy(draft, 'c0', 'me');
  perform((it) => toggleRating(it, ['c0'], me, 'good'));
  expect(isDone()).toBe(false);
  perform((it) => toggleRating(it, ['c0'], me, 'bad'), large);
  expect(isDone()).toBe(true);
  const flaws = save(tags);
  give(flaws, 'c0', ['x'], me, large);
  give(flaws, 'c0', [], ana);
  expect(isDone()).toBe(false);
  give(flaws, 'c0', []);
  expect(isDone()).toBe(true);
  const better = save(pair);
  perform((it) => writeAnswerFeedback(it, 'c0', better, me, 'Hmm'));
  expect(isDone()).toBe(false);
  give(better, 'c0', 'tie');
  expect(isDone()).toBe(true);
  perform((it) => copyColumnToOutputs(it, { kind: 'column', column: 'q' }), large);
  expect(isDone()).toBe(false);
});

describe('a blind comparison', () => {
  const pair = { between: ['first', 'other'] } as unknown as Preference;

  test('has even sides, which differ between raters and never change', () => {
    const firsts = (rater: string, of = pair) =>
      Array.from({ length: 2000 }, (_, at) => sidesOf(of, `c${at}`, rater)[0] === 'first');
    const [mine, hers] = [firsts('rater-1'), firsts('rater-2')];
    expect(mine.filter(Boolean).length / 2000).toBeCloseTo(0.5, 1);
    expect(mine.filter((side, at) => side === hers[at]).length / 2000).toBeCloseTo(0.5, 1);
    expect(firsts('rater-1', { ...pair, between: ['other', 'first'] })).toEqual(mine);
    expect(mine.slice(0, 16).map(Number).join('')).toMatchInlineSnapshot(`"0110011001001001"`);
  });

  test('shows the shared turns once, and not a side’s own system prompt or reasoning', () => {
    const chat = (...texts: string[]) =>
      JSON.stringify(
        texts.map((content, at) => ({
          role: at ? (at % 2 ? 'user' : 'assistant') : 'system',
          content,
        })),
      );
    const {
      draft,
      large,
      perform,
      save,
      pair: asked,
    } = sheet([''], {
      a: chat('Be small', 'Hola', 'Uno', '¿Y?', '<think>Hm</think>Fin'),
      b: chat('Be large', 'Hola', 'Dos', '¿Y?', 'Final'),
      score: 'Final',
    });
    for (const [on, column] of [
      [draft, 'a'],
      [large, 'b'],
    ] as const)
      perform((it) => copyColumnToOutputs(it, { kind: 'column', column, reply: 'last' }), on);
    const blind = blindCase(draft, 'c0', save(asked) as Preference, 'me', reviewLayout)!;
    const { inputs, others } = reviewLayout(draft);
    expect([...inputs, ...others].map(({ id }) => id)).toEqual(['score']);
    expect(blind.shared).toHaveLength(1);
    expect(blind.sides.map(({ text, turns }) => [text, turns.length]).sort()).toEqual([
      ['Fin', 2],
      ['Final', 2],
    ]);
    expect(JSON.stringify(blind)).not.toMatch(/small|large|Hm/);
    expect(draft.columns.filter(blind.tells).map(({ id }) => id)).toEqual(['a', 'score']);
  });
});

describe('a column used as answers', () => {
  const use =
    (target, more: object = {}) =>
    (draft: Draft) =>
      answersFromColumn(draft, target, { column: draft.column('score')!, rater: me, ...more });

  test('gives up its name and place, and one undo brings it back', () => {
    const { draft, history, perform, values } = sheet(['4', '', '2.0']);
    const before = structuredClone(draft.content);
    const { question } = perform(use({ ...scale, name: 'score' }));
    expect([values(question), draft.column('score')]).toEqual([[4, undefined, 2], undefined]);
    history.undo(draft);
    expect(draft.cases).toEqual(before.cases);
    expect(questionsOf(draft.settings)).toEqual([]);
  });

  test('puts no output out of date, then or when an answer changes', () => {
    const { draft, perform, give } = sheet(['4']);
    const prompt = { messages: [{ role: 'user', content: '{{ q }}' }] };
    draft.apply([
      { to: 'setting', field: 'outputSource' },
      { to: 'setting', field: 'prompt', after: prompt },
    ] as never);
    const origin = originFor('prompt', draft, draft.cases[0]!.cells);
    draft.apply([{ to: 'caseField', id: 'c0', field: 'output', after: { text: 'Made', origin } }]);
    give(perform(use(scale)).question, 'c0', 1);
    expect(whyOutdated(draft.cases[0]!, draft)).toBeUndefined();
    perform((it) => writeCells(it, [{ id: 'c0', column: 'q', text: 'Other' }], 'edit'));
    expect(whyOutdated(draft.cases[0]!, draft)).toBeDefined();
  });

  test('refuses whatever would be lost, by its row', () => {
    expect(() => sheet(['4', '7', 'n/a']).perform(use(scale))).toThrow(
      'not “7” in row 2, “n/a” in row 3',
    );
    const { draft, perform, save, give } = sheet(['1', '2', '3']);
    const tone = save(scale);
    give(tone, 'c1', 5);
    expect(() => perform(use(tone))).toThrow('other answers in row 2');
    expect(() => perform(use(tone, { column: draft.column('q') }))).toThrow('used by “Right”');
    draft.apply([{ to: 'caseField', id: 'c2', field: 'output' }]);
    expect(() => perform(use(tone, { rater: ana }))).toThrow('no output to answer about in row 3');
    expect(perform(use(tone, { rater: ana, keepsColumn: true }))).toMatchObject({
      count: 2,
      leftOut: 1,
    });
  });

  test('reads a preference by the meanings given, and tags from JSON', () => {
    const { perform, values, pair, large } = sheet(['2', 'small', 'TIE']);
    const { question } = perform(use(pair, { meanings: new Map([['2', large.variant]]) }));
    expect(values(question)).toEqual([large.variant, 'first', 'tie']);
    const listed = sheet(['["z","x"]', '[]', 'y']);
    expect(listed.values(listed.perform(use(tags)).question)).toEqual([['x', 'z'], [], ['y']]);
  });
});

test('Coverage counts of a question exactly the cases that its filters show', () => {
  const answers = fc.tuple(
    fc.option(fc.integer({ min: 1, max: 5 })),
    fc.option(fc.subarray([...tags.options])),
    fc.boolean(),
  );
  const property = fc.property(fc.array(answers, { minLength: 1, maxLength: 8 }), (rows) => {
    const { draft, save, give } = sheet(rows.map(() => ''));
    const [tone, flaws] = [save(scale), save(tags)];
    for (const [at, [point, picked, isStale]] of rows.entries()) {
      give(tone, `c${at}`, point ?? undefined);
      give(flaws, `c${at}`, picked ?? undefined, ana);
      if (isStale)
        draft.apply([{ to: 'caseField', id: `c${at}`, field: 'output', after: { text: 'New' } }]);
    }
    expect(countablesOf(draft).includes(tone)).toBe(rows.some(([point]) => point));
    const context = { draft, verdicts: new VerdictBook(draft), viewer: 'me' };
    const shown = (...filters) => new View({ filters }, context).ids.length;
    const { dimensions, crossing, lacks } = finish(countCoverage(context, [tone, flaws]));
    for (const { filters, count } of lacks) expect(count).toBe(shown(...filters));
    expect(dimensions[0]!.values.reduce((sum, { count }) => sum + count, 0)).toBe(rows.length);
    for (const { column, values } of dimensions)
      for (const { value, count } of values) expect(count).toBe(shown(filterFor(column, value)));
    for (const { value: x } of crossing!.rows.values)
      for (const { value: y } of crossing!.columns.values)
        expect(crossing!.counts.get(x)?.get(y) ?? 0).toBe(
          shown(filterFor(tone, x), filterFor(flaws, y)),
        );
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
