import type { Table } from 'dexie';
import { keptAfterDeletionMs, type Run } from '#core/evals/model';
import { isSame } from '#core/model/entries';
import { counted } from '#core/model/wording';
import { mayWrite } from '#core/sharing/documents';
import { Agreement, type Memory } from '#core/sharing/evals/agreement';
import { Entries, everWritten, mapIn, writeTo } from '#core/sharing/evals/entries';
import { overwrittenIn } from '#core/sharing/evals/overwritten';
import { reconcile, type Reconciled } from '#core/sharing/evals/reconcile';
import { Blobs } from '#core/sharing/evidence/blobs';
import { Unreadables } from '#core/sharing/evidence/unreadables';
import type { Companion, CompanionContext } from '#core/sharing/link/companion';
import { announce, openChannel } from '../../channel';
import { database } from '../../database';
import { eraseSheet } from '../../datasets';
import { evalsTopic } from '../../evals/eval-changes';
import { dropUnusedSnapshots } from '../../evals/snapshots';
import { fetchedRun, LinkEnded, Notes, sentRun } from '../notes';
import { noteOverwritten } from './overwritten';
import { RunTransfer, type Fetched, type Sent } from './run-transfer';
import { SnapshotTransfer } from './snapshot-transfer';

const memoryNote = 'evals';
/** A run stores results many times a second, which wait this long to make one part. */
const gatherMs = 500;
/** Rounds in which no awaited verdict moved, after which the status no longer waits for them. */
const mostIdleRounds = 60;

async function putChanged<Item>(
  table: Table,
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string,
): Promise<boolean> {
  const stored = new Map(before.map((each) => [keyOf(each), each]));
  const changed = after.filter((each) => !isSame(each, stored.get(keyOf(each))));
  await table.bulkPut(changed);
  return changed.length > 0;
}

/** Brings evals, snapshots and runs to every member of a shared dataset. */
export class EvalSharing implements Companion {
  unread: string | undefined;
  private readonly notes: Notes;
  private readonly snapshots: SnapshotTransfer;
  private readonly runs: RunTransfer;
  /** The keys that the document had when it was read from storage. */
  private readonly storedKeys: ReadonlySet<string>;
  /** By a run's id or a snapshot's hash. */
  private readonly unreadables: Unreadables;
  private ownRuns = new Set<string>();
  private hasBegun = false;
  private isGathering = false;
  private idleRounds = 0;

  constructor(private readonly link: CompanionContext) {
    const { datasetId, dataset, api, setup, wake, signal } = link;
    const blobs = new Blobs(api, dataset);
    this.notes = new Notes(link);
    this.unreadables = new Unreadables(link);
    this.snapshots = new SnapshotTransfer(datasetId, blobs, this.notes);
    this.runs = new RunTransfer(link, blobs, this.notes, this.snapshots);
    this.storedKeys = new Set(everWritten(setup).keys());
    mapIn(setup).observe((_, { local }) => local || wake());
    const channel = openChannel((moved) => {
      this.isGathering ||= this.ownRuns.has(moved);
      if (moved === evalsTopic(datasetId) || this.ownRuns.has(moved)) wake();
    });
    signal.addEventListener('abort', () => channel.close());
  }

  async exchange(): Promise<void> {
    if (this.isGathering) await new Promise((resolve) => setTimeout(resolve, gatherMs));
    this.isGathering = false;
    const awaited = this.runs.awaited;
    this.runs.awaited = 0;
    try {
      const wanted = await this.settle();
      await this.cleanUp(wanted);
      await this.send(wanted);
      await this.fetch(wanted);
      await this.settle();
      this.hasBegun = true;
    } catch (error) {
      if (!(error instanceof LinkEnded)) throw error;
    }
    this.idleRounds = this.runs.awaited === awaited ? this.idleRounds + 1 : 0;
    if (this.runs.awaited > 0 && this.idleRounds < mostIdleRounds) {
      this.isGathering = true;
      this.link.wake();
    }
  }

  /** One transaction, so that a tab's change is wholly before it or wholly after. */
  private async settle(): Promise<Reconciled> {
    const { datasetId, setup, me } = this.link;
    const { evals, runs, snapshots, snapshotPages } = database;
    const { result, memory, isChanged } = await this.notes.transaction(
      [evals, runs, snapshots, snapshotPages],
      async () => {
        const records = {
          datasetId,
          evals: await evals.where({ datasetId }).toArray(),
          runs: await runs.where({ datasetId }).toArray(),
          snapshots: await snapshots.where({ datasetId }).toArray(),
        };
        const storedPages = await this.snapshots.storedPages();
        const earlier = await this.notes.get<Memory>(memoryNote);
        const writes = earlier?.writes.filter(({ key }) => !this.storedKeys.has(key)) ?? [];
        writeTo(setup, writes);
        const by = mayWrite(me(), { kind: 'setup' }) ? me().id : undefined;
        const known = { agreed: earlier?.agreed ?? {}, writes };
        const agreement = new Agreement(new Entries(setup), known, by, Date.now());
        const { sentSnapshots, sentPages } = this.snapshots;
        const { sentSetups, sheets } = this.runs;
        const moved = { sentSnapshots, sentPages, storedPages, sentSetups, sheets };
        const result = reconcile(records, agreement, moved);
        const changes = [
          await putChanged(evals, records.evals, result.evals, ({ id }) => id),
          await putChanged(runs, records.runs, result.runs, ({ id }) => id),
          await putChanged(snapshots, records.snapshots, result.snapshots, ({ hash }) => hash),
          result.expired.length > 0,
        ];
        for (const table of [evals, runs]) await table.bulkDelete([...result.expired]);
        await noteOverwritten(datasetId, overwrittenIn(agreement.entries, me().id));
        const { memory } = agreement;
        if (!isSame(memory, earlier)) await this.notes.set(memoryNote, memory);
        return { result, memory, isChanged: changes.includes(true) };
      },
    );
    writeTo(setup, memory.writes);
    this.runs.sheets.clear();
    this.ownRuns = new Set(
      result.runs.flatMap((run) => ((run.madeBy ?? run.figures) ? [] : run.id)),
    );
    if (isChanged) announce(datasetId);
    return result;
  }

  /** Erases the sheets that have no eval or run, and the snapshots that only they stood on. */
  private async cleanUp({ datasetId, teamRuns, keptToFetch, expired }: Reconciled): Promise<void> {
    if (this.hasBegun && expired.length === 0) return;
    const { bases, evals, runs, shareNotes } = database;
    const orphans = await this.notes.transaction([bases, evals, runs], async () => {
      const owners = new Set([
        ...teamRuns.map(({ id }) => id),
        ...(await evals.where({ datasetId }).primaryKeys()),
        ...(await runs.where({ datasetId }).primaryKeys()),
      ]);
      const sheets = await bases.where({ 'frozen.datasetId': datasetId }).toArray();
      return sheets.filter(({ id, frozen }) => frozen?.kind !== 'snapshot' && !owners.has(id));
    });
    for (const { id } of orphans) {
      await this.notes.transaction(database.tables, async () => {
        await eraseSheet(id);
        await shareNotes.bulkDelete([sentRun, fetchedRun].map((kind) => [datasetId, kind + id]));
      });
    }
    if (keptToFetch.length === 0)
      await dropUnusedSnapshots(datasetId, Date.now() - keptAfterDeletionMs);
  }

  private async send({ runs, runsToSend, snapshotsToSend }: Reconciled): Promise<void> {
    if (!mayWrite(this.link.me(), { kind: 'setup' })) return;
    for (const each of snapshotsToSend)
      await this.snapshots.send(each, new Entries(this.link.setup));
    const sent = await this.notes.startingWith<Sent>(sentRun);
    for (const run of runs.filter(({ madeBy }) => madeBy === undefined)) {
      const earlier = sent.get(run.id);
      if (!(this.hasBegun && earlier?.isWhole)) await this.runs.sendResults(run, earlier);
    }
    // All at once, so that they keep their order, and none seems unfinished that is not.
    if (this.runs.awaited === 0) for (const run of runsToSend) await this.runs.sendSetup(run);
  }

  private async fetch({ teamRuns, keptToFetch }: Reconciled): Promise<void> {
    const entries = new Entries(this.link.setup);
    const fetched = await this.notes.startingWith<Fetched>(fetchedRun);
    const isDue = ({ madeBy, figures }: Run): boolean => madeBy !== undefined && !figures;
    const due = teamRuns.filter(isDue).sort((a, b) => b.number - a.number);
    for (const run of due)
      await this.unreadables.attempt(run.id, () =>
        this.runs.fetch(run, entries, fetched.get(run.id)),
      );
    for (const { hash, ratedPages } of keptToFetch)
      await this.unreadables.attempt(hash, () => this.snapshots.fetch(hash, entries, ratedPages));

    const names = [...due.map(({ id }) => id), ...keptToFetch.map(({ hash }) => hash)];
    const causes = names.flatMap((name) => this.unreadables.causeOf(name) ?? []);
    if (entries.skipped > 0) causes.push(`${counted(entries.skipped, 'value')} failed the checks`);
    this.unread =
      causes[0] &&
      `Some of the team’s evals, runs or snapshots could not be read, and are left out: ${causes[0]}.`;
  }
}
