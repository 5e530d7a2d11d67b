import { describe, expect, test } from 'vitest';
import * as Y from 'yjs';
import { answerCases } from '#core/commands/answers';
import { addCases, deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { addColumns, renameColumn } from '#core/commands/columns';
import { copyColumnToOutputs } from '#core/commands/outputs';
import { assignRating } from '#core/commands/ratings';
import { changeGateRule, changeSetting } from '#core/commands/settings';
import {
  deleteColumn,
  deleteVariant,
  keepOutputs,
  toggleRating,
} from '#core/commands/testing/at-once';
import { startingDraft, tone } from '#core/commands/testing/random-commands';
import { ungraded } from '#core/formats/export-source';
import { write } from '#core/formats/testing/files';
import type { Assignment } from '#core/model/change';
import { fingerprint } from '#core/model/fingerprint';
import { settlement } from '#core/model/labels/ratings';
import { commonExport } from './common-export';
import { NewerData } from './format/document-set';
import { mostSharedCases, casePages, type Role } from './documents';
import { objectionToEdit } from './permissions';
import { SharedDataset } from './shared-dataset';
import { firstCopyOf, memberOf, Team, type Browser } from './testing/team';

function teamWith(setup: Assignment[] = [], third: Role = 'rater') {
  const draft = startingDraft();
  draft.apply(setup);
  const team = new Team(draft.content, ['owner', 'editor', third]);
  team.settle();
  const [a, b, c] = team.browsers as [Browser, Browser, Browser];
  return { team, a, b, c };
}

const setting = (field: string, after: unknown) => ({ to: 'setting', field, after }) as Assignment;
const type = (who: Browser, text: string, column = 'question', id = 'c0') =>
  who.perform((draft) => writeCells(draft, [{ id, column, text }]));
const rate = (who: Browser, value: 'good' | 'bad', id = 'c0') =>
  who.perform((draft) => toggleRating(draft, [id], who.rater, value));
const cellIn = (who: Browser, column = 'question') => who.draft.case('c0')?.cells[column];
const ratingIn = (who: Browser, rater: string) => who.draft.case('c0')?.ratings?.[rater]?.value;
const bad = { value: 'bad', judged: fingerprint('a') } as const;
const pageOf = (id: string) => `d/cases/${fingerprint(id) % casePages}`;

/** As a page that keeps to no rule would. */
function plant(who: Browser, document: string, [kind, id, ...path]: string[], value: unknown) {
  const values = who.shared.documents.get(document)!.getMap('values');
  const body = JSON.stringify({ by: who.member.id, time: 9e9, value });
  values.set(JSON.stringify([kind, id, 'planted', ...path]), body);
}

describe('seeding and joining', () => {
  test('a joiner reads what was seeded, and nobody seeds again', () => {
    const { team, a } = teamWith([{ to: 'cell', id: 'c1', column: 'answer', after: '\ud83d\0ñ' }]);
    expect(team.joiner().draft.content).toEqual(a.draft.content);
    expect(a.journal).toEqual([]);
    expect(() => a.shared.seed(a.draft.content)).toThrow('shared already');
  });

  test('too many cases are refused, and so is joining before the documents are there', () => {
    const shared = new SharedDataset('d', 'm0', [memberOf('owner', 0)]);
    const { content } = startingDraft();
    const cases = new Array(mostSharedCases + 1).fill(content.cases[0]);
    expect(() => shared.seed({ ...content, cases })).toThrow('at most 100,000');
    expect(() => firstCopyOf([], [])).toThrow('no valid settings');
  });

  test('newer data stops everything, until the rater who wrote it is revoked', () => {
    const { team, a, c } = teamWith();
    c.shared.documents.get('d/answers/m2')!.getMap('versions').set('2', true);
    a.take(team.sent);
    type(a, 'unsent');
    const count = team.sent.length;
    expect(() => a.shared.send(a.journal[0]!.change)).toThrow(NewerData);
    expect(() => a.shared.arrivals()).toThrow('the answers of Member 2 (format 2');
    expect(() => team.joiner()).toThrow(NewerData);
    expect(team.sent).toHaveLength(count);
    a.shared.setMembers([{ ...c.member, isRevoked: true }]);
    expect(a.shared.arrivals()).toEqual([]);
  });
});

describe('edits', () => {
  test('one is a small update, and arrives with the value that it replaces and its author', () => {
    const { team, a, b } = teamWith();
    const count = team.sent.length;
    type(a, 'new');
    a.send();
    expect(team.sent.slice(count).map(([, update]) => update.length < 300)).toEqual([true]);
    b.take(team.sent);
    expect(b.shared.arrivals()).toContainEqual({
      to: 'cell',
      id: 'c0',
      column: 'question',
      before: 'qa',
      after: 'new',
    });
    expect(b.shared.lastChange('c0', 'question')).toEqual({
      by: 'm0',
      time: a.journal[0]!.change.time,
      isAddition: false,
    });
    expect(b.shared.lastChange('c0', 'answer')).toEqual({ by: 'm0', time: 1, isAddition: true });
  });

  test('an output has an author of its own', () => {
    const { team, a, b } = teamWith();
    b.perform((draft) => ({
      label: 'run',
      assignments: [
        {
          to: 'caseField',
          id: 'c0',
          field: 'output',
          before: draft.case('c0')?.output,
          after: { text: 'made' },
        },
      ],
    }));
    team.settle();
    expect(a.shared.lastChange('c0', 'output')).toMatchObject({ by: 'm1', isAddition: false });
    expect(a.shared.lastChange('c0', 'question')).toMatchObject({ by: 'm0' });
  });

  test.each([true, false])(
    'one sent again after a crash leaves a later edit be (%s)',
    (hasCaughtUp) => {
      const { team, a, b } = teamWith();
      type(a, 'first');
      a.send();
      team.settle([b]);
      type(b, 'later');
      b.send();
      a.reload();
      if (hasCaughtUp) a.take(team.sent);
      team.settle();
      expect([cellIn(a), cellIn(b), a.shared.losses]).toEqual(['later', 'later', []]);
    },
  );

  test('a cell waits for its column, and an answer for its case', () => {
    const { team, a, b, c } = teamWith([{ to: 'question', id: tone.id, after: tone }]);
    a.perform((draft) => addColumns(draft, ['notes']));
    const column = a.draft.columns[2]!.id;
    a.perform((draft) =>
      addCases(draft, [{ id: 'n', cells: { [column]: 'x' }, output: { text: 'o' } }]),
    );
    team.settle([a, c]);
    c.perform((draft) => answerCases(draft, ['n'], tone, c.rater, 3));
    c.send();
    const seen = ['answers', 'cases', 'setup'].map((part) => {
      b.take(team.sent.filter(([name]) => name.includes(part)));
      b.link();
      b.readJournal();
      const { cells, outputAnswers } = b.draft.case('n') ?? {};
      return [cells?.[column], outputAnswers?.tone?.rater2?.value, b.shared.losses.length];
    });
    expect(seen).toEqual([
      [undefined, undefined, 0],
      [undefined, 3, 0],
      ['x', 3, 0],
    ]);
  });

  test('the loser of two edits is told, even after the winner was edited again', () => {
    const { team, a, b } = teamWith();
    type(a, 'mine');
    type(b, 'theirs');
    type(b, 'theirs, again');
    team.settle();
    type(b, 'and again');
    team.settle();
    expect([cellIn(a), b.lost]).toEqual(['and again', []]);
    a.reload();
    a.link();
    expect(a.lost).toMatchObject([{ cause: 'overwritten', id: 'c0', value: 'mine', lostTo: 'm1' }]);
    a.shared.dismiss(a.lost[0]!);
    team.settle();
    expect([cellIn(a), b.shared.losses]).toEqual(['and again', []]);
  });

  test('an edit made before the tab showed what had arrived is a loss too', () => {
    const { team, a, b } = teamWith();
    type(b, 'theirs');
    b.send();
    a.take(team.sent);
    a.link();
    type(a, 'mine');
    team.settle();
    expect([cellIn(b), b.lost.map(({ value }) => value)]).toEqual(['mine', ['theirs']]);
  });

  test('a case deleted while another edited it comes back with the edit, or by undo', () => {
    for (const isUndone of [true, false]) {
      const { team, a, b, c } = teamWith();
      type(a, 'seen', 'answer');
      a.perform((draft) => deleteCases(draft, ['c0', 'c1']));
      type(b, 'unseen');
      rate(c, 'good');
      team.settle();
      expect(b.draft.caseIds).toEqual(['c2', 'c3']);
      expect(a.shared.losses.map(({ cause, by }) => `${cause} ${by}`)).toEqual([
        'deleted m1',
        'deleted m2',
      ]);
      if (isUndone) a.undo();
      else b.perform(() => b.shared.bringBack(b.lost[0]!));
      team.settle();
      expect([cellIn(c), cellIn(c, 'answer'), ratingIn(a, 'rater2')]).toEqual([
        'unseen',
        'seen',
        'good',
      ]);
      expect(a.shared.losses).toEqual([]);
    }
  });

  test('text typed in a column that was being deleted is reported', () => {
    const { team, a, b } = teamWith();
    a.perform((draft) => deleteColumn(draft, draft.columns[0]!));
    type(b, 'typed');
    team.settle();
    expect(cellIn(b)).toBeUndefined();
    expect(b.lost).toMatchObject([{ cause: 'orphaned', value: 'typed', lostTo: 'm0' }]);
  });

  test.each(['typed over', 'undone'])(
    'text hidden with its column is still reported when %s',
    (how) => {
      const { team, a, b, c } = teamWith([], 'editor');
      if (how === 'typed over') type(a, '');
      team.settle();
      a.perform((draft) => deleteColumn(draft, draft.columns[0]!));
      type(b, 'typed');
      team.settle([a, b]);
      if (how === 'undone') a.undo();
      else type(c, 'later');
      c.take(team.sent);
      team.settle();
      expect(b.lost).toMatchObject([{ cause: 'overwritten', value: 'typed' }]);
    },
  );

  test('a cell whose column is gone is still reported once its case is deleted', () => {
    const { team, a, b } = teamWith();
    a.perform((draft) => deleteColumn(draft, draft.columns[0]!));
    b.perform((draft) => addCases(draft, [{ id: 'n', cells: { question: 'typed' } }]));
    team.settle();
    a.perform((draft) => deleteCases(draft, ['n']));
    team.settle();
    expect(b.lost).toMatchObject([{ cause: 'orphaned', id: 'n', value: 'typed' }]);
  });

  test('one passes a large change that is still being read', () => {
    const { team, a, b } = teamWith();
    b.perform((draft) =>
      writeCells(
        draft,
        draft.caseIds.map((id) => ({ id, column: 'answer', text: 'all' })),
      ),
    );
    b.send();
    a.take(team.sent);
    team.slice = 1;
    a.link();
    const last = a.shared.unsettled!.at(-1)!;
    type(b, 'urgent', 'question', last);
    b.send();
    a.take(team.sent);
    a.link();
    a.readJournal();
    expect([a.draft.case(last)!.cells.question, a.shared.hasBacklog]).toEqual(['urgent', true]);
  });

  test('reopening reads only the cases that have something to report', () => {
    const { team, a, b } = teamWith();
    type(a, 'mine');
    type(b, 'theirs');
    type(b, 'plain', 'question', 'c1');
    team.settle();
    expect(a.shared.unsettled).toEqual(['c0']);
    a.reload();
    a.shared.arrivals(1);
    expect([a.shared.hasBacklog, a.lost.length]).toEqual([false, 1]);
  });

  test('parts of a prompt, the gate, models, failure modes and a criterion merge', () => {
    const prompt = { model: 'm', messages: [{ role: 'user', content: '{{question}}' }] };
    const mode = (id: string) => ({ id, name: id, description: '', criterion: '' });
    const { team, a, b, c } = teamWith([
      setting('prompt', prompt),
      setting('failureModes', [mode('z')]),
    ]);
    a.perform((draft) => renameColumn(draft, draft.columns[0]!, 'asked'));
    a.perform((draft) => renameColumn(draft, draft.columns[1]!, 'gold'));
    a.perform((draft) => changeGateRule(draft, 'maxBroken', 1));
    b.perform((draft) => changeGateRule(draft, 'minPassRate', 0.5));
    const config = { ...b.draft.criteria[0]!.config, name: 'Right' };
    b.assign(setting('prompt', { ...prompt, system: 'Be brief' }), {
      to: 'criterionField',
      id: 'k0',
      field: 'config',
      after: config,
    });
    for (const [who, name] of [
      [a, 'x'],
      [b, 'y'],
    ] as const) {
      who.assign(setting('models', { [name]: { provider: 'openai', model: name } }));
      who.assign(setting('failureModes', [mode('z'), mode(name)]));
    }
    team.settle();
    expect(c.draft.settings).toMatchObject({
      prompt: { system: 'Be brief', messages: [{ content: '{{asked}}' }] },
      gate: { maxBroken: 1, minPassRate: 0.5 },
      models: { x: {}, y: {} },
      failureModes: [mode('z'), mode('y'), mode('x')],
    });
    expect(c.draft.criteria[0]!.config).toMatchObject({
      name: 'Right',
      expected: { column: 'gold' },
    });
    expect(c.shared.losses).toEqual([]);
  });

  test('outputs follow and namesakes are numbered for a viewer, with no editor there to write it', () => {
    const { team, a, b, c } = teamWith([], 'viewer');
    a.perform((draft) => copyColumnToOutputs(draft, { kind: 'column', column: 'answer' }));
    b.perform((draft) => addCases(draft, [{ id: 'n', cells: { answer: 'added' } }]));
    for (const who of [a, b]) {
      who.perform((draft) => addColumns(draft, ['notes']));
      who.send();
    }
    const count = team.sent.length;
    team.settle([c]);
    expect(c.draft.case('n')!.output).toEqual({ text: 'added' });
    expect(c.draft.columns.map(({ name }) => name).slice(2)).toEqual(['notes', 'notes_2']);
    expect([c.journal.length, team.sent.length]).toEqual([1, count]);
  });
});

describe('what stays in one browser', () => {
  const model = { provider: 'openai-compatible', baseUrl: 'https://a.example/v1', model: 'm' };
  const request = { url: 'https://a.example', auth: { type: 'bearer', credential: 'LOCAL' } };
  const own: Assignment[] = [
    setting('models', { cells: { ...model, credential: 'LOCAL' } }),
    setting('request', request),
    { to: 'columnField', id: 'answer', field: 'retrieval', after: { request } as never },
    { to: 'columnField', id: 'answer', field: 'width', after: 300 },
    { to: 'caseField', id: 'c0', field: 'outputDue', after: 'prompt' },
    { to: 'caseField', id: 'c0', field: 'fetchDue', after: ['answer'] },
  ];

  test.each([true, false])(
    'credentials, widths and due work enter no document (seeded: %s)',
    (isSeeded) => {
      const { team, a, b } = teamWith(isSeeded ? own : []);
      if (!isSeeded) a.assign(...own);
      team.settle();
      const text = team.sent.map(([, update]) => new TextDecoder().decode(update)).join();
      expect(text).toContain('a.example');
      expect(text).not.toMatch(/LOCAL|Due|width/);
      expect(b.draft.settings.models).toEqual({ cells: model });
      for (const each of own) expect(a.draft.valueAt(each)).toEqual(each.after);
    },
  );

  test('a credential stays only while its address does, and none can be planted', () => {
    const { team, a, b } = teamWith(own);
    const edit = (url: string, body: string) => {
      const theirs = { url, method: 'GET', body, auth: { type: 'bearer' } };
      b.assign(
        setting('models', {
          cells: { ...model, baseUrl: `${url}/v1`, price: { input: body.length, output: 1 } },
        }),
        setting('request', theirs),
        {
          to: 'columnField',
          id: 'answer',
          field: 'retrieval',
          after: { request: theirs } as never,
        },
      );
      team.settle();
      return JSON.stringify(a.draft.content).match(/LOCAL/g)?.length;
    };
    expect(edit('https://a.example', 'one')).toBe(3);
    expect(edit('https://b.example', 'two')).toBeUndefined();
    plant(b, 'd/setup', ['settings', '', 'request'], request);
    plant(b, pageOf('c1'), ['case', 'c1', 'outputDue'], true);
    team.settle();
    expect(a.draft.settings.request).toEqual({ ...request, auth: { type: 'bearer' } });
    expect(a.draft.case('c1')!.outputDue).toBeUndefined();
  });

  test('a key that was typed into a request is refused', () => {
    const headers = { Authorization: `Bearer sk-proj-${'aB3xQ9zK7m'.repeat(5)}` };
    const typed = setting('request', { url: 'https://a.example', headers });
    expect(() => teamWith([typed])).toThrow('must not go into a shared dataset');
    const { team, a, b } = teamWith();
    a.assign(typed);
    expect(a.send()).toEqual([expect.stringContaining('header “Authorization”')]);
    team.settle();
    expect(b.draft.settings.request).toBeUndefined();
  });

  test('a revoked member keeps the edits that they could not send', () => {
    const { team, a, b } = teamWith();
    type(b, 'unsent');
    b.shared.setMembers([{ ...b.member, isRevoked: true }]);
    team.settle();
    expect([cellIn(a), cellIn(b)]).toEqual(['qa', 'unsent']);
  });
});

describe('answers', () => {
  test('an answers document counts for its member’s answers alone', () => {
    const { team, a, c } = teamWith();
    for (const rater of ['rater0', 'stranger', settlement])
      plant(c, 'd/answers/m2', ['case', 'c0', 'ratings', rater], bad);
    plant(c, 'd/answers/m2', ['case', 'c0', 'cells', 'question'], 'forged');
    plant(c, 'd/answers/m2', ['case', 'c0', 'others', 'first', 'ratings', 'rater2'], bad);
    team.settle();
    expect(a.draft.case('c0')).toEqual(startingDraft().case('c0'));
    expect(a.shared.skipped.map(({ by }) => by)).toEqual(['m2', 'm2', 'm2', 'm2']);
  });

  test('an editor cannot answer for a member: by a rating, a case or a labelled output', () => {
    const { team, a, b, c } = teamWith();
    rate(c, 'good');
    const ratings = { rater2: bad, rater0: bad };
    plant(b, pageOf('c0'), ['case', 'c0', 'ratings'], ratings);
    const labelledOutputs = [{ output: { text: 'a' }, cells: {}, ratings }];
    b.assign({ to: 'caseField', id: 'c0', field: 'labelledOutputs', after: labelledOutputs });
    b.perform((draft) => addCases(draft, [{ id: 'n', cells: {}, ratings }]));
    team.settle();
    for (const { draft } of [a, b]) {
      const given = c.draft.case('c0')!.ratings;
      expect(given).toEqual({ rater2: expect.objectContaining({ value: 'good' }) });
      expect(draft.case('c0')!.ratings).toEqual(given);
      expect(draft.case('c0')!.labelledOutputs![0]!.ratings).toEqual({});
      expect(draft.case('n')!.ratings).toBeUndefined();
    }
  });

  test('an editor cannot answer for a viewer who has never opened the dataset', () => {
    const { team, a, b } = teamWith([{ to: 'rating', id: 'c1', rater: 'rater3', after: bad }]);
    plant(b, pageOf('c0'), ['case', 'c0', 'ratings', 'rater3'], bad);
    plant(b, pageOf('c1'), ['case', 'c1', 'ratings', 'rater3'], { ...bad, value: 'good' });
    team.settle();
    for (const { draft } of [a, team.joiner()])
      expect(['c0', 'c1'].map((id) => draft.case(id)!.ratings)).toEqual([
        undefined,
        { rater3: bad },
      ]);
  });

  test('a kept rating stays when its rater rates the same text again', () => {
    const { team, a, c } = teamWith();
    rate(c, 'good');
    team.settle();
    a.perform((draft) => keepOutputs(draft, 'old'));
    rate(c, 'bad');
    team.settle();
    const ratings = c.draft.variants.map((each) => each.case('c0')!.ratings!.rater2!.value);
    expect(ratings).toEqual(['bad', 'good']);
  });

  test('a member’s rating follows its output into a kept variant and a labelled output', () => {
    const { team, a, b, c } = teamWith();
    rate(c, 'good');
    team.settle();
    a.perform((draft) => keepOutputs(draft, 'old'));
    a.assign({ to: 'caseField', id: 'c0', field: 'output', after: { text: 'next' } });
    expect(a.send()).toEqual([]);
    team.settle();
    rate(c, 'bad');
    team.settle();
    expect(ratingIn(b, 'rater2')).toBe('bad');
    expect(b.draft.variants[1]!.case('c0')!.ratings!.rater2!.value).toBe('good');
    expect(b.draft.case('c0')!.labelledOutputs![0]!.ratings!.rater2!.value).toBe('good');
    rate(c, 'good', 'c1');
    a.perform(deleteVariant);
    team.settle();
    expect(c.lost).toMatchObject([{ cause: 'orphaned', id: 'c1' }]);
  });

  test('seeded answers stay, and become their rater’s own on joining; editors settle', () => {
    const seeded = ['rater0', 'rater2', 'stranger'].map((rater): Assignment => ({
      to: 'rating',
      id: 'c0',
      rater,
      after: bad,
    }));
    const { team, a, b, c } = teamWith(seeded);
    expect(b.draft.case('c0')!.ratings).toEqual({ rater0: bad, rater2: bad, stranger: bad });
    b.assign(...assignRating(b.draft.case('c0')!, b.rater, { value: 'good' }, settlement));
    b.assign(...seeded.map((each) => ({ ...each, after: undefined })));
    expect(b.send()).toEqual(['Only Member 0 can change their answers.']);
    team.settle();
    for (const { draft } of [a, b, c])
      expect(Object.keys(draft.case('c0')!.ratings!).sort()).toEqual([
        settlement,
        'rater0',
        'rater2',
      ]);
  });

  test('each role is told what it may not do, and what it does anyway is taken back', () => {
    const members = (['owner', 'editor', 'rater', 'viewer'] as const).map(memberOf);
    const allowed = (each: (rater: string) => Assignment) =>
      members.filter((me) => !objectionToEdit([each(me.rater)], me, members)).length;
    expect(allowed(() => ({ to: 'columnField', id: 'x', field: 'width', after: 9 }))).toBe(4);
    expect(
      allowed(() => ({
        to: 'question',
        id: 'tone',
        before: tone,
        after: { ...tone, hidden: true },
      })),
    ).toBe(4);
    expect(allowed((rater) => ({ to: 'rating', id: 'x', rater, after: bad }))).toBe(3);
    expect(allowed(() => ({ to: 'rating', id: 'x', rater: settlement, after: bad }))).toBe(2);
    expect(allowed(() => ({ to: 'cell', id: 'x', column: 'y', after: 'z' }))).toBe(2);
    expect(allowed(() => ({ to: 'rating', id: 'x', rater: 'rater3', after: bad }))).toBe(0);

    const { team, c } = teamWith();
    const count = team.sent.length;
    type(c, 'not allowed');
    c.perform((draft) => changeSetting(draft, 'name', 'Mine'));
    team.settle();
    expect([cellIn(c), c.draft.settings.name, team.sent.length]).toEqual(['qa', 'Test', count]);
  });
});

test('members export alike, whatever they answered, named themselves or resized', () => {
  const { team, a, b, c } = teamWith([{ to: 'question', id: tone.id, after: tone }]);
  for (const [at, who] of [a, b, c].entries()) {
    rate(who, at ? 'good' : 'bad');
    who.perform((draft) => answerCases(draft, ['c0'], tone, who.rater, at + 1));
  }
  a.assign({ to: 'question', id: tone.id, after: { guidance: 'Warm?', ...tone } });
  b.assign({ to: 'question', id: tone.id, after: { ...tone, width: 90, hidden: true } });
  team.settle();
  for (const format of ['csv', 'jsonl', 'golden']) {
    const files = [a, b, c, team.joiner()].map(({ draft, member }) => {
      const own = { ...ungraded([], []), ...draft.content, viewer: member.rater };
      return write(format, commonExport(own, team.members));
    });
    expect(new Set(files).size).toBe(1);
    expect(files[0]).toMatch(/Member 0.*Member 1.*Member 2.*Warm\?/);
  }
});

describe('bad values', () => {
  const deep = JSON.parse('['.repeat(200) + ']'.repeat(200));

  test.each<[string[], unknown]>([
    [['case', 'c0', 'cells', 'question'], 5],
    [['case', 'c0', 'cells'], undefined],
    [['case', 'c0', 'id'], 'c1'],
    [['case', 'c0', 'output'], { text: '', toolCalls: 1 }],
    [['case', 'c0', 'provenance'], { source: 'typed', deep }],
    [['case', 'c0'], 'text'],
    [['case', 'n'], { id: 'n', order: '', cells: {} }],
    [['settings', '', 'prompt', 'messages'], null],
    [['settings', '', 'models', 'm'], { provider: 'none' }],
    [['settings', '', 'failureModes'], [1]],
    [['criterion', 'k0', 'config', 'type'], 'none'],
    [['column', 'answer', 'name'], ''],
    [['question', 'q'], { id: 'q' }],
    [['unknown', 'x'], 1],
  ])('%j is skipped and reported, and other edits arrive', (place, value) => {
    const { team, a, b } = teamWith();
    type(b, 'fine', 'answer');
    const { content } = b.draft;
    plant(b, place[0] === 'case' ? pageOf(place[1]!) : 'd/setup', place, value);
    team.settle();
    expect(a.draft.content).toEqual(content);
    expect(team.joiner().draft.content).toEqual(content);
    expect(a.shared.skipped).toHaveLength(1);
  });

  test('a value that is a Yjs type is skipped too', () => {
    const { team, a, b } = teamWith();
    const values = b.shared.documents.get('d/setup')!.getMap('values');
    values.set(JSON.stringify(['settings', '', 'planted', 'name']), new Y.Map());
    team.settle();
    expect(a.shared.skipped).toMatchObject([{ path: ['name'], cause: 'it is damaged' }]);
  });
});
