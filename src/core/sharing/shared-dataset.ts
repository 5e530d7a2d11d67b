import type { Doc } from 'yjs';
import { answerIn, answerSetsOf } from '#core/model/labels/answer-sets';
import type { Assignment, Change, Edit } from '#core/model/change';
import type { Case, CaseId, ColumnId, DatasetContent } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { isSame, valueIn } from '#core/model/entries';
import { followingOnOpening } from '#core/model/edits/following';
import { Problem } from '#core/model/problem';
import { firstVariant, splitKey } from '#core/model/variants';
import { formatCount } from '#core/model/wording';
import { outputColumn } from '#core/view/sheet-columns';
import { bringBack, holdsValues } from './losses/bring-back';
import { catchUp, catchUpSetup, inOrder } from './reading/catch-up';
import { DocumentSet } from './format/document-set';
import { mayWrite, mostSharedCases, type Member } from './documents';
import { DueCases } from './reading/due-cases';
import { Findings } from './reading/findings';
import {
  answerAt,
  storedForm,
  targetOf,
  type Fields,
  type Item,
  type Kind,
  type Path,
} from './format/fields';
import type { LastChange } from './link/status';
import { objectionToEdit, objectionToKeys } from './permissions';
import { followed, itemsIn, listedKinds, readCases, readSetup } from './reading/read-content';
import { readItem, type Loss, type Skipped } from './reading/read-item';
import { pathKey, type Stamp } from './format/shared-document';
import type { Surroundings } from './reading/surroundings';
import { itemsTouched, Writes } from './format/write-change';

const casesAtOnce = 2500;

/**
 * A dataset as Yjs documents, for one member's browser. Begin with `seed` or `resume`. Then
 * give it every journal entry in order: its own to `accept`, and the rest to `send`.
 */
export class SharedDataset {
  /** Whether the last `arrivals` left cases for the next. */
  hasBacklog = false;
  private readonly set: DocumentSet;
  /** As of the last journal entry that it was given. */
  private sheet: Draft | undefined;
  /** The setup as last read. */
  private around: Surroundings | undefined;
  // What may differ between the sheet and the documents.
  private isSetupDue = true;
  private areAllDue = true;
  private readonly due = new DueCases();
  private readonly findings = new Findings();

  constructor(
    dataset: string,
    private readonly memberId: string,
    members: readonly Member[],
  ) {
    this.set = new DocumentSet(
      dataset,
      (kind, id) => this.touch(kind, id),
      (rater) => this.touchAnswersBy(rater),
    );
    this.setMembers(members);
  }

  /** By name. Updates may be applied to them at any time. */
  get documents(): Map<string, Doc> {
    return new Map([...this.set.byName].map(([name, { doc }]) => [name, doc]));
  }

  /** Everybody's, as of the last `arrivals`. */
  get losses(): Loss[] {
    return this.findings.losses;
  }

  /** As of the last `arrivals`. */
  get skipped(): Skipped[] {
    const stray = [...this.set.byName].flatMap(([name, { strayKeys }]) =>
      [...strayKeys].map((key): Skipped => {
        return { kind: 'settings', id: '', path: [key], cause: `it names nothing in ${name}` };
      }),
    );
    return this.findings.skipped.concat(stray);
  }

  /** The only cases that `resume` has to read again. Unset, it reads all. */
  get unsettled(): CaseId[] | undefined {
    return this.isSetupDue || this.areAllDue ? undefined : this.findings.unsettled(this.due);
  }

  /** A new member adds one to `documents`. */
  setMembers(members: readonly Member[]): void {
    this.set.addMembers(members);
  }

  seed(content: DatasetContent, time = Date.now()): void {
    if (!mayWrite(this.me, { kind: 'setup' })) throw new Problem('Only an editor can share cases.');
    if ([this.set.setup, ...this.set.pages].some(({ version }) => version > 0))
      throw new Problem('This dataset has been shared already.');
    if (content.cases.length > mostSharedCases) {
      throw new Problem(
        `This dataset has ${formatCount(content.cases.length)} cases; a shared one holds at most ${formatCount(mostSharedCases)}.`,
      );
    }
    const draft = new Draft(content);
    // An output that differs from its column is marked, or it would be read as following it.
    draft.apply(draft.assignInEach(followingOnOpening));
    const writes = new Writes(this.set, this.me, this.stamp('seed', time));
    const add = (kind: Kind, id: string, item: object): void => {
      const objection = objectionToKeys(kind, item);
      if (objection) throw new Problem(objection);
      writes.add({ kind, id, after: storedForm(kind, item) });
    };
    add('settings', '', draft.settings);
    for (const kind of listedKinds) for (const it of itemsIn(draft, kind)) add(kind, it.id, it);
    for (const each of draft.cases) add('case', each.id, each);
    writes.commit(true);
    this.resume(content);
  }

  /**
   * With the stored updates applied, and with the sheet and `unsettled` as of the position that was
   * stored with them.
   */
  resume(content: DatasetContent, unsettled?: readonly CaseId[]): void {
    this.sheet = new Draft(content);
    this.around = unsettled && readSetup(this.set, this.sheet);
    this.isSetupDue = true;
    this.areAllDue = !this.around;
    for (const id of unsettled ?? []) this.due.add(id);
  }

  /** Returns why a part of the change was left out, if so. `arrivals` then takes that part back. */
  send({ id, time, assignments }: Change): string | undefined {
    this.set.checkVersion();
    const writes = new Writes(this.set, this.me, this.stamp(id, time), this.isShown);
    this.accept(assignments);
    const touched = itemsTouched(assignments, this.draft.settings);
    writes.going = touched.filter(({ kind, after }) => !after && holdsValues(kind));
    for (const each of touched) writes.add(each);
    writes.commit();
    return objectionToEdit(assignments, this.me, this.set.members);
  }

  /**
   * What the sheet lacks, or while `hasBacklog` a part of it. They are given again until they come
   * back through `accept`.
   */
  arrivals(slice = casesAtOnce): Assignment[] {
    this.set.checkVersion();
    this.hasBacklog = false;
    // What they could not send stays in their copy.
    if (this.me.isRevoked) return [];
    const ofSetup = this.isSetupDue ? this.setupArrivals() : [];
    const { draft, around } = this;
    if (!ofSetup || !around) return [];
    if (this.areAllDue) for (const id of this.set.caseIds()) this.due.add(id);
    this.areAllDue = false;
    // A variant's values can be cleared only while the sheet has it.
    const isVariantGoing = ofSetup.some(({ to, after }) => to === 'variant' && !after);
    const ids = this.due.take(isVariantGoing ? Infinity : slice);
    this.hasBacklog = this.due.hasBacklog;
    const { read, gone } = readCases(this.set, ids, around, this.findings.note);
    const ofCases = [...ids].flatMap((id) => {
      const wanted = read.case(id);
      const isKnown = wanted ?? gone.has(id);
      const needed = isKnown ? catchUp({ kind: 'case', id }, draft.case(id), wanted) : [];
      if (needed.length === 0) return needed;
      if (inOrder(draft, around.setup, needed).length > 0) this.due.add(id);
      else this.findings.waiting.add(id);
      return needed;
    });
    return inOrder(draft, around.setup, ofSetup.concat(ofCases));
  }

  /** Works out `losses` and `skipped` for a copy that takes no arrivals, and leaves those due. */
  survey(): void {
    const around = readSetup(this.set, this.draft, this.findings.note);
    const ids = this.areAllDue ? this.set.caseIds() : this.due.all;
    if (around) readCases(this.set, ids, around, this.findings.note);
  }

  /** Takes assignments from `arrivals` at the place that the journal gave them. */
  accept(assignments: readonly Assignment[]): void {
    this.draft.apply(assignments);
    for (const each of assignments) {
      const { kind, id } = targetOf(each);
      this.touch(kind, id);
    }
  }

  /** The member who last changed a cell or an output, by its column's key, or else added its case. */
  lastChange(id: CaseId, column: ColumnId): LastChange | undefined {
    const item = { kind: 'case', id } as const;
    const entries = this.set.holding(item).entries(item);
    const { key, variant } = splitKey(column);
    const ofOutput = variant === firstVariant ? ['output'] : ['others', variant, 'output'];
    const path = key === outputColumn ? ofOutput : ['cells', column];
    const [last] = entries?.get(pathKey(path)) ?? entries?.get('') ?? [];
    return last && { by: last.by, time: last.time, isAddition: last.path.length === 0 };
  }

  /** For a sheet to perform: a deleted item, with the edits that its deleter had not seen. */
  bringBack(item: Item): Edit {
    return bringBack(this.set, this.draft, item, this.around);
  }

  /** Discards an overwritten value of one's own, in every browser. */
  dismiss({ key, ...item }: Loss): void {
    this.set.checkVersion();
    const { me } = this;
    const loss = readItem(this.set, item).losses.find((each) => each.key === key);
    if (loss?.cause !== 'overwritten' || loss.by !== me.id) return;
    const own = answerAt(loss.path)?.rater === me.rater && this.set.answers.get(me.rater);
    if (mayWrite(me, own ? { kind: 'answers', member: me.id } : { kind: 'setup' }))
      (own ? own.document : this.set.holding(item)).remove(key);
  }

  private get me(): Member {
    const me = this.set.members.find(({ id }) => id === this.memberId);
    if (!me) throw new Problem('You are not among the members of this shared dataset.');
    return me;
  }

  private get draft(): Draft {
    if (!this.sheet) throw new Error('Call seed or resume first.');
    return this.sheet;
  }

  private stamp(change: string, time: number): Stamp {
    return { change, by: this.memberId, time };
  }

  private touch(kind: Kind, id: string): void {
    if (kind !== 'case') this.isSetupDue = true;
    else if (!this.areAllDue) this.due.add(id);
  }

  /** What editors carried under a new member's rater id no longer counts by itself. */
  private touchAnswersBy(rater: string): void {
    if (this.areAllDue) return;
    this.touchCases((each) => answerSetsOf(each).some(({ answers }) => answerIn(answers, rater)));
  }

  /** Those of the sheet that fit, and those with values that the sheet does not show. */
  private touchCases(fits: (testCase: Case) => boolean): void {
    for (const each of this.draft.cases) if (fits(each)) this.due.add(each.id);
    for (const id of this.findings.cases()) this.due.add(id);
  }

  /** Also marks the cases that the setup's changes reach. Unset while there is no valid setup. */
  private setupArrivals(): Assignment[] | undefined {
    const { draft } = this;
    const around = readSetup(this.set, draft, this.findings.note);
    if (!around) return undefined;
    const reach = this.around ? around.reachSince(this.around) : 'all';
    if (reach === 'all') this.areAllDue = true;
    else if (reach)
      this.touchCases((each) => reach === 'holders' && !around.isWhole(each as unknown as Fields));
    this.around = around;
    const assignments = inOrder(draft, around.setup, catchUpSetup(draft, around.setup));
    this.isSetupDue = assignments.length > 0;
    return assignments;
  }

  private readonly isShown = (item: Item, path: Path, value: unknown): boolean => {
    const around = this.isSetupDue ? readSetup(this.set, this.draft) : this.around;
    // What is hidden with its column, variant or question looks empty, and nobody has seen it.
    if (!around || around.missingFor(path)) return false;
    return isSame(valueIn(this.shown(item, around), path), value);
  };

  private shown(item: Item, around: Surroundings): Fields | undefined {
    const { kind, id } = item;
    const { setup } = around;
    if (kind === 'settings') return storedForm(kind, setup.settings);
    const stored = kind === 'case' && (readItem(this.set, item, around).value as Case | undefined);
    const all =
      kind === 'case' ? followed(setup, stored ? [stored] : []).cases : itemsIn(setup, kind);
    return all.find((each) => each.id === id);
  }
}
