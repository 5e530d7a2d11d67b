// Every value that is written is a number used nowhere else, so the test can tell what became of it
// without a merge of its own: it must last, unless someone who had it before their eyes removed it.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { deleteCriterion, saveCriterion } from '#core/commands/criteria';
import { writeFeedback } from '#core/commands/ratings';
import { changeSetting } from '#core/commands/settings';
import { seeded, take, variantStep } from '#core/commands/testing/random-commands';
import { sharedContent } from '#core/merge/shared';
import type { MergeSide } from '#core/merge/sides';
import type { Draft } from '#core/model/draft';
import { isKept } from '#core/model/variants';
import { World } from './testing/world';

const numRuns = Number(process.env.LINK_RUNS ?? 20);
const [cases, suite] = ['cases.jsonl', 'suite.yaml'];
const line = (id: string, a: number, b: number) =>
  `${JSON.stringify({ id, a: `v${a}`, b: `v${b}`, answer: 'sí' })}\n`;
const criterion = (name: string, value: number) =>
  `  - { name: ${name}, type: contains, expected: { value: v${value} } }\n`;
const start = {
  [suite]: `version: 1\nname: Ñ\ncases: ${cases}\noutput: { column: answer }\ngate: { maxBroken: 7000 }\ncriteria:\n${criterion('kept', 7001)}${criterion('k', 7002)}`,
  [cases]: line('kept', 7003, 7004) + line('x', 7005, 7006) + line('y', 7007, 7008),
};

const marksIn = (text = '') => new Set(text.match(/(?<=\bv|^|maxBroken"?: ?)7\d{3}\b/g));
const pick = <Item>(items: readonly Item[], at: number) => items[at % items.length];

/** What the sheet or a reading of the files holds, without ids. */
function essence(draft: Draft) {
  const { settings, columns, criteria, cases } = sharedContent(draft.content);
  return {
    gate: settings.gate,
    criteria: criteria.map(({ config }) => config),
    cases: cases.map(({ cells, ratings }) => ({
      ...Object.fromEntries(columns.map(({ id, name }) => [name, cells[id]])),
      feedback: ratings?.rater1?.feedback,
    })),
  };
}

const sheetEdits = {
  cell: (world: World, at: number, mark: number) => {
    const column = world.sheet.columnNamed(pick(['a', 'b'], at >> 2))!.id;
    const write = { id: pick(world.sheet.caseIds, at), column, text: `v${mark}` };
    world.edit((draft) => writeCells(draft, [write]));
  },
  add: (world: World, _: number, mark: number) => world.add({ id: `s${mark}`, a: `v${mark}` }),
  remove: (world: World, at: number) => {
    const others = world.sheet.cases.filter((each) => each !== world.caseOf('kept'));
    if (others.length > 0) world.edit((draft) => deleteCases(draft, [pick(others, at).id]));
  },
  criterion: (world: World, at: number, mark: number) => {
    const own = pick([...world.sheet.criteria, undefined], at);
    const name = own?.config.name ?? `s${mark}`;
    const config = { name, type: 'contains', expected: { value: `v${mark}` } } as const;
    world.edit((draft) => saveCriterion(draft, config, own?.id));
  },
  removeCriterion: (world: World, at: number) => {
    const others = world.sheet.criteria.filter(({ config }) => config.name !== 'kept');
    if (others.length > 0) world.edit(() => deleteCriterion(pick(others, at)));
  },
  gate: (world: World, _: number, maxBroken: number) =>
    world.edit((draft) => changeSetting(draft, 'gate', { maxBroken })),
  rating: (world: World, at: number, mark: number) =>
    world.edit((draft) =>
      writeFeedback(draft, pick(draft.caseIds, at), { id: 'rater1' }, `v${mark}`),
    ),
  undo: (world: World) => world.undo(),
  redo: (world: World) => world.publish(world.history.redo(world.sheet)),
};

/** Each gives a file, a text in it, and what replaces that. */
const diskEdits = {
  cell: (files, at, mark) => [cases, pick(files[cases].match(/v7\d+/g), at), `v${mark}`],
  add: (_, at, mark) => [cases, at % 2 ? /$/ : /^/, line(`d${mark}`, mark, mark + 1)],
  remove: (files, at) => [cases, pick(files[cases].match(/^(?!.*kept).+\n/gm) ?? [], at), ''],
  criterion: (files, at, mark) => [suite, pick(files[suite].match(/v7\d+/g), at), `v${mark}`],
  addCriterion: (_, __, mark) => [suite, /(?<=criteria:\n)/, criterion(`d${mark}`, mark)],
  removeCriterion: (files, at) => [
    suite,
    pick(files[suite].match(/^.*name: [kd]\d*,.*}\n/gm) ?? [], at),
    '',
  ],
  gate: (_, __, mark) => [suite, /(?<=maxBroken: )\d+/, `${mark}`],
} satisfies Record<string, (files, at: number, mark: number) => unknown[]>;

type Fate = MergeSide | 'choice' | 'unknown';

class Play {
  /** By branch and mark: who has removed it. */
  private readonly fates: Record<string, Map<string, Set<Fate>>> = {};
  private lastMark = 7100;
  private whole: string | undefined;
  hasMetConflict = false;

  constructor(readonly world: World) {
    world.folder.branches.other = { ...start };
    for (const branch of ['main', 'other'])
      this.fates[branch] = new Map([...this.onDisk()].map((mark) => [mark, new Set()]));
  }

  private onDisk() {
    const { files } = this.world.folder;
    const lines = (files['answers/rater1.jsonl'] ?? '').split('\n').filter(Boolean);
    const placed = lines.filter((each) => files[cases].includes(`"${JSON.parse(each).case}"`));
    return marksIn([files[suite], files[cases], ...placed].join('\n'));
  }

  private inSheet() {
    return marksIn(JSON.stringify(essence(this.world.sheet)));
  }

  private record(side: MergeSide, branch: string, before: Set<string>, after: Set<string>) {
    const fates = this.fates[branch];
    // Whether a write that was cut off was made is known only by what the files then hold.
    const isUnsure = side === 'disk' && this.world.storage.notes.sending;
    for (const mark of before)
      if (!after.has(mark)) fates.get(mark)!.add(isUnsure ? 'unknown' : side);
    for (const mark of after) {
      if (before.has(mark)) continue;
      const fate = fates.get(mark) ?? new Set();
      fates.set(mark, fate);
      fate.delete(side);
      // An undo of what the other side removed too counts only if the link had seen both.
      if (fate.size > 0) fate.add('unknown');
    }
  }

  act({ side, name, at }: Act) {
    const { world } = this;
    const { folder, storage } = world;
    const mark = (this.lastMark += 2);
    if (side === 'sheet') {
      const unseen = storage.journal.slice(world.tab.seen);
      if (at % 3 > 0 || unseen.some(({ change }) => change.undo === 'ends')) world.catchUp();
      const before = this.inSheet();
      sheetEdits[name](world, at, mark);
      this.record(side, storage.notes.branch!, before, this.inSheet());
    } else if (side === 'disk') {
      this.mend();
      const before = this.onDisk();
      const [path, text, replacement] = diskEdits[name](folder.files, at, mark);
      if (text) folder.replace(path, text, replacement);
      this.record(side, folder.branch, before, this.onDisk());
    } else if (name === 'kill') world.restart();
    else if (name === 'stop') folder.isServed = false;
    else if (name === 'serve') folder.isServed = true;
    else if (name === 'fold')
      storage.foldedThrough = Math.min(world.tab.seen, storage.notes.position ?? 0);
    else if (name === 'break') {
      this.whole ??= folder.files[cases];
      folder.files[cases] = pick([this.whole.slice(0, -5), `<<<<<<< HEAD\n${this.whole}`], at);
    } else {
      this.mend();
      if (name === 'switch') folder.switchTo(folder.branch === 'main' ? 'other' : 'main');
    }
  }

  private mend() {
    if (this.whole) this.world.folder.files[cases] = this.whole;
    this.whole = undefined;
  }

  async run({ act, polls, meanwhile }: Step) {
    this.act(act);
    let calls = 0;
    this.world.onCall = () => void (calls++ === meanwhile?.call && this.act(meanwhile.act));
    if (polls) await this.world.poll();
    this.world.onCall = undefined;
    this.hasMetConflict ||= !!this.world.link.status?.conflictCount;
  }

  async finishOn(branch: string, side: MergeSide) {
    const { world } = this;
    this.mend();
    world.folder.isServed = true;
    world.folder.switchTo(branch);
    await world.sync();
    const fates = this.fates[branch];
    for (const conflict of world.status.conflicts) {
      this.hasMetConflict = true;
      const kept = marksIn(conflict[side]);
      for (const mark of marksIn(conflict[side === 'disk' ? 'sheet' : 'disk']))
        if (!kept.has(mark)) fates.get(mark)!.add('choice');
      for (const mark of kept) fates.get(mark)!.clear();
    }
    await world.ask({ kind: 'choose', side });
    expect(world.status).toMatchObject({ phase: 'idle', conflictCount: 0, held: undefined });
    expect(essence(await world.onDisk())).toEqual(essence(world.sheet));
    const isKnown = (mark: string) => !fates.get(mark)?.has('unknown');
    const lasting = [...fates].filter(([, fate]) => fate.size === 0).map(([mark]) => mark);
    expect([...this.inSheet()].filter(isKnown).sort()).toEqual(lasting.sort());
  }
}

interface Act {
  side: MergeSide | 'event';
  name: string;
  at: number;
}

interface Step {
  act: Act;
  polls: boolean;
  /** What happens before or after one of the link's calls to its storage and its server. */
  meanwhile: { call: number; act: Act } | null;
}

const acts = (side: Act['side'], names: string[]): fc.Arbitrary<Act> =>
  fc.record({ side: fc.constant(side), name: fc.constantFrom(...names), at: fc.nat(23) });
const inSheet = acts('sheet', [...Object.keys(sheetEdits), 'cell', 'undo']);
const onDisk = acts('disk', [...Object.keys(diskEdits), 'cell']);
const mishaps = ['kill', 'kill', 'stop', 'serve', 'serve', 'fold', 'break', 'mend'];

function stepsOf(act: fc.Arbitrary<Act>): fc.Arbitrary<Step[]> {
  const during = fc.oneof(act, acts('event', ['kill', 'kill', 'stop']));
  const meanwhile = fc.option(fc.record({ call: fc.nat(15), act: during }), { freq: 2 });
  return fc.array(fc.record({ act, polls: fc.boolean(), meanwhile }), {
    maxLength: 30,
    size: 'max',
  });
}

test('edits on both sides, with kills and changes of branch, converge and none is lost', async () => {
  const events = acts('event', [...mishaps, 'switch', 'switch']);
  const steps = stepsOf(fc.oneof(inSheet, inSheet, onDisk, events));
  const sides = fc.constantFrom<MergeSide>('sheet', 'disk');
  const property = fc.asyncProperty(steps, sides, async (all, side) => {
    const play = new Play(await World.of(start));
    for (const step of all) await play.run(step);
    for (const branch of ['main', 'other']) await play.finishOn(branch, side);
    expect(play.world.status.setAside).toEqual([]);
  });
  await fc.assert(property, { ...seeded, numRuns: 2 * numRuns });
});

test('a sheet that is edited alone never conflicts, whenever the link or the server is killed', async () => {
  const steps = stepsOf(fc.oneof(inSheet, inSheet, acts('event', mishaps)));
  const property = fc.asyncProperty(steps, async (all) => {
    const play = new Play(await World.of(start));
    for (const step of all) await play.run(step);
    await play.finishOn('main', 'disk');
    expect(play.hasMetConflict).toBe(false);
  });
  await fc.assert(property, { ...seeded, numRuns });
});

test('after any of the sheet’s commands, reading the files again changes neither side', async () => {
  const steps = fc.array(
    variantStep.filter(({ text }) => text.isWellFormed()),
    { maxLength: 12, size: 'max' },
  );
  const property = fc.asyncProperty(steps, async (all) => {
    const world = await World.of(start);
    for (const step of all) {
      world.publish(take(world.sheet, world.history, step));
      // A suite cannot have kept outputs as its main ones.
      if (isKept(world.sheet.main.settings)) return;
      await world.sync();
      expect(world.status).toMatchObject({ phase: 'idle', conflicts: [] });
    }
    const before = [sharedContent(world.sheet.content), { ...world.folder.files }];
    world.restart();
    await world.sync();
    expect(world.status).toMatchObject({ phase: 'idle', conflicts: [] });
    expect([sharedContent(world.sheet.content), world.folder.files]).toEqual(before);
  });
  await fc.assert(property, { ...seeded, numRuns });
});
