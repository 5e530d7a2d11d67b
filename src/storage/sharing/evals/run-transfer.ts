import type { Run } from '#core/evals/model';
import { isSame } from '#core/model/entries';
import { fingerprint } from '#core/model/fingerprint';
import { newId } from '#core/model/ids';
import { partSchema, setupSchema } from '#core/sharing/evals/blob-schemas';
import type { Entries } from '#core/sharing/evals/entries';
import { partsOf, progressOf } from '#core/sharing/evals/run-parts';
import type { Progress, SharedRun } from '#core/sharing/evals/schemas';
import { sharedIdOf } from '#core/sharing/evals/sheet-ids';
import { sharedSetup } from '#core/sharing/evals/without-keys';
import { BlobLog } from '#core/sharing/evidence/blob-log';
import type { Blobs } from '#core/sharing/evidence/blobs';
import type { CompanionContext } from '#core/sharing/link/companion';
import { teamAuthor } from '#core/sharing/link/status';
import { announce } from '../../channel';
import { database } from '../../database';
import { sheetBase } from '../../evals/frozen-sheets';
import { entriesAfter } from '../../journal';
import { StoredVerdictsOf } from '../shared-verdicts';
import { verdictKeys } from '../../verdicts';
import { fetchedRun, sentRun, type Notes } from '../notes';
import type { SnapshotTransfer } from './snapshot-transfer';

export interface Sent {
  /** The last entry of the run's journal that the parts hold. */
  readonly position: number;
  readonly parts: readonly string[];
  /** A fingerprint. */
  readonly progress?: number;
  readonly isWhole?: boolean;
}

export interface Fetched {
  readonly parts: number;
  readonly progress: Progress;
}

/** Moves runs' sheets. Verdicts travel apart, and a run counts as finished only after them. */
export class RunTransfer {
  readonly sentSetups = new Map<string, string>();
  readonly sheets = new Map<string, Progress>();
  /** How many of finished runs' verdicts were still under way. */
  awaited = 0;
  private readonly log: BlobLog;
  private readonly verdictLog: BlobLog;

  constructor(
    private readonly link: CompanionContext,
    private readonly blobs: Blobs,
    private readonly notes: Notes,
    private readonly snapshots: SnapshotTransfer,
  ) {
    this.log = new BlobLog(link.setup, 'runParts', link.wake);
    this.verdictLog = new BlobLog(link.setup, 'verdicts', () => this.awaited > 0 && link.wake());
  }

  async sendSetup({ id }: Run): Promise<void> {
    const base = this.sentSetups.has(id) ? undefined : await database.bases.get(id);
    if (base) this.sentSetups.set(id, await this.blobs.put(sharedSetup(base)));
  }

  /** `run` must have been read before this is called, so that it says no more than its sheet. */
  async sendResults(run: Run, earlier: Sent = { position: 0, parts: [] }): Promise<void> {
    this.list(run, earlier);
    if (earlier.isWhole) return;
    const journal = await entriesAfter(run.id, earlier.position);
    const isHeld = run.figures && !(await this.areVerdictsSent(run));
    const progress = isHeld ? undefined : progressOf(run);
    const hash = progress ? fingerprint(JSON.stringify(progress)) : earlier.progress;
    if (journal.length === 0 && hash === earlier.progress) return;
    const changes = journal.map(({ change }) => change);
    const parts = [...earlier.parts];
    for (const part of partsOf(changes, hash === earlier.progress ? undefined : progress)) {
      // The log goes by hash, so no two parts may be equal.
      parts.push(await this.blobs.put({ source: [run.id, parts.length], ...part }));
    }
    const position = journal.at(-1)?.seq ?? earlier.position;
    const sent: Sent = { position, parts, progress: hash, isWhole: !!progress?.figures };
    await this.notes.transaction([], () => this.notes.set(sentRun + run.id, sent));
    this.list(run, sent);
  }

  async fetch(run: Run, entries: Entries, earlier?: Fetched): Promise<void> {
    const fetched = await this.fetchParts(run, earlier ?? (await this.begin(run, entries)));
    const { progress } = fetched;
    if (isSame(progress, progressOf(run)) && (await database.runs.get(run.id))) return;
    if (progress.figures && !(await this.areVerdictsHere(run))) return;
    this.sheets.set(run.id, progress);
  }

  /** Again each time, as the link may have ended before the log was stored. */
  private list({ id }: Run, { parts }: Sent): void {
    const { datasetId, setup, me } = this.link;
    const [sheet, by, time] = [sharedIdOf(datasetId, id), me().id, Date.now()];
    setup.transact(() => {
      for (const [at, hash] of parts.entries())
        this.log.add({ hash, sheet, topic: String(at), by, time });
    });
  }

  private async begin(run: Run, entries: Entries): Promise<Fetched> {
    const { id, datasetId, evalId, snapshot } = run;
    const head = entries.value('run', sharedIdOf(datasetId, id)) as SharedRun;
    const setup = sharedSetup(await this.blobs.get(head.setup, setupSchema));
    await this.snapshots.fetch(snapshot, entries);
    const fetched: Fetched = { parts: 0, progress: { passes: [] } };
    await this.notes.transaction([database.bases], async () => {
      await database.bases.put(sheetBase(id, setup, { kind: 'run', datasetId, evalId, snapshot }));
      await this.notes.set(fetchedRun + id, fetched);
    });
    announce(id);
    return fetched;
  }

  private async fetchParts({ id, datasetId }: Run, earlier: Fetched): Promise<Fetched> {
    if (earlier.progress.figures) return earlier;
    const sheet = sharedIdOf(datasetId, id);
    const own = this.log.entries.filter((entry) => entry.sheet === sheet);
    const hashes = new Map(own.toReversed().map(({ topic, hash }) => [topic, hash]));
    let fetched = earlier;
    for (let hash; (hash = hashes.get(String(fetched.parts)));) {
      const { assignments, progress = fetched.progress } = await this.blobs.get(hash, partSchema);
      const stamp = { id: newId(), author: teamAuthor, time: Date.now() };
      const change = { ...stamp, label: 'a teammate’s run', assignments };
      const next = { parts: fetched.parts + 1, progress: progressOf(progress) };
      await this.notes.transaction([database.journal], async () => {
        if (assignments.length > 0) await database.journal.add({ datasetId: id, change });
        await this.notes.set(fetchedRun + id, next);
      });
      fetched = next;
      announce(id);
    }
    return fetched;
  }

  private async areVerdictsSent({ id }: Run): Promise<boolean> {
    const keys = await verdictKeys(id);
    const listed = new Set(this.verdictLog.entries.map(({ hash }) => hash));
    const receipts = await new StoredVerdictsOf(this.link).receipts();
    const sent = new Set(
      receipts.flatMap((each) => (listed.has(each.entry.hash) ? each.keys : [])),
    );
    return this.isNone(keys.filter((key) => !sent.has(key)));
  }

  private async areVerdictsHere({ id, datasetId }: Run): Promise<boolean> {
    const sheet = sharedIdOf(datasetId, id);
    const stored = new Set(await verdictKeys(id));
    const receipts = await new StoredVerdictsOf(this.link).receipts();
    const here = new Set(
      receipts.flatMap(({ entry, keys }) =>
        keys.every((key) => stored.has(key)) ? entry.hash : [],
      ),
    );
    return this.isNone(
      this.verdictLog.entries.filter((entry) => entry.sheet === sheet && !here.has(entry.hash)),
    );
  }

  private isNone({ length }: readonly unknown[]): boolean {
    this.awaited += length;
    return length === 0;
  }
}
