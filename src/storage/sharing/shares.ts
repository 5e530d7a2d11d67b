import type { Change } from '#core/model/change';
import type { DatasetContent } from '#core/model/dataset';
import { Problem } from '#core/model/problem';
import type { JournalEntry } from '#core/model/edits/replica';
import { teamAuthor, type Share } from '#core/sharing/link/status';
import type {
  DocumentUpdate,
  KeptShare,
  LoadedShare,
  ShareStorage,
} from '#core/sharing/link/storage';
import { prepareEntry, type PreparedEntry } from '../change-parts';
import { announce, announceLink, type JournalTail, type TabChannel } from '../channel';
import { database, reconnectIfFailed, type DatasetSummary, type ShareRecord } from '../database';
import { createDataset, isListed } from '../datasets';
import { entriesAfter, loadDataset, recordsAfter } from '../journal';
import { keysAfter } from '../keys-after';
import { asBlobIfLarge, asBytes, bytesOf } from './stored-updates';
import { readPreferences, updatePreferences } from '../preferences';
import { asFormerMember } from './former-member';
import { noteTerms } from './unchecked-terms';

/** Without the token. */
export function shareIn({ server, dataset, me, members, isSeeded, stop }: ShareRecord): Share {
  return { server, dataset, me, members, isSeeded, stop };
}

/** In the trash too. */
export async function datasetSharedAs(
  server: string,
  dataset: string,
): Promise<string | undefined> {
  return (await database.shares.get({ server, dataset }))?.datasetId;
}

/** Whether this browser has edits that the team may lack. */
export async function hasUnsent({
  datasetId,
  isSeeded,
  unsent,
  position,
}: ShareRecord): Promise<boolean> {
  if (!isSeeded || unsent?.length) return true;
  const unread = await recordsAfter(datasetId, position);
  return unread.some(({ change }) => change.author !== teamAuthor);
}

/** The dataset stays, as a local one. */
export async function eraseShare(datasetId: string): Promise<void> {
  const { shares, shareUpdates, shareNotes, preferences } = database;
  await database.transaction('rw', shares, shareUpdates, shareNotes, preferences, async () => {
    const share = await shares.get(datasetId);
    if (share)
      await updatePreferences(asFormerMember(await readPreferences(), datasetId, share.me.rater));
    for (const table of [shares, shareUpdates, shareNotes])
      await table.where({ datasetId }).delete();
  });
  announce(datasetId);
  announceLink(datasetId);
}

/** With `content`, it makes the dataset too. */
export async function storeShare(
  datasetId: string,
  { share, token, position, updates, unsettled }: KeptShare,
  content?: DatasetContent,
): Promise<void> {
  const tables = database.tables.filter(({ name }) => name !== 'journal');
  const store = (form: typeof asBytes): Promise<void> => {
    const records = updates.map((each) => ({ ...each, datasetId, update: form(each.update) }));
    return database.transaction('rw', tables, async () => {
      if (content) await createDataset(content, { id: datasetId });
      if (await database.shares.get(datasetId))
        throw new Problem('This dataset is shared already.');
      const base = await database.bases.get(datasetId);
      if (!base || base.foldedThrough > position)
        throw new Problem('The dataset changed while it was being shared. Try again.');
      await database.shares.add({ ...share, datasetId, token, position, unsettled });
      await database.shareUpdates.bulkAdd(records);
    });
  };
  // A browser may refuse Blobs, as in a private window. Any other failure is met again.
  await store(asBlobIfLarge).catch(() => store(asBytes));
  announce(datasetId);
  announceLink(datasetId);
}

/** An eval's page has no open sheet to keep the summary, and counts a run's paid calls by it. */
function summaryAfter(earlier: DatasetSummary, { assignments, time }: Change): DatasetSummary {
  let { name, description, caseCount } = earlier;
  for (const each of assignments) {
    if (each.to === 'case') caseCount += Number(!!each.after) - Number(!!each.before);
    if (each.to !== 'setting') continue;
    if (each.field === 'name') name = each.after ?? name;
    if (each.field === 'description') description = each.after;
  }
  return { ...earlier, name, description, caseCount, editedAt: time };
}

const mostInMessage = 100;

export class StoredShareOf implements ShareStorage {
  private loaded: ShareRecord | undefined;
  /** Of each document's stored updates. */
  private readonly keys = new Map<string, number[]>();
  private readonly ownEntries = new Map<number, Change>();
  /**
   * The end of the journal as the last arrival's transaction saw it, until a tab says that it has
   * moved. While a team works, reading it again for each arrival would be most of the link's cost.
   */
  private tail: JournalTail | undefined;
  private moves = 0;

  /** @param channel The one that tells of moves, which does not hear its own news. */
  constructor(
    private readonly datasetId: string,
    private readonly channel: TabChannel,
  ) {}

  forgetJournal(): void {
    this.tail = undefined;
    this.moves++;
  }

  /** Undefined if the dataset is not shared, or is in the trash. */
  async load(): Promise<LoadedShare | undefined> {
    const { datasetId } = this;
    await reconnectIfFailed();
    this.loaded = await database.shares.get(datasetId);
    if (!this.loaded || !(await isListed(datasetId))) return undefined;
    const { token, position, unsettled, unsent } = this.loaded;
    const [keys, records, { draft }] = await Promise.all([
      database.shareUpdates.where({ datasetId }).primaryKeys(),
      database.shareUpdates.where({ datasetId }).toArray(),
      loadDataset(datasetId, position),
    ]);
    const updates = await Promise.all(
      records.map(async ({ document, update }) => ({ document, update: await bytesOf(update) })),
    );
    updates.forEach(({ document }, at) => this.keysOf(document).push(keys[at] as number));
    return {
      share: shareIn(this.loaded),
      token,
      position,
      updates,
      unsettled,
      unsent,
      content: draft.content,
    };
  }

  async entriesAfter(position: number): Promise<JournalEntry[] | undefined> {
    const { tail } = this;
    if (tail?.after === position || tail?.entry.seq === position)
      return tail.after === position ? [tail.entry] : [];
    const [entries, ...checks] = await Promise.all([
      entriesAfter(this.datasetId, position, this.ownEntries),
      isListed(this.datasetId),
      this.isAsLoaded(),
    ]);
    this.ownEntries.clear();
    return checks.every(Boolean) ? entries : undefined;
  }

  async store(
    { share, updates, ...progress }: Omit<KeptShare, 'token'>,
    arrived?: Change,
  ): Promise<void> {
    const { datasetId, loaded, moves } = this;
    const { shares, shareUpdates, shareNotes, summaries } = database;
    const entry = arrived && prepareEntry(datasetId, arrived);
    const tables = [
      shares,
      shareUpdates,
      ...(entry ? [shareNotes, summaries, ...entry.tables] : []),
    ];
    const storeUpdate = async ({ document, update, isWhole }: DocumentUpdate): Promise<void> => {
      if (isWhole) await shareUpdates.bulkDelete(this.keysOf(document).splice(0));
      this.keysOf(document).push(await shareUpdates.add({ datasetId, document, update }));
    };
    const tail = await database.transaction('rw', tables, async () => {
      if (!loaded || !(await this.isAsLoaded())) return undefined;
      const [appended] = await Promise.all([
        entry && this.append(arrived, entry, progress.position),
        shares.put({ ...share, datasetId, token: loaded.token, ...progress }),
        ...updates.map(storeUpdate),
      ]);
      return appended;
    });
    if (!arrived) return;
    this.tail = moves === this.moves ? tail : undefined;
    this.channel.announce(
      datasetId,
      arrived.assignments.length <= mostInMessage ? tail : undefined,
    );
  }

  /** Gives the journal's end, if no tab has added to it since `after`. */
  private async append(
    change: Change,
    entry: PreparedEntry,
    after: number,
  ): Promise<JournalTail | undefined> {
    const { datasetId } = this;
    const { journal, summaries } = database;
    const [unread, seq, summary] = await Promise.all([
      keysAfter(journal, datasetId, after),
      entry.add(),
      summaries.get(datasetId),
      noteTerms(datasetId, change),
    ]);
    if (summary) await summaries.put(summaryAfter(summary, change));
    if (unread.every((each) => each === seq)) return { after, entry: { seq, change } };
    this.ownEntries.set(seq, change);
    return undefined;
  }

  private keysOf(document: string): number[] {
    const keys = this.keys.get(document) ?? [];
    this.keys.set(document, keys);
    return keys;
  }

  private async isAsLoaded(): Promise<boolean> {
    const stored = await database.shares.get(this.datasetId);
    const { loaded } = this;
    return !!stored && stored.dataset === loaded?.dataset && stored.token === loaded.token;
  }
}
