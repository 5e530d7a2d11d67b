import { openLinkChannel } from '#storage/channel';
import { database } from '#storage/database';
import { notify } from '#workbench/session/notices';
import type { Sheet } from '#workbench/session/sheet';
import type { Workbench } from '#workbench/session/workbench';

const notStarted =
  'Syncing could not start. Your edits are kept here; reload the page to send them.';

const watched = new WeakSet<Sheet>();

/**
 * For as long as the sheet is open, joins the links that it has or gets. Only then is their code
 * loaded. Resolves once the user's role is known, so that nothing is offered and then refused.
 */
export async function watchLink(workbench: Workbench): Promise<void> {
  const { sheet, frozen } = workbench;
  const id = frozen?.datasetId ?? workbench.id;
  if (watched.has(sheet)) return;
  watched.add(sheet);
  const onFailure = (): void => notify({ text: notStarted, isError: true, sheet });
  const checkFolder = async (): Promise<void> => {
    const link = frozen ? undefined : await database.links.get(id);
    if (link ?? sheet.objections.folder)
      await import('./link').then((code) => code.setLink(workbench, link?.suite), onFailure);
  };
  const checkTeam = async (): Promise<void> => {
    const share = await database.shares.get(id);
    if (share ?? sheet.objections.team)
      await import('./shared-sheet').then(
        (code) => code.setShared(workbench.of(), !!share),
        onFailure,
      );
  };
  // Storage that cannot be read has a banner of its own.
  const check = (): Promise<void> => {
    checkFolder().catch(() => undefined);
    return checkTeam().catch(() => undefined);
  };
  const channel = openLinkChannel((changed) => changed === id && void check());
  sheet.subscribe({ onClosed: () => channel.close() });
  await check();
}
