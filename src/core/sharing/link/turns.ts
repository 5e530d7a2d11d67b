import type { Change } from '#core/model/change';
import { newId } from '#core/model/ids';
import { Problem } from '#core/model/problem';
import type { JournalEntry } from '#core/model/edits/replica';
import type { SharedDataset } from '../shared-dataset';
import { Chore } from './chore';
import { isCutOff, teamAuthor, type Findings, type Share } from './status';
import type { KeptShare, LoadedShare, ShareStorage } from './storage';
import { UpdateLog } from './update-log';

interface TurnsHost {
  readonly storage: ShareStorage;
  readonly signal: AbortSignal;
  readonly share: () => Share;
  readonly mayStart: () => boolean;
  readonly onChange: () => void;
  /** The dataset is no longer shared as it was when loaded. */
  readonly onGone: () => void;
  readonly onFailure: (error: unknown) => Promise<void>;
}

/** Arrivals that go on this long with no news will never settle. A change to every case takes 40. */
const mostEchoes = 200;

/** While a team works, the next arrival comes sooner, and the position is stored with that. */
const positionDelay = 200;

/** Stands for edits that no document took. No role may write it. */
const noDocument = '';

const isSameList = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((each, at) => each === b[at]);

/** Keeps the journal and the documents in step, one turn at a time. */
export class Turns {
  readonly chore: Chore;
  /** The last journal entry that the documents include. */
  position: number;
  /** The documents with edits of this browser's that the server may lack. */
  unsent: readonly string[];
  findings: Findings = { losses: [], skipped: [] };
  private readonly updates: UpdateLog;
  private stored: Pick<KeptShare, 'share' | 'position' | 'unsettled' | 'unsent'>;
  private isSending = false;
  private hasFindings = false;
  private echoes = 0;
  private positionTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly shared: SharedDataset,
    { share, position, updates, unsettled, unsent = [], content }: LoadedShare,
    private readonly host: TurnsHost,
  ) {
    this.position = position;
    this.unsent = unsent;
    this.stored = { share, position, unsettled, unsent };
    this.chore = new Chore(() => this.turn().catch(host.onFailure), host.mayStart, host.onChange);
    this.updates = new UpdateLog((document) => {
      this.echoes = 0;
      if (!this.isSending) this.chore.ask();
      else this.noteUnsent(document);
    });
    this.updates.watch(shared.documents, updates);
    shared.resume(content, unsettled);
  }

  /** A new member has brought a document. */
  watchDocuments(): void {
    this.updates.watch(this.shared.documents);
  }

  /** The server has stored all that was sent. */
  onAcknowledged(): void {
    if (this.unsent.length === 0 || this.isSending) return;
    this.unsent = [];
    this.chore.ask();
  }

  /** @param mayWait A new position alone need not be stored yet. */
  async store(mayWait = false, arrived?: Change): Promise<void> {
    const { position, unsent, stored } = this;
    const share = this.host.share();
    const updates = this.updates.take();
    const { unsettled } = this.shared;
    const isAsStored =
      share === stored.share &&
      (mayWait || position === stored.position) &&
      unsent === stored.unsent &&
      !unsettled === !stored.unsettled;
    clearTimeout(this.positionTimer);
    if (updates.length === 0 && isAsStored && !arrived) {
      if (position !== stored.position)
        this.positionTimer = setTimeout(() => this.chore.look(), positionDelay);
      return;
    }
    await this.host.storage.store({ share, position, updates, unsettled, unsent }, arrived);
    this.stored = { share, position, unsettled, unsent };
  }

  /** Sends what the journal holds, and only then appends what has arrived. */
  private async turn(): Promise<void> {
    const { storage, signal } = this.host;
    const entries = await storage.entriesAfter(this.position);
    if (!entries) return this.host.onGone();
    if (entries.length > 0) this.chore.begin();
    this.isSending = true;
    // Edits wait for the list of members, which may say that the newer data's writer was revoked.
    if (this.host.share().stop?.reason !== 'newer') for (const entry of entries) this.take(entry);
    // A copy that is cut off keeps whatever is done to it.
    const { stop } = this.host.share();
    const assignments = stop ? [] : this.shared.arrivals();
    if (this.shared.hasBacklog && !stop) this.chore.ask();
    // Findings come with arrivals, of which a link that opens stopped has none.
    if (!this.hasFindings && stop && stop.reason !== 'newer') this.shared.survey();
    this.hasFindings = true;
    this.isSending = false;
    this.noteFindings();
    // Reading its own appends again after a kill does no harm.
    const isEcho =
      entries.length > 0 && entries.every(({ change }) => change.author === teamAuthor);
    if (assignments.length === 0 || signal.aborted) return this.store(isEcho);
    if (++this.echoes > mostEchoes) {
      await this.store();
      throw new Problem('The sheet cannot take a teammate’s edit.');
    }
    const stamp = { id: newId(), author: teamAuthor, time: Date.now() };
    await this.store(false, { ...stamp, label: 'a teammate’s edit', assignments });
    this.chore.ask();
  }

  private take({ seq, change }: JournalEntry): void {
    if (change.author === teamAuthor) this.shared.accept(change.assignments);
    else {
      const objection = this.shared.send(change);
      // The copy was its holder's to edit, and the team's arrivals would take this edit back.
      if (objection && isCutOff(this.host.share())) this.noteUnsent(noDocument);
      this.echoes = 0;
    }
    this.position = seq;
  }

  private noteUnsent(document: string): void {
    if (!this.unsent.includes(document)) this.unsent = [...this.unsent, document];
  }

  private noteFindings(): void {
    const { losses, skipped } = this.shared;
    const isSame =
      isSameList(losses, this.findings.losses) && isSameList(skipped, this.findings.skipped);
    if (!isSame) this.findings = { losses, skipped };
  }
}
