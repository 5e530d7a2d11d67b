import { expose } from 'comlink';
import type { Incoming } from '#core/commands/incoming/incoming';
import { remediesFor } from '#core/formats/import-options';
import { distanceFrom, type AncestorChoice } from '#core/hand-over/closest';
import type { Case, CaseId, Settings, Setup } from '#core/model/dataset';
import { readIncoming, type IncomingRequest } from '#core/raters/read-incoming';
import { describeStorageFailure } from '#storage/failures';
import { ancestorNamed, chooseAncestor } from '#storage/hand-over-ancestors';
import type { ImportFailure } from './import-worker';

const pageSize = 1024;

/** `madeUpIds` are those among the page's cases. */
export type OnPage = (
  cases: readonly Case[],
  total: number,
  madeUpIds: readonly CaseId[],
) => unknown;

/** The cases go in pages, since receiving them all at once would freeze the page. */
async function send(
  cases: readonly Case[],
  onPage: OnPage,
  madeUpIds?: ReadonlySet<CaseId>,
): Promise<void> {
  for (let start = 0; start < cases.length; start += pageSize) {
    const page = cases.slice(start, start + pageSize);
    await onPage(
      page,
      cases.length,
      page.map(({ id }) => id).filter((id) => madeUpIds?.has(id)),
    );
  }
}

async function read(
  request: IncomingRequest,
  sheet: { readonly id: string; readonly merges: Settings['merges'] },
  onPage: OnPage,
): Promise<
  (Omit<Incoming, 'cases' | 'madeUpIds'> & { ancestors: AncestorChoice }) | ImportFailure
> {
  try {
    const incoming = await readIncoming(request);
    const { cases, madeUpIds, ...rest } = incoming;
    // A merge must work while storage does not.
    const ancestors = await chooseAncestor(sheet.id, 'file', sheet.merges, (ancestor) =>
      distanceFrom(ancestor, incoming),
    ).catch(() => ({ candidates: [] }));
    await send(cases, onPage, madeUpIds);
    return { ...rest, ancestors };
  } catch (error) {
    return { message: describeStorageFailure(error), remedies: remediesFor(error) };
  }
}

async function readAncestor(datasetId: string, name: string, onPage: OnPage): Promise<Setup> {
  const { cases, ...setup } = (await ancestorNamed(datasetId, name)).content;
  await send(cases, onPage);
  return setup;
}

const mergeWork = { read, readAncestor };
export type MergeWork = typeof mergeWork;

expose(mergeWork);
