import { describe, expect, test } from 'vitest';
import { changeSetting } from '#core/commands/settings';
import type { Draft } from '#core/model/draft';
import { teamOf } from '#core/sharing/link/folder-terms';
import type { Share } from '#core/sharing/link/status';
import type { FolderServer } from '../protocol';
import { readBeside } from './first-reading';
import { MemoryFolder, suiteKey } from './testing/memory-folder';
import { World } from './testing/world';

const jsonl = (...rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const suite = `version: 1
name: Capitals
cases: cases.jsonl
models:
  m: { provider: openai-compatible, baseUrl: 'https://llm.a.example/v1', model: small, apiKeyEnv: GOLDSHEET_KEY_LLM_A_EXAMPLE }
output:
  prompt: { model: m, messages: ['{{ question }}'] }
variants:
  app:
    http: { url: 'https://a.example/ask', auth: { type: bearer, secretEnv: APP_KEY } }
  script:
    command: [node, app.js]
criteria:
  - { name: Right, type: equals, expected: { column: expected } }
`;
const rows = [
  { id: 'pe', question: '¿Perú?', expected: 'Lima' },
  { id: 'jp', question: '日本?', expected: '東京' },
];
const files = { 'suite.yaml': suite, 'cases.jsonl': jsonl(...rows) };

async function shared(role = 'owner', given?: World) {
  const world = given ?? (await World.of(files));
  world.storage.sharedWith = teamOf({ me: { role } } as Share);
  await world.sync();
  return world;
}

function set(world: World, name: string, field: string, change: (value: never) => unknown) {
  const { id } = Object.values(world.sheet.settings.variants!).find((it) => it.name === name)!;
  const edit = (own: Draft) =>
    changeSetting(own, field as never, change(own.settings[field] as never) as never);
  world.edit((draft) => draft.editIn(id, edit));
}

const moveModel = (changes: object) => (world: World) =>
  set(world, 'app', 'models', ({ m }: { m: object }) => ({ m: { ...m, ...changes } }));
const moveRequest = (changes: object) => (world: World) =>
  set(world, 'app', 'request', (request: object) => ({ ...request, ...changes }));

describe('what the suite calls', () => {
  const key = 'GOLDSHEET_KEY_LLM_A_EXAMPLE';
  const lookalike = moveModel({ baseUrl: 'https://llm-a.example/v1' });

  test.each<[string, boolean, (world: World) => void]>([
    [`send ${key} to https://llm-a.example/v1`, true, lookalike],
    [
      `send ${key} to http://llm.a.example/v1`,
      true,
      moveModel({ baseUrl: 'http://llm.a.example/v1' }),
    ],
    ['send HOME to https://llm.a.example/v1', false, moveModel({ apiKeyEnv: 'HOME' })],
    [
      'send APP_KEY to https://a.example/admin',
      true,
      moveRequest({ url: 'https://a.example/admin' }),
    ],
    ['send APP_KEY to https://b.example/ask', false, moveRequest({ url: 'https://b.example/ask' })],
    [
      'send cases to https://b.example',
      true,
      moveRequest({ url: 'https://b.example/', auth: undefined }),
    ],
    [
      'send HOME to https://a.example/ask',
      false,
      moveRequest({ auth: { type: 'bearer', secretEnv: 'HOME' } }),
    ],
    [
      'run node other.js',
      false,
      (world) =>
        set(world, 'script', 'outputSource', () => ({
          kind: 'command',
          command: ['node', 'other.js'],
        })),
    ],
  ])('an edit that would %s waits, and can be refused', async (call, canAllow, edit) => {
    const world = await shared();
    edit(world);
    world.type('pe', 'expected', 'Cusco');
    await world.sync();
    expect(world.status.newCalls).toEqual({ calls: [call], canAllow });
    expect(world.folder.files['suite.yaml']).toBe(suite);
    expect(world.folder.files['cases.jsonl']).toContain('Cusco');
    await world.ask({ kind: 'refuse' });
    expect(world.status).toMatchObject({ held: undefined, newCalls: undefined, conflictCount: 0 });
    expect(world.folder.files['suite.yaml']).toBe(suite);
    expect(world.column('expected')).toEqual(['Cusco', '東京']);
  });

  test('only the call that was shown is allowed', async () => {
    const world = await shared();
    lookalike(world);
    await world.sync();
    const { calls } = world.status.newCalls!;
    moveModel({ baseUrl: 'https://llm.a-example/v1' })(world);
    await world.ask({ kind: 'allow', calls });
    expect(world.folder.files['suite.yaml']).toBe(suite);
    await world.ask({ kind: 'allow', calls: world.status.newCalls!.calls });
    expect(world.folder.files['suite.yaml']).toContain('https://llm.a-example/v1');
    expect(world.storage.notes.allowed).toBeUndefined();
  });

  test('refusing leaves alone other edits that wait', async () => {
    const world = await shared();
    lookalike(world);
    world.edit((draft) => changeSetting(draft, 'prompt', { model: 'm', messages: [] }));
    await world.sync();
    await world.ask({ kind: 'refuse' });
    expect(world.sheet.settings.models?.m.baseUrl).toBe('https://llm.a.example/v1');
    expect(world.sheet.settings.prompt?.messages).toEqual([]);
  });
});

describe('another branch', () => {
  async function switched() {
    const world = await shared();
    world.folder.switchTo('other');
    world.folder.replace('cases.jsonl', '東京', '京都');
    world.type('pe', 'expected', 'Cusco');
    await world.link.send();
    await world.sync();
    expect(world.status).toMatchObject({ phase: 'paused', followed: 'main' });
    expect(world.column('expected')).toEqual(['Cusco', '東京']);
    expect(world.folder.writes).toBe(0);
    return world;
  }

  test('pauses the link until the first is back', async () => {
    const world = await switched();
    world.restart();
    await world.sync();
    expect(world.status.followed).toBe('main');
    world.folder.switchTo('main');
    await world.sync();
    expect(world.status).toMatchObject({ phase: 'idle', followed: undefined });
    expect(world.folder.files['cases.jsonl']).toMatch(/Cusco.*東京/s);
  });

  test('is followed as a pull is, with the edits made meanwhile', async () => {
    const world = await switched();
    await world.ask({ kind: 'follow', branch: 'one that was left again' });
    expect(world.status.followed).toBe('main');
    await world.ask({ kind: 'follow', branch: 'other' });
    expect(world.column('expected')).toEqual(['Cusco', '京都']);
    expect(world.folder.files['cases.jsonl']).toMatch(/Cusco.*京都/s);
    expect(world.status.setAside).toEqual([]);
    expect(world.storage.journal.some(({ change }) => change.undo === 'ends')).toBe(false);
  });
});

describe('files that git puts back', () => {
  async function edited() {
    const world = await shared();
    world.folder.commitFiles();
    world.type('pe', 'expected', 'Cusco');
    world.add({ id: 'no', question: 'Norge?', expected: 'Oslo' });
    await world.sync();
    return world;
  }

  async function stashed() {
    const world = await edited();
    const stash = { ...world.folder.files };
    Object.assign(world.folder.files, files);
    await world.sync();
    world.restart();
    await world.sync();
    expect(world.status.isPutBack).toBe(true);
    expect(world.column('expected')).toEqual(['Cusco', '東京', 'Oslo']);
    expect(world.folder.files).toEqual(files);
    return { world, stash };
  }

  async function expectAgreed(world: World, expected: string[]) {
    await world.sync();
    expect(world.status).toMatchObject({ isPutBack: undefined, held: undefined, conflictCount: 0 });
    expect(world.column('expected')).toEqual(expected);
    expect(world.folder.files['cases.jsonl'].match(/(?<="expected":").*?(?=")/g)).toEqual(expected);
  }

  test('stay clean for a pull, and take nothing from the sheet', async () => {
    const { world } = await stashed();
    world.folder.replace('cases.jsonl', '東京', '京都');
    world.folder.commitFiles();
    await world.sync();
    expect(world.folder.files).toEqual(world.folder.committed);
    await world.ask({ kind: 'after-put-back', side: 'sheet' });
    await expectAgreed(world, ['Cusco', '京都', 'Oslo']);
  });

  test('are written again once the stash is back', async () => {
    const { world, stash } = await stashed();
    world.type('jp', 'expected', '京都');
    Object.assign(world.folder.files, stash);
    await expectAgreed(world, ['Cusco', '京都', 'Oslo']);
  });

  test('can be taken for the team', async () => {
    const { world } = await stashed();
    await world.ask({ kind: 'after-put-back', side: 'disk' });
    await expectAgreed(world, ['Lima', '東京']);
  });

  describe.each(['open', 'closed'])('with the sheet %s', (sheet) => {
    async function meanwhile(act: (folder: MemoryFolder) => void, given?: World) {
      const world = given ?? (await edited());
      act(world.folder);
      if (sheet === 'closed') world.restart();
      await world.sync();
      return world;
    }

    const resetAndPull = (text: string, pulled: string) => (folder: MemoryFolder) => {
      Object.assign(folder.files, files);
      folder.replace('cases.jsonl', text, pulled);
      folder.commitFiles();
    };

    test('one restored file among changed ones takes nothing', async () => {
      const world = await meanwhile((folder) => {
        folder.replace('suite.yaml', 'name: Right', 'name: Correct');
        folder.files['cases.jsonl'] = files['cases.jsonl'];
      });
      world.restart();
      await world.sync();
      expect(world.status.isPutBack).toBe(true);
      expect(world.sheet.criteria[0].config.name).toBe('Correct');
      expect(world.folder.files['cases.jsonl']).toBe(files['cases.jsonl']);
      await world.ask({ kind: 'after-put-back', side: 'sheet' });
      await expectAgreed(world, ['Cusco', '東京', 'Oslo']);
    });

    test('a reset and a pull in one go take nothing', async () => {
      const world = await meanwhile(resetAndPull('東京', '京都'));
      expect(world.status.isPutBack).toBe(true);
      expect(world.folder.files).toEqual(world.folder.committed);
      await world.ask({ kind: 'after-put-back', side: 'sheet' });
      await expectAgreed(world, ['Cusco', '京都', 'Oslo']);
    });

    test('a pull that replaces an uncommitted edit is a conflict', async () => {
      const world = await meanwhile(resetAndPull('Lima', 'Arequipa'));
      expect(world.status.conflicts).toMatchObject([{ sheet: 'Cusco', disk: 'Arequipa' }]);
    });

    test('a commit asks nothing, though the team has gone on', async () => {
      const world = await edited();
      await meanwhile((folder) => {
        folder.replace('cases.jsonl', '東京', '京都');
        folder.commitFiles();
        world.type('pe', 'expected', 'Puno');
        world.type('no', 'expected', 'Bergen');
      }, world);
      await expectAgreed(world, ['Puno', '京都', 'Bergen']);
    });

    test('an edit by hand asks nothing', async () => {
      const world = await meanwhile((folder) => folder.replace('cases.jsonl', 'Cusco', 'Puno'));
      await expectAgreed(world, ['Puno', '東京', 'Oslo']);
    });
  });
});

test.each(['rater', 'viewer'])('a %s’s link changes neither side', async (role) => {
  const world = await shared(role);
  world.folder.replace('cases.jsonl', '東京', '京都');
  world.type('pe', 'expected', 'Cusco');
  await world.sync();
  expect(world.status.problem).toContain('Only a member who can edit');
  expect(world.column('expected')).toEqual(['Cusco', '東京']);
  expect(world.folder.writes).toBe(0);
});

test('a key that is typed into the suite reaches no teammate, and stays in the file', async () => {
  const world = await shared();
  const header = "headers: { Authorization: 'Bearer sk-0123456789abcdef' }, auth:";
  world.folder.replace('suite.yaml', 'auth:', header);
  await world.sync();
  expect(world.status.phase).toBe('paused');
  expect(JSON.stringify(world.storage.journal)).not.toContain('sk-0123');
  expect(world.folder.writes).toBe(0);
});

describe('a second clone', () => {
  async function beside(first: World, cases: string) {
    const folder = new MemoryFolder({ ...files, 'cases.jsonl': cases });
    const server = folder as unknown as FolderServer;
    return shared(
      'editor',
      new World(folder, await readBeside(server, suiteKey, first.sheet.content)),
    );
  }

  test('that has the same files changes nothing', async () => {
    const second = await beside(await shared(), files['cases.jsonl']);
    expect(second.status).toMatchObject({ phase: 'idle', conflictCount: 0, held: undefined });
    expect(second.storage.journal).toEqual([]);
    expect(second.folder.writes).toBe(0);
    second.folder.replace('cases.jsonl', '東京', '京都');
    second.folder.replace('suite.yaml', 'model: small', 'model: large');
    second.folder.replace('suite.yaml', 'app.js', 'main.js');
    await second.sync();
    expect(second.status.conflictCount).toBe(0);
    expect(second.column('expected')).toEqual(['Lima', '京都']);
  });

  test('doubles no case, and keeps both values where they differ', async () => {
    const first = await shared();
    first.type('pe', 'expected', 'Cusco');
    first.add({ id: 'no', question: 'Norge?', expected: 'Oslo' });
    const second = await beside(
      first,
      jsonl(...rows, { id: 'ke', question: 'Kenya?', expected: 'Nairobi' }),
    );
    expect(second.column('id').sort()).toEqual(['jp', 'ke', 'no', 'pe']);
    expect((await second.onDisk()).caseCount).toBe(4);
    expect(second.status.conflicts).toMatchObject([{ sheet: 'Cusco', disk: 'Lima' }]);
  });

  test('gives what both pull the same ids as the first does', async () => {
    const first = await shared();
    const both = [first, await beside(first, files['cases.jsonl'])];
    for (const world of both) {
      world.folder.files['cases.jsonl'] += jsonl({ id: 'no', question: 'Norge?', note: 'ny' });
      world.folder.files['suite.yaml'] +=
        '  - { name: Said, type: contains, expected: { value: a } }\n';
      await world.sync();
    }
    const [one, other] = both.map(({ sheet }) =>
      [sheet.cases, sheet.columns, sheet.criteria].flat().map(({ id }) => id),
    );
    expect(one).toHaveLength(9);
    expect(other).toEqual(one);
  });

  test('is refused if its cases have no ids, or are others', async () => {
    const first = await shared();
    await expect(beside(first, jsonl({ question: '¿Perú?', expected: 'Lima' }))).rejects.toThrow(
      'no ids',
    );
    await expect(
      beside(first, jsonl({ id: 'x', question: 'Why?', expected: 'So' })),
    ).rejects.toThrow('none of');
  });
});
