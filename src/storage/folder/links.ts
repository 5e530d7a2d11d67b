import type { FirstReading } from '#core/folder/link/first-reading';
import type { LinkCommit, LinkNotes, LinkStorage, StoredLink } from '#core/folder/link/storage';
import type { Team } from '#core/folder/link/team';
import type { Change } from '#core/model/change';
import { newId } from '#core/model/ids';
import { Problem } from '#core/model/problem';
import type { JournalEntry } from '#core/model/edits/replica';
import { eraseAncestor, linkAncestor, storeAncestor } from '../ancestors';
import { prepareEntry } from '../change-parts';
import { announce, announceLink } from '../channel';
import { database, reconnectIfFailed } from '../database';
import { createDataset, isListed } from '../datasets';
import { foldJournal } from '../fold';
import { entriesAfter, foldAtWeight, loadDataset, recordsAfter, weightOf } from '../journal';

export async function datasetLinkedTo(suite: string): Promise<string | undefined> {
  const link = await database.links.get({ suite });
  return link && (await isListed(link.datasetId)) ? link.datasetId : undefined;
}

export async function eraseLink(datasetId: string): Promise<void> {
  await database.transaction('rw', database.tables, async () => {
    await database.links.delete(datasetId);
    await database.linkNotes.where({ datasetId }).delete();
    await eraseAncestor(datasetId, linkAncestor);
  });
  announce(datasetId);
  announceLink(datasetId);
}

/** A suite has one dataset, so any other loses its link. With `isNew`, it makes the dataset too. */
export async function storeLink(
  datasetId: string,
  suite: string,
  { content, base, branch }: FirstReading,
  isNew: boolean,
): Promise<void> {
  const former = await database.links.get({ suite });
  if (former) await eraseLink(former.datasetId);
  const tables = database.tables.filter(({ name }) => name !== 'journal');
  await database.transaction('rw', tables, async () => {
    if (isNew) await createDataset(content, { id: datasetId });
    if (await database.links.get(datasetId))
      throw new Problem('This dataset is linked to a folder already. Unlink it first.');
    await storeAncestor(datasetId, linkAncestor, base, suite);
    await database.links.add({ datasetId, suite });
    await database.linkNotes.put({ datasetId, key: 'branch', value: branch });
  });
  announce(datasetId);
  announceLink(datasetId);
}

/** For a suite that has moved. The base stays, so the two merge as after any absence. */
export async function moveLink(datasetId: string, suite: string): Promise<void> {
  const former = await database.links.get({ suite });
  if (former?.datasetId === datasetId) return;
  if (former) await eraseLink(former.datasetId);
  const { links, ancestors } = database;
  await database.transaction('rw', links, ancestors, async () => {
    await links.update(datasetId, { suite });
    await ancestors.update([datasetId, linkAncestor], { label: suite });
  });
  announce(datasetId);
  announceLink(datasetId);
}

export class StoredLinkOf implements LinkStorage {
  /** As they were last loaded. Linking, moving or storing the dataset anew changes them. */
  private suite: string | undefined;
  private baseSheet: string | undefined;
  private generation: string | undefined;
  private readonly ownEntries = new Map<number, Change>();

  constructor(private readonly datasetId: string) {}

  async load(): Promise<StoredLink | undefined> {
    const { datasetId } = this;
    await reconnectIfFailed();
    const link = await database.links.get(datasetId);
    const ancestor = await database.ancestors.get([datasetId, linkAncestor]);
    if (!link || !ancestor || !(await isListed(datasetId))) return undefined;
    const records = await database.linkNotes.where({ datasetId }).toArray();
    const notes: LinkNotes = Object.fromEntries(records.map(({ key, value }) => [key, value]));
    const base = await loadDataset(ancestor.sheet);
    const weight = base.entries.reduce((sum, { change }) => sum + weightOf(change), 0);
    if (weight >= foldAtWeight)
      await foldJournal(ancestor.sheet, { ...base, content: base.draft.content }, base);
    const { draft, seen, entries, generation } = await loadDataset(datasetId, notes.position);
    this.suite = link.suite;
    this.baseSheet = ancestor.sheet;
    this.generation = generation;
    return { suite: link.suite, notes, base: base.draft, sheet: draft, seen, entries };
  }

  async entriesAfter(seen: number): Promise<JournalEntry[] | undefined> {
    const entries = await entriesAfter(this.datasetId, seen, this.ownEntries);
    this.ownEntries.clear();
    return (await this.isAsLoaded(seen)) ? entries : undefined;
  }

  private isAsLoaded(seen: number): Promise<boolean> {
    const { datasets, bases, ancestors } = database;
    return database.transaction('r', datasets, bases, ancestors, async () => {
      const [stored, ...checks] = await Promise.all([
        bases.get(this.datasetId),
        isListed(this.datasetId),
        this.hasSameBase(),
      ]);
      const isSame = !!stored && stored.generation === this.generation;
      return isSame && stored.foldedThrough <= seen && checks.every(Boolean);
    });
  }

  private async hasSameBase(): Promise<boolean> {
    const ancestor = await database.ancestors.get([this.datasetId, linkAncestor]);
    return !!ancestor && ancestor.sheet === this.baseSheet && ancestor.label === this.suite;
  }

  async team(): Promise<Team | undefined> {
    const share = await database.shares.get(this.datasetId);
    return share && (await import('#core/sharing/link/folder-terms')).teamOf(share);
  }

  async commit({ toBase, notes, toSheet }: LinkCommit): Promise<boolean> {
    const { datasetId, baseSheet = '' } = this;
    const { ancestors, linkNotes, summaries } = database;
    // Asked beforehand: with `bases` in the transaction, tabs' edits would wait behind a fold.
    if (toSheet && !(await this.isAsLoaded(toSheet.seen))) return false;
    const stamp = { id: newId(), author: '', time: Date.now(), label: 'agree' };
    const ofBase = prepareEntry(baseSheet, { ...stamp, assignments: toBase });
    const ofSheet = toSheet && prepareEntry(datasetId, toSheet.change);
    const tables = [ancestors, linkNotes, summaries, ...ofBase.tables, ...(ofSheet?.tables ?? [])];
    const isStored = await database.transaction('rw', tables, async () => {
      if (!(await this.hasSameBase())) return false;
      if (toSheet && ofSheet) {
        const { change, sheet, seen, isBlockedBy } = toSheet;
        const arrived = await recordsAfter(datasetId, seen);
        // Reading a large change here would hold up every tab's edits. The next turn does.
        if (arrived.some((entry) => entry.parts ?? isBlockedBy(entry.change))) return false;
        this.ownEntries.set(await ofSheet.add(), change);
        const { name, description } = sheet.settings;
        const { caseCount } = sheet;
        await summaries.update(datasetId, { name, description, caseCount, editedAt: change.time });
      }
      if (toBase.length > 0) await ofBase.add();
      await linkNotes.bulkPut(
        Object.entries(notes).map(([key, value]: [string, unknown]) => ({ datasetId, key, value })),
      );
      return true;
    });
    if (isStored && toSheet) announce(datasetId);
    return isStored;
  }
}
