import { describe, expect, test, vi } from 'vitest';
import { addCases, deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { addColumns, renameColumn } from '#core/commands/columns';
import { deleteCriterion, saveCriterion } from '#core/commands/criteria';
import { changeSetting } from '#core/commands/settings';
import {
  deleteColumn,
  deleteVariant,
  keepOutputs,
  moveCases,
  saveQuestion,
} from '#core/commands/testing/at-once';
import { copyVariant } from '#core/commands/testing/copy-variant';
import { renameVariant } from '#core/commands/variants';
import { draftOf } from '#core/coverage/testing/draft';
import type { CriterionConfig } from '#core/grading/criterion';
import type { Assignment, Edit, SettingField } from '#core/model/change';
import type { Rating } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { variantsOf } from '#core/model/variants';
import { reconcile } from './reconcile';
import { sharedContent } from './shared';
import type { MergeSide } from './sides';
import { emptyDraft } from './testing/sides';

const model = { provider: 'openai', model: 'gpt', credential: 'mine' } as const;
const prompt = { model: 'm', messages: [{ role: 'user', content: '{{q}}' }] } as const;

const run = (draft: Draft, { assignments }: Edit) => draft.apply(assignments);
const write = (draft: Draft, id: string, column: string, text: string) =>
  run(draft, writeCells(draft, [{ id, column, text }]));
const set = (draft: Draft, field: SettingField, value: unknown) =>
  run(draft, changeSetting(draft, field, value as never));
const configure = (draft: Draft, parts: object) =>
  run(draft, saveCriterion(draft, { ...draft.criterion('k0')!.config, ...parts }, 'k0'));
const rate = (draft: Draft, rating: Partial<Rating>, variant?: string) =>
  draft.apply([
    {
      to: 'rating',
      id: 'c0',
      rater: 'r',
      variant,
      after: { judged: 1, raterName: 'Rater 1', ...rating },
    },
  ]);
const equalsColumn = (name: string, column: string): CriterionConfig => ({
  name,
  type: 'equals',
  expected: { column },
});

function linked(prepare?: (sheet: Draft) => unknown) {
  const rows = [0, 1, 2].map((at) => ({ q: `q${at}`, a: `a${at}` }));
  const sheet = draftOf(['q', 'a'], rows, [
    { name: 'Polite', type: 'judge', model: 'm', rubric: 'Polite?' },
  ]);
  set(sheet, 'models', { m: model });
  set(sheet, 'prompt', prompt);
  set(sheet, 'outputSource', { kind: 'prompt' });
  prepare?.(sheet);
  const [base, disk] = [0, 1].map(() => new Draft(sharedContent(sheet.content))) as [Draft, Draft];
  const sides = { base, disk, sheet };
  function sync(winner?: MergeSide) {
    const passes = [winner, undefined].map((choice) => {
      const merged = reconcile(sides.base, disk, sheet, { choose: () => choice });
      sides.base.apply(merged.toBase);
      disk.apply(merged.toDisk);
      sheet.apply(merged.toSheet);
      return merged;
    });
    return passes[1]!.conflicts.map((each) => ({ ...each, key: undefined }));
  }
  return Object.assign(sides, { sync, both: [disk, sheet] });
}

describe('cases', () => {
  test('a conflict holds its own cell and lets the rest flow', () => {
    const { base, disk, sheet, sync } = linked();
    write(sheet, 'c0', 'q', 'mine');
    write(disk, 'c0', 'q', 'theirs');
    write(disk, 'c0', 'a', 'new');
    expect(sync()).toEqual([
      { label: 'q', case: 'c0', column: 'q', base: 'q0', sheet: 'mine', disk: 'theirs' },
    ]);
    expect([base, disk, sheet].map((each) => each.case('c0')!.cells)).toEqual(
      ['q0', 'theirs', 'mine'].map((q) => ({ q, a: 'new' })),
    );
  });

  test('a conflict has another key once a side is edited again', () => {
    const { base, disk, sheet } = linked();
    write(disk, 'c0', 'q', 'theirs');
    const keys = ['one', 'one', 'two'].map((text) => {
      write(sheet, 'c0', 'q', text);
      return reconcile(base, disk, sheet).conflicts[0]!.key;
    });
    expect([keys[0] === keys[1], keys[1] === keys[2]]).toEqual([true, false]);
  });

  test('a deletion meets a new rating, and can be taken back whole', () => {
    const { disk, sheet, sync } = linked();
    run(disk, deleteCases(disk, ['c0', 'c1']));
    rate(sheet, { value: 'bad' });
    expect(sync()).toEqual([
      {
        label: 'Whole case',
        case: 'c0',
        base: 'q: q0\na: a0',
        sheet: 'q: q0\na: a0\nRating by Rater 1: bad',
      },
    ]);
    expect([disk.caseIds, sheet.caseIds]).toEqual([['c2'], ['c0', 'c2']]);
    sync('sheet');
    expect(disk.case('c0')).toEqual(sheet.case('c0'));
  });

  test.each([
    [2, 1, 'good', 0],
    [1, 2, 'bad', 0],
    [undefined, 2, 'good', 1],
  ])('one person’s ratings at the times %s and %s leave %s', (mine, theirs, value, conflicts) => {
    const { disk, sheet, sync } = linked();
    rate(sheet, { value: 'good', time: mine });
    rate(disk, { value: 'bad', time: theirs });
    expect(sync()).toHaveLength(conflicts);
    expect(sheet.case('c0')!.ratings!.r!.value).toBe(value);
  });

  test('a blank row is not sent, and an emptied one stays in the sheet', () => {
    const { disk, sheet, sync } = linked();
    run(sheet, addCases(sheet, [{ id: 'blank', cells: {} }]));
    for (const column of ['q', 'a']) write(sheet, 'c0', column, '');
    sync();
    run(disk, deleteCases(disk, ['c0']));
    expect(sync()).toEqual([]);
    expect([disk.caseIds, sheet.caseIds]).toEqual([
      ['c1', 'c2'],
      ['c0', 'c1', 'c2', 'blank'],
    ]);
    write(sheet, 'c0', 'q', 'q0');
    sync();
    expect(disk.caseIds).toEqual(['c0', 'c1', 'c2']);
  });

  test('the disk wins an order that both changed', () => {
    const { disk, sheet, sync } = linked();
    run(sheet, moveCases(sheet, ['c1'], 'c2', 'after'));
    run(disk, moveCases(disk, ['c1'], 'c0', 'before'));
    expect(sync()).toEqual([]);
    expect(sheet.caseIds).toEqual(['c1', 'c0', 'c2']);
  });

  test('a cell brings its quotes, and marks an output that was made before it', () => {
    const { disk, sheet, sync } = linked((it) =>
      it.apply([{ to: 'caseField', id: 'c0', field: 'output', after: { text: 'old' } }]),
    );
    write(disk, 'c0', 'q', '42');
    disk.apply([{ to: 'caseField', id: 'c0', field: 'quoted', after: ['q'] }]);
    sync();
    expect(sheet.case('c0')).toMatchObject({
      quoted: ['q'],
      output: { text: 'old' },
      outputOutdated: true,
    });
  });

  test('with `only`, no list of cases is read', () => {
    const { base, disk, sheet } = linked();
    write(sheet, 'c0', 'q', 'mine');
    write(disk, 'c1', 'q', 'theirs');
    set(sheet, 'gate', { maxDrop: 0.1 });
    const spies = (['cases', 'caseIds'] as const).map((list) =>
      vi.spyOn(Draft.prototype, list, 'get'),
    );
    const { toDisk, toSheet } = reconcile(base, disk, sheet, { only: new Set(['c0', 'c1']) });
    expect([toDisk.length, toSheet.length, ...spies.map(({ mock }) => mock.calls.length)]).toEqual([
      2, 1, 0, 0,
    ]);
    for (const spy of spies) spy.mockRestore();
  });

  test('with no base, additions unite and differences are conflicts', () => {
    const sides = linked();
    const { disk, sheet, sync } = sides;
    sides.base = emptyDraft();
    run(disk, deleteCases(disk, ['c1']));
    run(sheet, deleteCases(sheet, ['c2']));
    write(sheet, 'c0', 'a', 'mine');
    expect(sync()).toEqual([{ label: 'a', case: 'c0', column: 'a', sheet: 'mine', disk: 'a0' }]);
    expect([disk.caseCount, sheet.caseCount]).toEqual([3, 3]);
  });
});

describe('columns', () => {
  test('a deletion meets an edit of a cell, and keeping it brings every cell back', () => {
    const { disk, sheet, sync } = linked();
    run(disk, deleteColumn(disk, disk.column('a')!));
    write(sheet, 'c1', 'a', 'mine');
    expect(sync()).toEqual([
      { label: 'Column a', column: 'a', base: 'name: a', sheet: 'name: a\nRow 2, a: mine' },
    ]);
    sync('sheet');
    expect(disk.cases.map(({ cells }) => cells.a)).toEqual(['a0', 'mine', 'a2']);
  });

  test('a criterion that needs a deleted column waits for the choice', () => {
    const { disk, sheet, sync } = linked();
    run(disk, deleteColumn(disk, disk.column('a')!));
    run(sheet, saveCriterion(sheet, equalsColumn('Exact', 'a')));
    expect(sync()).toMatchObject([{ sheet: 'name: a\nUsed by the criterion “Exact”' }]);
    expect(disk.criteria).toHaveLength(1);
    sync('sheet');
    expect(disk.criteria).toHaveLength(2);
  });

  test('a deleted column waits for an edited criterion that was deleted with it', () => {
    const { disk, sheet, sync } = linked((it) => configure(it, { rubric: 'Like {{a}}?' }));
    run(disk, deleteCriterion(disk.criteria[0]!));
    run(disk, deleteColumn(disk, disk.column('a')!));
    configure(sheet, { minPassRate: 0.9 });
    expect(sync()).toMatchObject([{ label: 'Column a' }]);
    expect(sync('sheet')).toEqual([]);
    expect([disk.case('c0')!.cells.a, disk.criteria.length]).toEqual(['a0', 1]);
  });

  test('what the other side wrote meanwhile follows a new name', () => {
    const { disk, sheet, sync, both } = linked();
    run(sheet, renameColumn(sheet, sheet.column('q')!, 'question'));
    run(disk, saveCriterion(disk, equalsColumn('Echo', 'q')));
    set(disk, 'prompt', { ...prompt, messages: [{ role: 'user', content: 'Say {{q}}' }] });
    expect(sync()).toEqual([]);
    for (const each of both) {
      expect(each.criteria[1]!.config).toEqual(equalsColumn('Echo', 'question'));
      expect(each.settings.prompt!.messages).toEqual([
        { role: 'user', content: 'Say {{question}}' },
      ]);
    }
  });

  test('two that come to have one name are kept apart', () => {
    const { disk, sheet, sync, both } = linked();
    run(sheet, renameColumn(sheet, sheet.column('a')!, 'note'));
    run(disk, addColumns(disk, ['note']));
    expect(sync()).toEqual([]);
    for (const each of both)
      expect(each.columns.map(({ name }) => name)).toEqual(['q', 'note_2', 'note']);
  });

  test('fetching one for each run meets an edit of its cells', () => {
    const { disk, sheet, sync } = linked();
    const retrieval = { request: { url: 'https://a.test' }, dynamic: true };
    sheet.apply([{ to: 'columnField', id: 'a', field: 'retrieval', after: retrieval }]);
    write(disk, 'c0', 'a', 'theirs');
    expect(sync()).toMatchObject([{ label: 'Column a: retrieval', disk: 'Row 1, a: theirs' }]);
    expect(sync('sheet')).toEqual([]);
    expect([disk.column('a')!.retrieval, disk.case('c0')!.cells]).toEqual([retrieval, { q: 'q0' }]);
  });
});

describe('the setup', () => {
  test('edits to different parts all survive', () => {
    const { disk, sheet, sync, both } = linked((it) =>
      it.apply([{ to: 'criterionField', id: 'k0', field: 'width', after: 90 }]),
    );
    configure(sheet, { minPassRate: 0.9 });
    configure(disk, { rubric: 'Kind?' });
    set(sheet, 'gate', { maxDrop: 0.1 });
    set(disk, 'gate', { minPassRate: 0.8 });
    set(sheet, 'prompt', { ...prompt, parameters: { seed: 1 } });
    set(disk, 'prompt', { ...prompt, system: 'Hi', parameters: { temperature: 0 } });
    expect(sync()).toEqual([]);
    for (const { settings, criteria } of both) {
      expect(criteria[0]!.config).toMatchObject({ rubric: 'Kind?', minPassRate: 0.9 });
      expect(settings.gate).toEqual({ maxDrop: 0.1, minPassRate: 0.8 });
      expect(settings.prompt).toEqual({
        ...prompt,
        system: 'Hi',
        parameters: { seed: 1, temperature: 0 },
      });
    }
    expect(sheet.criteria[0]).toMatchObject({
      width: 90,
      versions: [{ number: 1 }, { number: 2, from: 1 }],
    });
  });

  test.each<[string, (disk: Draft) => unknown]>([
    ['Criterion Polite: rubric', (disk) => configure(disk, { rubric: 'Theirs' })],
    [
      'Criterion Polite',
      (disk) => run(disk, saveCriterion(disk, equalsColumn('Polite', 'a'), 'k0')),
    ],
    ['Criterion Polite', (disk) => run(disk, deleteCriterion(disk.criteria[0]!))],
    ['Outputs: system prompt', (disk) => set(disk, 'prompt', { ...prompt, system: 'Theirs' })],
    ['Outputs', (disk) => set(disk, 'outputSource', { kind: 'column', column: 'a' })],
  ])('a conflict is called %s', (label, editDisk) => {
    const { disk, sheet, sync } = linked();
    configure(sheet, { rubric: 'Mine' });
    set(sheet, 'prompt', { ...prompt, system: 'Mine' });
    editDisk(disk);
    expect(sync()).toMatchObject([{ label, sheet: expect.stringContaining('Mine') }]);
  });

  test.each([
    [{ model: 'newer' }, 'mine'],
    [{ baseUrl: 'https://elsewhere.test/v1' }, undefined],
    [{ provider: 'anthropic' }, undefined],
  ])('a model that takes %o has the connection %s', (change, credential) => {
    const { disk, sheet, sync } = linked();
    set(disk, 'models', { m: { ...disk.settings.models!.m, ...change } });
    sync();
    expect(sheet.settings.models!.m).toMatchObject(change);
    expect(sheet.settings.models!.m!.credential).toBe(credential);
  });

  test.each([
    [{ jsonPath: '$.text' }, 'mine'],
    [{ url: 'https://elsewhere.test' }, undefined],
  ])('a request that takes %o has the secret %s', (change, credential) => {
    const { disk, sheet, sync } = linked((it) => {
      set(it, 'request', { url: 'https://a.test', auth: { type: 'bearer', credential: 'mine' } });
      set(it, 'outputSource', { kind: 'request' });
    });
    set(disk, 'request', { ...disk.settings.request, ...change });
    sync();
    expect(sheet.settings.request).toMatchObject(change);
    expect(sheet.settings.request!.auth!.credential).toBe(credential);
  });

  test('the sheet keeps a model and a prompt that the disk no longer uses', () => {
    const { disk, sheet, sync } = linked();
    run(disk, deleteCriterion(disk.criteria[0]!));
    set(disk, 'outputSource', { kind: 'column', column: 'a' });
    set(disk, 'models', undefined);
    sync();
    expect(sheet.settings).toMatchObject({
      outputSource: { kind: 'column' },
      prompt,
      models: { m: model },
    });
    set(sheet, 'outputSource', { kind: 'prompt' });
    sync();
    expect(disk.settings.models).toEqual({
      m: { provider: 'openai', model: 'gpt', apiKeyEnv: 'OPENAI_API_KEY' },
    });
  });
});

describe('variants', () => {
  const withSecond = () => {
    const sides = linked((it) => run(it, copyVariant(it, 'second')));
    const { id } = variantsOf(sides.sheet.settings)[1]!;
    const inSecond = (draft: Draft, command: (own: Draft) => Edit) =>
      run(draft, draft.editIn(id, command));
    return { ...sides, id, inSecond };
  };

  test('a deletion meets a new rating, and takes the outputs when it wins', () => {
    const { disk, sheet, sync, id, inSecond } = withSecond();
    sheet.apply([
      {
        to: 'caseField',
        id: 'c0',
        field: 'output',
        variant: id,
        after: { text: 'made' },
      } as Assignment,
    ]);
    inSecond(disk, deleteVariant);
    rate(sheet, { value: 'good' }, id);
    expect(sync()).toMatchObject([
      {
        label: 'Variant second',
        sheet: expect.stringContaining('Row 1, Rating of second by Rater 1: good'),
      },
    ]);
    sync('disk');
    expect([sheet.variants.length, sheet.case('c0')!.others, sheet.settings.others]).toEqual([
      1,
      undefined,
      undefined,
    ]);
  });

  test('a new pairwise criterion follows a new name', () => {
    const { disk, sheet, sync, both, inSecond } = withSecond();
    inSecond(sheet, (own) => renameVariant(own, 'rival'));
    run(
      disk,
      saveCriterion(disk, {
        name: 'Better',
        type: 'pairwise',
        model: 'm',
        against: 'second',
      } as CriterionConfig),
    );
    expect(sync()).toEqual([]);
    for (const { criteria } of both)
      expect(criteria[1]!.config).toMatchObject({ against: 'rival' });
  });

  test('kept outputs stay in the sheet, and give up their name to a variant that arrives', () => {
    const { disk, sheet, sync } = linked((it) => run(it, keepOutputs(it, 'v1')));
    run(disk, copyVariant(disk, 'v1'));
    expect(sync()).toEqual([]);
    const names = variantsOf(sheet.settings).map(({ name, keptAt }) =>
      keptAt ? `kept ${name}` : name,
    );
    expect(names.sort()).toEqual(['kept v1 (2)', 'output', 'v1']);
    expect(disk.variants).toHaveLength(2);
  });
});

describe('edits of two fields that cannot both hold are one conflict', () => {
  const scale = (draft: Draft, ends: object) => {
    const asked = { name: 'Tone', about: 'output', kind: 'scale', min: 1, max: 5 } as const;
    run(draft, saveQuestion(draft, { ...asked, ...ends }, 'tone'));
  };
  const length = (draft: Draft, ends: object) =>
    run(draft, saveCriterion(draft, { name: 'N', type: 'length', min: 1, max: 5, ...ends }, 'k0'));

  test.each([
    ['question', scale, (draft: Draft) => draft.settings.questions!.tone],
    ['criterion', length, (draft: Draft) => draft.criterion('k0')!.config],
  ])('in a %s', (_, save, itemIn) => {
    const { sheet, disk, base, sync } = linked((draft) => save(draft, {}));
    save(sheet, { min: 4 });
    save(disk, { max: 3 });
    sync();
    expect(reconcile(base, disk, sheet).conflicts).toHaveLength(1);
    expect(itemIn(sheet)).toMatchObject({ min: 4, max: 5 });
    sync('disk');
    expect(itemIn(sheet)).toMatchObject({ min: 1, max: 3 });
  });
});
