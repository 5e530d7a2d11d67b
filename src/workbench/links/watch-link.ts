import { openLinkChannel } from '#storage/channel';
import { database } from '#storage/database';
import type { Sheet } from '#workbench/session/sheet';
import type { Workbench } from '#workbench/session/workbench';

const watched = new WeakSet<Sheet>();

/** For as long as the sheet is open, joins its link if it has or gets one. Only then is that code loaded. */
export function watchLink(workbench: Workbench): void {
  const { sheet, id } = workbench;
  if (sheet.frozen || watched.has(sheet)) return;
  watched.add(sheet);
  const check = (): void => {
    database.links
      .get(id)
      .then(async (link) => {
        if (link ?? sheet.objection) (await import('./link')).setLink(workbench, link?.suite);
      })
      // Storage that cannot be read has a banner of its own.
      .catch(() => undefined);
  };
  const channel = openLinkChannel((changed) => changed === id && check());
  sheet.subscribe({ onClosed: () => channel.close() });
  check();
}
