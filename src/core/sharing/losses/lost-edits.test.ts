import { describe, expect, test } from 'vitest';
import { answerCases } from '#core/commands/answers';
import { addCases, deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { addColumns } from '#core/commands/columns';
import { deleteCriterion, saveCriterion } from '#core/commands/criteria';
import { copyColumnToOutputs } from '#core/commands/outputs';
import { changeSetting } from '#core/commands/settings';
import {
  deleteColumn,
  deleteQuestion,
  deleteVariant,
  keepOutputs,
  toggleRating,
} from '#core/commands/testing/at-once';
import { startingDraft, tone } from '#core/commands/testing/random-commands';
import type { Assignment } from '#core/model/change';
import type { Question } from '#core/model/labels/questions';
import { atOnce } from '#core/model/lists/steps';
import { keyOf, findingsInvolving, lostEditsOf, noticeOf } from './lost-edits';
import { cellAt, placeText, presentValue, valueText } from './places';
import { restoreLosses } from './restore-losses';
import { Team, type Browser } from '../testing/team';

const prompt = {
  model: 'm',
  system: 'Be brief',
  messages: [{ role: 'user', content: 'Hi' }],
} as const;

function begin() {
  const draft = startingDraft();
  draft.apply([
    { to: 'question', id: tone.id, after: tone },
    { to: 'setting', field: 'prompt', after: prompt },
  ]);
  const team = new Team(draft.content, ['owner', 'editor', 'rater']);
  team.settle();
  const [a, b, c] = team.browsers as [Browser, Browser, Browser];
  return { team, a, b, c };
}

const type = (who: Browser, text: string, column = 'question', id = 'c0') =>
  who.perform((draft) => writeCells(draft, [{ id, column, text }]));
const rate = (who: Browser, id = 'c0') =>
  who.perform((draft) => toggleRating(draft, [id], who.rater, 'good'));
const output = (who: Browser, text: string, id = 'c0'): Assignment => {
  return {
    to: 'caseField',
    id,
    field: 'output',
    before: who.draft.case(id)?.output,
    after: { text },
  };
};
const bringBack = (who: Browser, loser: Browser) =>
  who.perform(() => who.shared.bringBack(loser.lost[0]!.deletion!));

describe('an overwritten value is described, and can be put back', () => {
  const edits: Record<string, [(who: Browser, text: string) => void, string?]> = {
    'Case 1 · question': [type, 'question'],
    'Case 1 · output': [(who, text) => who.assign(output(who, text)), 'output'],
    'Prompt · system message': [
      (who, system) =>
        who.perform((draft) => changeSetting(draft, 'prompt', { ...prompt, system })),
    ],
    'Prompt · messages': [
      (who, content) =>
        who.perform((draft) =>
          changeSetting(draft, 'prompt', { ...prompt, messages: [{ role: 'user', content }] }),
        ),
    ],
    Guidelines: [(who, text) => who.perform((draft) => changeSetting(draft, 'guidelines', text))],
    'Criterion “theirs” · name': [
      (who, name) =>
        who.perform((draft) => {
          const { id, config } = draft.criteria[0]!;
          return saveCriterion(draft, { ...config, name }, id);
        }),
    ],
  };
  test.each(Object.entries(edits))('%s', (place, [edit, column]) => {
    const { team, a, b } = begin();
    edit(a, 'mine');
    edit(b, 'theirs');
    team.settle();
    const [loss] = a.lost as [(typeof a.lost)[0]];
    expect(placeText(a.draft, loss)).toBe(place);
    expect(cellAt(loss)?.column).toBe(column);
    expect(valueText(a.draft, loss, loss.value)).toMatch(/^(user: )?mine$/);
    expect(valueText(a.draft, loss, presentValue(a.draft, loss))).toMatch(/^(user: )?theirs$/);
    expect(loss.lostAt).toBeGreaterThan(loss.time);
    a.perform((draft) => atOnce(restoreLosses(draft, [loss])));
    team.settle();
    expect(presentValue(b.draft, loss)).toEqual(loss.value);
    expect(b.shared.losses).toEqual([]);
  });

  test('but not one that is invalid, or has no place', () => {
    const { team, a, b } = begin();
    type(a, 'mine');
    type(b, 'theirs');
    team.settle();
    const loss = a.lost[0]!;
    expect(() => atOnce(restoreLosses(a.draft, [{ ...loss, value: 7 }]))).toThrow(
      'Case 1 · question',
    );
    a.perform((draft) => deleteColumn(draft, draft.column('question')!));
    expect(() => atOnce(restoreLosses(a.draft, [loss]))).toThrow('Bring it back first');
  });
});

describe('what was deleted while someone edited it comes back whole', () => {
  test.each(['before', 'after'])('a column, typed in %s it was deleted', (when) => {
    const { team, a, b } = begin();
    a.perform((draft) => copyColumnToOutputs(draft, { kind: 'column', column: 'question' }));
    type(a, 'edited earlier', 'question', 'c1');
    type(a, '', 'question', 'c2');
    team.settle();
    if (when === 'before') type(b, 'mine');
    a.perform((draft) => deleteColumn(draft, draft.column('question')!));
    if (when === 'after') type(b, 'mine');
    team.settle();
    expect(b.lost).toMatchObject([{ deletion: { kind: 'column', name: 'question', by: 'm0' } }]);
    bringBack(b, b);
    team.settle();
    const texts = ['mine', 'edited earlier', undefined, 'qa'];
    expect(a.draft.cases.map(({ cells }) => cells.question)).toEqual(texts);
    expect(a.draft.cases.map((each) => each.output?.text)).toEqual(texts);
    expect(a.shared.losses).toEqual([]);
  });

  test.each(['its deleter', 'another'])('a question with everyone’s answers, by %s', (who) => {
    const { team, a, b, c } = begin();
    const answer = (member: Browser, id: string) =>
      member.perform((draft) => answerCases(draft, [id], tone, member.rater, 4));
    for (const member of [a, b]) answer(member, 'c1');
    team.settle();
    a.perform((draft) => deleteQuestion(draft, tone));
    answer(c, 'c0');
    team.settle();
    expect(valueText(c.draft, c.lost[0]!, c.lost[0]!.value)).toBe('4');
    bringBack(who === 'another' ? b : a, c);
    team.settle();
    const raters = c.draft.cases.map((each) => Object.keys(each.outputAnswers?.tone ?? {}).sort());
    expect(raters).toEqual([['rater2'], ['rater0', 'rater1'], [], []]);
    expect(a.shared.losses).toEqual([]);
  });

  test('a variant, with its outputs', () => {
    const { team, a, b, c } = begin();
    for (const member of [a, b]) rate(member, 'c1');
    team.settle();
    a.perform((draft) => keepOutputs(draft, 'kept'));
    team.settle();
    const { variant } = a.draft.variants.find(({ settings }) => !settings.prompt)!;
    c.perform((draft) => draft.editIn(variant, (own) => toggleRating(own, ['c0'], c.rater, 'bad')));
    const whole = structuredClone(c.draft.cases);
    a.perform((draft) => draft.editIn(variant, deleteVariant));
    team.settle();
    bringBack(b, c);
    team.settle();
    expect(a.draft.cases).toEqual(whole);
  });

  test('a criterion', () => {
    const { team, a, b } = begin();
    const { id, config } = b.draft.criteria[0]!;
    b.perform((draft) => saveCriterion(draft, { ...config, name: 'Mine' }, id));
    a.perform((draft) => deleteCriterion(draft.criteria[0]!));
    team.settle();
    bringBack(a, b);
    team.settle();
    expect(b.draft.criterion(id)?.config.name).toBe('Mine');
  });
});

describe('who is told', () => {
  function toldTo(team: Team, who: Browser, dismissed: string[] = []) {
    const share = {
      server: '',
      dataset: 'd',
      me: who.member,
      members: team.members,
      isSeeded: true,
    };
    const lost = lostEditsOf(who.shared, share, who.draft, new Set(dismissed));
    const involving = findingsInvolving(lost, share);
    return { ...lost, notice: involving[0] && noticeOf(involving, share, who.draft) };
  }

  test('of an overwritten edit: its author, until they dismiss it or finish the text', () => {
    const { team, a, b } = begin();
    type(a, 'mi');
    type(b, 'theirs');
    team.settle();
    expect(toldTo(team, a).notice).toBe('Member 1 overwrote your edit of Case 1 · question.');
    expect(toldTo(team, b).overwritten).toEqual([]);
    expect(toldTo(team, a, a.lost.map(keyOf)).overwritten).toEqual([]);
    type(a, 'mine');
    team.settle();
    expect(toldTo(team, a).overwritten).toEqual([]);
  });

  test('of a deleted one: its author and the deleter, while any editor has it listed', () => {
    const { team, a, b, c } = begin();
    rate(c);
    a.perform((draft) => deleteCases(draft, ['c0']));
    team.settle();
    expect(toldTo(team, c).notice).toBe('Member 0 deleted a case that you had edited.');
    expect(toldTo(team, a).notice).toBe('Member 2 had edited a case that you deleted.');
    expect(toldTo(team, b)).toMatchObject({
      notice: undefined,
      deleted: [{ deletion: { name: 'qa · a' } }],
    });
  });

  test('of a value that is not valid with another’s: everyone', () => {
    const { team, a, b, c } = begin();
    a.assign({ to: 'question', id: tone.id, before: tone, after: { ...tone, min: 4 } as Question });
    b.assign({ to: 'question', id: tone.id, before: tone, after: { ...tone, max: 3 } as Question });
    team.settle();
    const places = toldTo(team, c).skipped.map((each) => placeText(c.draft, each));
    expect(places).toEqual(['Question “Tone” · max']);
    expect(toldTo(team, b).notice).toMatch(/^Your edit of Question “Tone” · max was left out: /);
  });
});

describe('undo spares a teammate’s work', () => {
  test('in a case and a column that it would remove', () => {
    const { team, a, b } = begin();
    a.perform((draft) => addCases(draft, [{ id: 'new', cells: {} }]));
    a.perform((draft) => addColumns(draft, ['notes']));
    team.settle();
    const column = b.draft.columnNamed('notes')!.id;
    type(b, 'theirs', column, 'new');
    team.settle();
    a.undo();
    a.undo();
    team.settle();
    expect(b.draft.case('new')?.cells).toEqual({ [column]: 'theirs' });
  });

  test('in a case that it brings back, and that redo would delete again', () => {
    const { team, a, b, c } = begin();
    rate(c);
    team.settle();
    a.perform((draft) => deleteCases(draft, ['c0']));
    team.settle();
    a.undo();
    team.settle();
    rate(b);
    team.settle();
    a.record(a.history.redo(a.draft));
    team.settle();
    expect(Object.keys(c.draft.case('c0')?.ratings ?? {}).sort()).toEqual(['rater1', 'rater2']);
  });

  test('on an output of a run, but not for a rating from before the run', () => {
    const { team, a, c } = begin();
    rate(c, 'c1');
    team.settle();
    const extend = a.history.begin('run', () => undefined);
    for (const id of ['c0', 'c1'])
      a.record(extend(a.draft, { label: '', assignments: [output(a, 'new', id)] }));
    team.settle();
    rate(c);
    team.settle();
    a.undo();
    team.settle();
    expect(c.draft.cases.map((each) => each.output?.text)).toEqual(['new', 'a', 'a', 'a']);
  });
});
