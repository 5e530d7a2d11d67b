import { addCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import type { Assignment, Change, Edit } from '#core/model/change';
import { cellOf, type DatasetContent } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { Replica, type JournalEntry } from '#core/model/edits/replica';
import { UndoHistory } from '#core/model/edits/undo';
import type { LinkRequest } from '../../link-status';
import type { FolderServer } from '../../protocol';
import { readFirst, type FirstReading } from '../first-reading';
import { Link } from '../link';
import type { LinkCommit, LinkNotes, LinkStorage } from '../storage';
import type { Team } from '../team';
import { MemoryFolder, suiteKey, type Files } from './memory-folder';

function replayed(content: DatasetContent, changes: readonly (readonly Assignment[])[]): Draft {
  const draft = new Draft(structuredClone(content));
  for (const assignments of changes) draft.apply(structuredClone(assignments));
  return draft;
}

class MemoryLinkStorage implements LinkStorage {
  readonly journal: JournalEntry[] = [];
  readonly baseMoves: (readonly Assignment[])[] = [];
  notes: LinkNotes;
  foldedThrough = 0;
  sharedWith: Team | undefined;

  constructor(private readonly first: FirstReading) {
    this.notes = { branch: first.branch };
  }

  append(change: Change) {
    this.journal.push({ seq: this.journal.length + 1, change: structuredClone(change) });
  }

  sheetAt(seen = this.journal.length): Draft {
    const changes = this.journal.slice(0, seen).map(({ change }) => change.assignments);
    return replayed(this.first.content, changes);
  }

  async load() {
    const seen = Math.max(this.foldedThrough, this.notes.position ?? 0);
    return {
      suite: suiteKey,
      notes: structuredClone(this.notes),
      base: replayed(this.first.base, this.baseMoves),
      sheet: this.sheetAt(seen),
      seen,
      entries: this.journal.slice(this.foldedThrough, seen),
    };
  }

  async entriesAfter(seen: number) {
    return seen < this.foldedThrough ? undefined : structuredClone(this.journal.slice(seen));
  }

  async team() {
    return this.sharedWith;
  }

  async commit({ toBase, notes, toSheet }: LinkCommit) {
    if (toSheet) {
      const arrived = this.journal.slice(toSheet.seen);
      if (arrived.some(({ change }) => toSheet.isBlockedBy(change))) return false;
      this.append(toSheet.change);
    }
    this.baseMoves.push(structuredClone(toBase));
    this.notes = { ...this.notes, ...structuredClone(notes) };
    return true;
  }
}

/** A folder, a link and a tab, which sees the link's changes only when it catches up. */
export class World {
  readonly storage: MemoryLinkStorage;
  readonly history = new UndoHistory();
  readonly tab: Replica;
  link!: Link;
  /** Called before and after each call that the link makes. */
  onCall: ((name: string, moment: 'before' | 'after') => void) | undefined;
  time = 0;
  wasReportedBehind = false;
  private life = { isOver: false };

  constructor(
    readonly folder: MemoryFolder,
    first: FirstReading,
  ) {
    this.storage = new MemoryLinkStorage(first);
    this.tab = new Replica(this.storage.sheetAt(), 0);
    this.restart();
  }

  /** With `saved`, the dataset that the files were made from. */
  static async of(files: Files, saved?: DatasetContent): Promise<World> {
    const folder = new MemoryFolder(files);
    const first = await readFirst(folder as unknown as FolderServer, suiteKey, saved);
    const world = new World(folder, { ...first, content: saved ?? first.content });
    await world.sync();
    return world;
  }

  /** Kills the link, which can then do nothing more, and starts another. */
  restart() {
    this.life.isOver = true;
    const life = (this.life = { isOver: false });
    const pass = (name: string, moment: 'before' | 'after') => {
      if (!life.isOver) this.onCall?.(name, moment);
      if (life.isOver) throw new Error('Killed.');
    };
    const watched = <Target extends object>(target: object) =>
      new Proxy(target as Target, {
        get:
          (_, name: string) =>
          async (...given: unknown[]) => {
            pass(name, 'before');
            const result = await target[name](...given);
            pass(name, 'after');
            if (name === 'write' && !this.folder.isServed) await this.folder.state();
            return result;
          },
      });
    this.link = new Link(
      suiteKey,
      watched(this.folder),
      watched(this.storage),
      () => (this.wasReportedBehind = this.link.isBehind),
      () => this.time,
    );
  }

  /** Does something once, at that moment of the link's work. */
  once(name: string, moment: 'before' | 'after', act: () => void) {
    this.onCall = (...call) => {
      if (call[0] !== name || call[1] !== moment) return;
      this.onCall = undefined;
      act();
    };
  }

  get sheet(): Draft {
    return this.tab.draft;
  }

  get status() {
    return this.link.status!;
  }

  catchUp() {
    const entries = structuredClone(this.storage.journal.slice(this.tab.seen));
    this.tab.receive(entries);
    for (const { change } of entries) {
      if (change.undo === 'ends') this.history.forget();
      if (change.undo === 'joins') this.history.join(this.sheet, change.assignments);
    }
  }

  publish(edit: Edit | undefined) {
    if (!edit) return;
    const { label, assignments } = edit;
    const change = { label, assignments, id: newId(), author: 'rater1', time: this.time };
    this.tab.sent(change);
    this.storage.append(change);
  }

  edit(command: (draft: Draft) => Edit) {
    this.publish(this.history.perform(this.sheet, command(this.sheet)));
  }

  undo() {
    this.publish(this.history.undo(this.sheet));
  }

  /** The case whose first cell is this text. */
  caseOf(first: string) {
    return this.sheet.cases.find((each) => cellOf(each, this.sheet.columns[0].id) === first)!;
  }

  type(first: string, name: string, text: string) {
    const write = { id: this.caseOf(first).id, column: this.sheet.columnNamed(name)!.id, text };
    this.edit((draft) => writeCells(draft, [write]));
  }

  add(row: Record<string, string>) {
    const cells = Object.entries(row).map(([name, text]) => [
      this.sheet.columnNamed(name)!.id,
      text,
    ]);
    this.edit((draft) => addCases(draft, [{ cells: Object.fromEntries(cells) }]));
  }

  column(name: string): string[] {
    return this.sheet.cases.map((each) => cellOf(each, this.sheet.columnNamed(name)!.id));
  }

  async poll() {
    this.time += 5000;
    await this.link.poll();
  }

  async sync() {
    await this.poll();
    await this.poll();
    this.catchUp();
  }

  async ask(request: LinkRequest) {
    await this.link.ask(request);
    this.catchUp();
  }

  /** The files, read afresh. */
  async onDisk(): Promise<Draft> {
    return new Draft((await readFirst(this.folder as unknown as FolderServer, suiteKey)).content);
  }
}
