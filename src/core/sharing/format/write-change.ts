import type { Assignment } from '#core/model/change';
import type { Settings } from '#core/model/dataset';
import { isSame, withValue } from '#core/model/entries';
import { isObject } from '#core/model/json-text';
import type { Answer } from '#core/model/labels/questions';
import { firstVariant, variantsOf } from '#core/model/variants';
import type { DocumentSet } from './document-set';
import { mayWrite, type Member } from '../documents';
import {
  answerAt,
  differences,
  storedForm,
  targetOf,
  type Difference,
  type Fields,
  type Item,
  type Path,
} from './fields';
import { answersBy, earlierPath, OwnAnswers } from './own-answers';
import { objectionToKeys } from '../permissions';
import {
  pathKey,
  type Entry,
  type SharedDocument,
  type Stamp,
  type Write,
} from './shared-document';
import { ownersOf } from '../reading/surroundings';

/** Only the fields that the change assigns, unless it assigns the item. Unset, there is no item. */
interface Touched extends Item {
  readonly before?: Fields;
  readonly after?: Fields;
}

/** `settings` are the sheet's after the change. */
export function itemsTouched(assignments: readonly Assignment[], settings: Settings): Touched[] {
  const byItem = new Map<string, Item & { steps: [Path, Assignment][] }>();
  for (const each of assignments) {
    const { kind, id, path } = targetOf(each);
    const item = byItem.get(`${kind} ${id}`) ?? { kind, id, steps: [] };
    item.steps.push([path, each]);
    byItem.set(`${kind} ${id}`, item);
  }
  return [...byItem.values()].map(({ kind, id, steps }) => {
    const fold = (side: 'before' | 'after', list: typeof steps): object | undefined =>
      list.reduce<object | undefined>(
        (item, [path, each]) =>
          path.length > 0 ? item && withValue(item, path, each[side]) : (each[side] as object),
        {},
      );
    const before = fold('before', steps.toReversed());
    // Without its entry, a first variant that is alone only loses its name.
    const isUnnamed = kind === 'variant' && id === firstVariant && !settings.variants;
    const after = isUnnamed ? variantsOf({})[0] : fold('after', steps);
    const stored = (side?: object): Fields | undefined => side && storedForm(kind, side);
    return { kind, id, before: stored(before), after: stored(after) };
  });
}

/** The writes that one change comes to. What its author may not write is left out. */
export class Writes {
  private readonly planned = new Map<SharedDocument, Write[]>();
  private readonly isEditor: boolean;
  /** The columns, variants and questions that the change deletes. Their values can come back. */
  going: readonly Item[] = [];
  /** Unset if they may not answer. */
  private readonly mine: SharedDocument | undefined;

  constructor(
    private readonly documents: DocumentSet,
    private readonly me: Member,
    private readonly stamp: Stamp,
    /** Whether sheets are given this for what was written there, from which it can differ. */
    private readonly isShown: (item: Item, path: Path, value: unknown) => boolean = () => false,
  ) {
    this.isEditor = mayWrite(me, { kind: 'setup' });
    const mayAnswer = mayWrite(me, { kind: 'answers', member: me.id });
    this.mine = mayAnswer ? documents.answers.get(me.rater)?.document : undefined;
  }

  add({ before, after, ...item }: Touched): void {
    if (objectionToKeys(item.kind, after)) return;
    if (before && after) {
      this.edit(item, differences(item.kind, before, after));
      return this.claim(item, after, ({ path }) => path[0] === 'earlier');
    }
    const document = this.documents.holding(item);
    if (!this.isEditor || !(before ?? after)) return;
    const rivals = document.entries(item)?.get('');
    if (rivals && document.wasWritten(item, this.stamp.change, [])) return;
    const replaces = rivals?.filter((each, at) => at === 0 || each.isGone);
    const isGone = after ? undefined : true;
    this.plan(document, { ...item, path: [], value: after ?? before, isGone, rivals, replaces });
    if (!after) return rivals && this.keepUnseen(item, rivals[0], before);
    // Earlier edits of its fields still lie on top of it.
    const last = rivals?.[0].value;
    if (isObject(last)) this.edit(item, differences(item.kind, last, after), true);
    else this.claim(item, after);
  }

  /** Takes the author's answers in a case into their own document, where that lacks them. */
  claim(item: Item, stored: Fields, which: (each: { path: Path }) => boolean = () => true): void {
    if (item.kind !== 'case' || !this.mine) return;
    const answers = answersBy(this.me.rater, stored).filter(which);
    const own = answers[0] && new OwnAnswers(this.documents, item.id);
    for (const { path, answer } of answers)
      if (!own?.at(this.me.rater, path)) this.plan(this.mine, { ...item, path, value: answer });
  }

  /** With `begins`, the author's own document is marked as in use even if it gets no answer. */
  commit(begins = false): void {
    if (begins && this.mine) this.planned.set(this.mine, this.planned.get(this.mine) ?? []);
    for (const [document, writes] of this.planned) document.write(writes, this.stamp);
  }

  /** A deleted case's last value goes, and may hold more than its deleter's sheet showed. */
  private keepUnseen(item: Item, last: Entry, seen?: Fields): void {
    if (item.kind !== 'case' || last.isGone || !isObject(last.value)) return;
    const document = this.documents.holding(item);
    const entries = document.entries(item);
    for (const { path, before, after } of differences(item.kind, last.value, seen)) {
      const isCopy = this.documents.speaksForThemselves(answerAt(path)?.rater ?? '');
      if (after === undefined && !isCopy && !entries?.has(pathKey(path)))
        this.plan(document, { ...item, path, value: before, by: last.by });
    }
  }

  private edit(item: Item, changed: readonly Difference[], isRestoring = false): void {
    if (changed.length === 0) return;
    const document = this.documents.holding(item);
    const entries = document.entries(item);
    let own: OwnAnswers | undefined;
    for (const { path, before, after } of changed) {
      const cleared = this.going.length > 0 && after === undefined ? before : undefined;
      const put = (to: SharedDocument, rivals: Write['rivals'], value: unknown): void => {
        if (isRestoring && rivals && isSame(rivals[0].value, value)) return;
        // A value that the author had not seen stays behind theirs, so that its own author is told.
        let seen = before;
        if (rivals && !isSame(rivals[0].value, before) && this.isShown(item, path, before))
          seen = rivals[0].value;
        const replaces = rivals?.filter((each) => !isRestoring && isSame(each.value, seen));
        this.plan(to, { ...item, path, value, cleared, rivals, replaces });
      };
      const { rater, question = '' } = (item.kind === 'case' && answerAt(path)) || {};
      const carried = entries?.get(pathKey(path));
      if (rater === undefined || !this.documents.speaksForThemselves(rater)) {
        if (this.isEditor) put(document, carried, after);
        continue;
      }
      own ??= new OwnAnswers(this.documents, item.id);
      const [was, is] = [before, after] as [Answer?, Answer?];
      // The deleter's answers are left like anyone's, or only the deleter could bring them back.
      if (rater === this.me.rater && this.mine && !this.isGoing(path)) {
        put(this.mine, own.at(rater, path), is);
        // An editor may have copied it, even one who is offline.
        const earlier = was && earlierPath(question, was);
        if (earlier && !own.at(rater, earlier))
          this.plan(this.mine, { ...item, path: earlier, value: was });
      } else if (this.isEditor && (!is || own.hasSaid(rater, question, is))) {
        const value = own.at(rater, path) ? (is ?? was) : is;
        this.plan(document, { ...item, path, value, cleared, rivals: carried, replaces: carried });
      }
    }
  }

  private isGoing(path: Path): boolean {
    return ownersOf(path).some(({ kind, id }) =>
      this.going.some((each) => each.kind === kind && each.id === id),
    );
  }

  private plan(document: SharedDocument, write: Write): void {
    const writes = this.planned.get(document) ?? [];
    writes.push(write);
    this.planned.set(document, writes);
  }
}
