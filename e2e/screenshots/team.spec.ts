import { expect, test } from '@playwright/test';
import { changeSetting } from '#core/commands/settings';
import { perform } from '#core/commands/testing/labelled';
import { draftOf } from '#core/coverage/testing/draft';
import { ratingQuestion } from '#core/model/labels/questions';
import { atOnce } from '#core/model/lists/steps';
import { answer, finish } from '#core/raters/testing/labelling';
import { applyPlan, planSplit } from '#core/team/split';
import { readPage } from '../../src/cli/testing/manual';
import { review } from '../testing/raters';
import { openDraft } from '../testing/seed';
import { button } from '../testing/storage';
import { camera, takePicture } from './picture';

test.use(camera);

test('a team’s progress', async ({ page }) => {
  const lines = readPage('data/support-triage/cases.jsonl').trim().split('\n');
  const rows = lines.map((line) => {
    const { ticket, category, recorded_output } = JSON.parse(line);
    return { ticket, category, output: recorded_output };
  });
  const draft = draftOf(['ticket', 'category'], rows);
  perform(draft, (it) => changeSetting(it, 'name', 'Support triage'));
  const people = ['Rater 1', 'Rater 2', 'Rater 3'];
  const split = { people, overlap: 0.2, overlapSize: 2, seed: '1', keepsWork: true };
  const plan = finish(planSplit(draft, { ids: draft.caseIds, ...split }, { id: 'me' }));
  perform(draft, (it) => atOnce(applyPlan(it, plan)));
  for (const [at, name] of people.entries()) {
    const own = draft.cases.filter(({ assignedTo }) => assignedTo!.includes(name));
    for (const { id, cells, output } of own.slice(0, [5, 8, 2][at])) {
      const value = output!.text.includes(cells.category) ? 'good' : 'bad';
      answer(draft, id, ratingQuestion, at === 0 ? 'me' : name, value);
    }
  }
  await openDraft(page, draft);
  await button(page, 'Rater 1').click();
  await review(page, 'Team progress');
  await expect(page.getByRole('dialog')).toContainText('Rater 1 (you)');
  await takePicture(page, 'team');
});
