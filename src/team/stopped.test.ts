import { expect, test } from 'vitest';
import { until } from './testing/local-team';
import { firstCell, settled, sharedSet, type } from './testing/shared-set';

test('a copy that has stopped still lists the overwritten edits after each reload', async () => {
  const { maker, seat, join } = await sharedSet();
  const editor = await join('editor');
  await settled(editor);
  editor.setCut(true);
  type(editor, 'one');
  type(maker, 'another');
  await until(() => editor.link.state.position === editor.journal.length);
  editor.setCut(false);
  const lost = () => editor.link.state.findings.losses.map(({ value }) => value);
  await until(() => lost().length === 1);
  await settled(maker, editor);
  const [before, shown] = [lost(), firstCell(editor)];

  await seat.api.revokeMember(seat.dataset, editor.kept.share.me.id);
  await until(() => editor.kept.share.stop);
  for (let reloads = 0; reloads < 2; reloads++) {
    editor.reload();
    await expect.poll(lost, { timeout: 10_000 }).toEqual(before);
  }
  editor.read();
  expect(firstCell(editor)).toBe(shown);
});
