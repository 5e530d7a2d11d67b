import { expect, test } from 'vitest';
import { Draft } from '#core/model/draft';
import { atOnce } from '#core/model/lists/steps';
import { assignModes, proposeModes } from './ask';
import { analysisOf, confirmAnalysis, countOverwritten, withoutMode } from './modes';

const failures = Array.from({ length: 60 }, (_, n) => ({
  id: `c${n}`,
  feedback: n === 59 ? 'Inventa el plazo' : '',
  input: `q: ${n}`,
  output: 'x',
  failedChecks: '',
}));
const modes = ['a', 'b'].map((name) => ({ id: name, name, description: 'd', criterion: 'c' }));

function analystSaying(answer) {
  const requests: string[] = [];
  const chat = async ({ messages }) => {
    requests.push(messages[0].content);
    return { text: JSON.stringify(answer(messages[0].content)), finishReason: 'stop' };
  };
  return { requests, analyst: { services: { concurrency: 1, chat }, model: 'm', onProgress() {} } };
}

test('more failures than a request holds are read in batches, feedback first, and merged', async () => {
  const { analyst, requests } = analystSaying(() => ({ modes }));
  expect(await proposeModes(analyst, failures)).toHaveLength(2);
  expect(requests).toHaveLength(4);
  expect(requests[0]).toContain('{"case":1,"feedback":"Inventa el plazo"');
  expect(requests[3]).toContain('<proposals-');
});

test('a single mode is refused in plain words, unless it is only one batch’s', async () => {
  const single = analystSaying(() => ({ modes: modes.slice(1) })).analyst;
  await expect(proposeModes(single, failures.slice(0, 5))).rejects.toThrow(
    /^The model proposed only one failure mode, “b”/,
  );
  const { analyst } = analystSaying((sent) => ({
    modes: sent.includes('<proposals-') ? modes : modes.slice(1),
  }));
  expect(await proposeModes(analyst, failures)).toHaveLength(2);
});

test('a reply that skips a case labels none of its batch', async () => {
  const { analyst } = analystSaying((sent) => ({
    assignments: Array.from({ length: sent.includes('Inventa') ? 25 : 3 }, (_, n) => ({
      case: n + 1,
      mode: 2,
    })),
  }));
  const labels = new Map();
  const assigning = assignModes(analyst, modes, failures, (some) =>
    some.forEach((mode, id) => labels.set(id, mode)),
  );
  await expect(assigning).rejects.toThrow('exactly once');
  expect([...labels.values()]).toEqual(Array(25).fill('b'));
});

test('a rename overwrites no label, and a merge moves them', () => {
  const cases = ['a', 'b'].map((name, n) => ({
    id: name,
    order: `a${n}`,
    cells: {},
    failureMode: name,
  }));
  const draft = new Draft({
    settings: { name: '', failureModes: modes },
    columns: [],
    criteria: [],
    cases,
  });
  const renamed = { ...analysisOf(draft), modes: modes.with(0, { ...modes[0]!, name: 'z' }) };
  expect(countOverwritten(draft, renamed)).toBe(0);
  const merged = withoutMode(renamed, modes[1]!, 'a');
  expect(countOverwritten(draft, merged)).toBe(1);
  draft.apply(atOnce(confirmAnalysis(draft, merged)).assignments);
  expect(draft.cases.map(({ failureMode }) => failureMode)).toEqual(['z', 'z']);
});
