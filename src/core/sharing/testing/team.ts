import * as Y from 'yjs';
import type { Assignment, Change, Edit } from '#core/model/change';
import type { DatasetContent } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { followingAfter } from '#core/model/edits/following';
import { atOnce } from '#core/model/lists/steps';
import { newId } from '#core/model/ids';
import { renameNamesakes } from '#core/model/edits/namesakes';
import { Replica, type JournalEntry } from '#core/model/edits/replica';
import { UndoHistory } from '#core/model/edits/undo';
import { casePages, type Member, type Role } from '../documents';
import { FirstAnswers } from '../format/first-answers';
import { FirstCopy } from '../reading/first-copy';
import { SharedDataset } from '../shared-dataset';

type Update = readonly [document: string, update: Uint8Array];

export const memberOf = (role: Role, at: number): Member => ({
  id: `m${at}`,
  name: `Member ${at}`,
  rater: `rater${at}`,
  role,
});

export function firstCopyOf(members: readonly Member[], sent: readonly Update[]) {
  const copy = new FirstCopy('d', members);
  for (const document of [...copy.common, ...copy.pages])
    copy.take(
      document,
      sent.filter(([name]) => name === document).map(([, update]) => update),
    );
  return copy.finish();
}

/** One tab, its journal and its link. */
export class Browser {
  shared!: SharedDataset;
  replica!: Replica;
  readonly history = new UndoHistory();
  readonly journal: JournalEntry[] = [];
  /** What the link made of the journal and of arrivals, and its position. */
  private stored!: { updates: Update[]; position: number; unsettled?: string[] };
  private updates: Update[] = [];
  private position = 0;
  private base!: DatasetContent;

  constructor(
    private readonly team: Team,
    readonly member: Member,
    content?: DatasetContent,
  ) {
    this.open();
    if (content) {
      this.shared.seed(content, 1);
      this.base = structuredClone(content);
    } else {
      const copy = firstCopyOf(team.members, team.sent);
      this.base = structuredClone(copy.content);
      this.take(team.sent);
      this.shared.resume(copy.content, copy.unsettled);
      if (this.shared.arrivals().length > 0) throw new Error('The first copy lacks something.');
    }
    this.replica = new Replica(new Draft(this.base), 0);
    this.store();
  }

  get draft(): Draft {
    return this.replica.draft;
  }

  get rater() {
    return { id: this.member.rater };
  }

  get lost() {
    return this.shared.losses.filter(({ by }) => by === this.member.id);
  }

  perform(command: (draft: Draft) => Edit): void {
    this.record(this.history.perform(this.draft, command(this.draft)));
  }

  assign(...assignments: Assignment[]): void {
    this.perform(() => ({ label: '', assignments }));
  }

  undo(): void {
    this.record(this.history.undo(this.draft));
  }

  record(edit: Edit | undefined): void {
    if (edit?.assignments.length) this.replica.sent(this.append(edit.assignments, 'tab'));
  }

  take(updates: readonly Update[]): void {
    const { documents } = this.shared;
    for (const [name, update] of updates) Y.applyUpdate(documents.get(name)!, update, 'server');
  }

  /** Returns why parts were left out. */
  send(): string[] {
    const entries = this.journal.slice(this.position);
    this.position = this.journal.length;
    return entries.flatMap(({ change }) => {
      if (change.author !== 'link') return this.shared.send(change) ?? [];
      this.shared.accept(change.assignments);
      return [];
    });
  }

  /** `meanwhile` reaches the journal ahead of what arrived. */
  link(meanwhile?: () => void): void {
    this.send();
    const arrived = this.shared.arrivals(this.team.slice);
    meanwhile?.();
    if (arrived.length > 0) this.append(arrived, 'link');
    this.store();
  }

  /** What a sheet does after another tab's changes. */
  readJournal(): void {
    const applied = this.replica.receive(this.journal.slice(this.replica.seen));
    if (applied.length === 0) return;
    const { draft } = this;
    this.history.hear(draft, applied, this.member.rater);
    this.record({ label: '', assignments: draft.apply(renameNamesakes(draft).assignments) });
    this.record({ label: '', assignments: draft.apply(atOnce(followingAfter(draft, applied))) });
  }

  /** Loses what the link had not stored. */
  reload(): void {
    this.open();
    this.take(this.stored.updates);
    this.position = this.stored.position;
    const sheet = new Draft(this.base);
    for (const { change } of this.journal.slice(0, this.position)) sheet.apply(change.assignments);
    this.shared.resume(sheet.content, this.stored.unsettled);
  }

  private open(): void {
    this.shared = new SharedDataset('d', this.member.id, this.team.members);
    this.updates = [];
    for (const [name, doc] of this.shared.documents) {
      // Yjs would draw these at random.
      doc.clientID = (++this.team.clock * 7919) % 1_000_003;
      doc.on('update', (update: Uint8Array, origin: unknown) => {
        this.updates.push([name, update]);
        if (origin !== 'server') this.team.sent.push([name, update]);
      });
    }
  }

  private store(): void {
    this.stored = {
      updates: [...this.updates],
      position: this.position,
      unsettled: this.shared.unsettled,
    };
  }

  private append(assignments: readonly Assignment[], author: string): Change {
    const time = ++this.team.clock + (this.team.skews[this.team.members.indexOf(this.member)] ?? 0);
    const change = structuredClone({ label: '', assignments, id: newId(), author, time });
    this.journal.push({ seq: this.journal.length + 1, change });
    return change;
  }
}

export class Team {
  readonly members: Member[];
  readonly browsers: Browser[];
  /** Every update that a browser has made. */
  readonly sent: Update[] = [];
  clock = 1000;
  skews: number[] = [];
  /** How many cases a link reads at once. */
  slice?: number;

  /** The last member is a viewer, who has joined and opened nothing. */
  constructor(content: DatasetContent, roles: Role[] = ['owner', 'editor', 'editor']) {
    this.members = [...roles, 'viewer' as const].map(memberOf);
    const owner = new Browser(this, this.members[0]!, content);
    for (const each of this.members.slice(1)) this.admit(each);
    this.browsers = roles.map((_, at) => (at ? new Browser(this, this.members[at]!) : owner));
  }

  /** As the server does. */
  private admit({ id, rater }: Member): void {
    const answers = new FirstAnswers(rater);
    for (let page = 0; page < casePages; page++) {
      const updates = this.sent.filter(([name]) => name === `d/cases/${page}`);
      answers.takeFrom(
        page,
        updates.map(([, update]) => update),
      );
    }
    this.sent.push([`d/answers/${id}`, answers.finish()]);
  }

  joiner(): Browser {
    return new Browser(this, this.members.at(-1)!);
  }

  /** Exchanges everything until nobody has more to say. */
  settle(browsers = this.browsers): void {
    const said = () => browsers.reduce((sum, it) => sum + it.journal.length, this.sent.length);
    const taken = browsers.map(() => 0);
    for (let round = 0; round < 8 + (this.slice ? 60 : 0); round++) {
      const before = said();
      for (const each of browsers) each.send();
      browsers.forEach((each, at) => {
        each.take(this.sent.slice(taken[at]));
        taken[at] = this.sent.length;
        each.link();
        each.readJournal();
      });
      if (said() === before && !browsers.some(({ shared }) => shared.hasBacklog)) return;
    }
    throw new Error('The browsers echo each other.');
  }
}
