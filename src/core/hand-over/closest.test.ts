import { expect, test } from 'vitest';
import { Draft } from '#core/model/draft';
import { ancestorName, closestOf, distanceFrom } from './closest';
import { candidatesAmong, withAncestor, withMergeNoted } from './hand-overs';

/** `a=1 b=2!` has two cases, of which the second was edited in a sheet. */
function state(cases: string, settings = {}) {
  return new Draft({
    settings: { name: 'Cases', ...settings },
    columns: [{ id: 'q', name: 'q', order: 'a0' }],
    criteria: [],
    cases: cases.split(' ').map((text, at) => {
      const [id, q] = text.replace('!', '').split('=');
      return { id, order: `a${at}`, cells: { q }, edited: text.endsWith('!') };
    }),
  });
}

/** A dataset's log, with the ancestors that it names. */
class History {
  log = [];
  merges = [];
  private readonly stored = new Map();

  constructor(private readonly kind) {}

  add(event, cases: string, settings?) {
    const id = `${event} ${cases}`;
    if (event === 'merged') this.merges = [...this.merges, id];
    this.log.push({ id, kind: this.kind, event, fileName: '', afterMerge: this.merges.at(-1) });
    const draft = state(cases, settings);
    const name = ancestorName(this.kind, draft.content);
    this.stored.set(name, draft);
    this.log = withAncestor(this.log, id, name, this.merges);
    return this;
  }

  undo() {
    this.merges = this.merges.slice(0, -1);
    return this;
  }

  get candidates() {
    return candidatesAmong(this.log, this.kind, this.merges);
  }

  closestTo(cases: string, settings?) {
    const file = state(cases, settings);
    const measured = this.candidates.map((each) => ({
      ...each,
      ...distanceFrom(this.stored.get(each.ancestor), file, file),
    }));
    return closestOf(measured)?.id;
  }
}

test('an export is the ancestor only if the repository has what it added', () => {
  const history = new History('suite').add('opened', 'a=1 b=1').add('exported', 'a=1 b=1 c=1');
  expect(history.closestTo('a=2 b=1 d=1')).toBe('opened a=1 b=1');
  expect(history.closestTo('a=2 b=1 c=1 d=1')).toBe('exported a=1 b=1 c=1');
  expect(history.closestTo('x=1')).toBeUndefined();
});

test('the setup counts too, and a tie goes to the older', () => {
  const gate = { minPassRate: 0.9 };
  const history = new History('suite').add('opened', 'a=1').add('exported', 'a=2', { gate });
  expect(history.closestTo('a=3', { gate })).toBe('exported a=2');
  expect(history.closestTo('a=3', { gate: { minPassRate: 0.5 } })).toBe('opened a=1');
});

test('a tie goes to the last update from a repository, but not to another colleague’s file', () => {
  const closest = (kind) =>
    new History(kind).add('opened', 'a=1').add('merged', 'a=2').closestTo('a=3');
  expect(closest('suite')).toBe('merged a=2');
  expect(closest('file')).toBe('opened a=1');
});

test('an undone merge takes its ancestor along, and those of the exports since', () => {
  const history = new History('suite').add('opened', 'a=1 b=1');
  for (const cases of ['a=2 b=1', 'a=3 b=1', 'a=4 b=1']) {
    history.add('merged', cases).add('exported', `${cases} c=1`);
    expect(history.closestTo(cases)).toBe(`merged ${cases}`);
    expect(history.undo().closestTo(`${cases} c=1`)).toBe('opened a=1 b=1');
  }
});

test('a merge’s id is part of its edit', () => {
  const draft = state('a=1', { merges: ['first'] });
  draft.apply(withMergeNoted(draft, { label: '', assignments: [] }, 'second').assignments);
  expect(draft.settings.merges).toEqual(['first', 'second']);
});

test('few are kept, no two alike, and exports never push out what was opened', () => {
  const history = new History('suite').add('opened', 'a=0');
  for (let at = 1; at <= 40; at++) history.add('exported', `a=${at}`).add('exported', `a=${at}`);
  expect(history.candidates.map(({ id }) => id)).toEqual([
    'opened a=0',
    ...[38, 39, 40].map((at) => `exported a=${at}`),
  ]);
  expect(history.log.length).toBeLessThan(15);
});

test('none is proposed where the true one may have been dropped', () => {
  const history = new History('suite');
  for (const more of ['', ' b=1', ' b=1 c=1', ' b=1 c=1 d=1'])
    history.add('exported', `a=1${more}`);
  expect(history.closestTo('a=2')).toBeUndefined();
  expect(history.closestTo('a=1 b=1')).toBe('exported a=1 b=1');
  expect(history.closestTo('a=2 b=1 c=1')).toBe('exported a=1 b=1 c=1');
});

test('two people who made the same corrections do not descend from each other', () => {
  const history = new History('file')
    .add('exported', 'a=1 b=1 c=1')
    .add('merged', 'a=2! b=2! c=2!');
  expect(history.closestTo('a=2! b=2! c=1')).toBe('exported a=1 b=1 c=1');
  expect(history.closestTo('a=2! b=2! c=2!')).toBe('merged a=2! b=2! c=2!');
});

test('what a filtered part lacks only breaks a tie', () => {
  const history = new History('file').add('exported', 'a=1').add('exported', 'a=2 b=1 c=1 d=1');
  expect(history.closestTo('a=2')).toBe('exported a=2 b=1 c=1 d=1');
  expect(history.closestTo('a=3')).toBe('exported a=1');
});
