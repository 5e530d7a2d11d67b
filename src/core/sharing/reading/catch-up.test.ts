import { expect, test } from 'vitest';
import { startingDraft } from '#core/commands/testing/random-commands';
import type { Assignment } from '#core/model/change';
import { Team, type Browser } from '../testing/team';

const set = (id: string, field: string, after: unknown) =>
  ({ to: 'caseField', id, field, after }) as Assignment;

test('an output that a teammate has made is no longer due in my unfinished run', () => {
  const team = new Team(startingDraft().content, ['owner', 'editor']);
  const [me, teammate] = team.browsers as [Browser, Browser];
  const ids = me.draft.caseIds.slice(0, 3);
  team.settle();
  me.assign(...ids.map((id) => set(id, 'outputDue', 'prompt')));
  teammate.assign(
    set(ids[0], 'output', { text: 'Made' }),
    set(ids[1], 'output', { text: '', error: 'Refused' }),
  );
  team.settle();
  expect(ids.map((id) => me.draft.case(id)?.outputDue)).toEqual([undefined, 'prompt', 'prompt']);
});
