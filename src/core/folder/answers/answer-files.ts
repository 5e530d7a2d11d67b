import { storeAnswer } from '#core/commands/answers';
import type { Case, CaseId, Settings } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { fingerprint } from '#core/model/fingerprint';
import { variableName } from '#core/model/names';
import { questionWith } from '#core/model/labels/questions';
import { variantWith } from '#core/model/variants';
import type { FileWrite } from '../protocol';
import {
  answerFrom,
  answersIn,
  lineFor,
  slotKey,
  type AnswerLine,
  type SlotAnswer,
} from './answer-line';
import { RaterFile, type Entry } from './rater-file';

/** A line, and the answer that it stands for. */
type Placed = SlotAnswer & { readonly entry: Entry };

const isSameLine = (a: AnswerLine, b: AnswerLine): boolean =>
  JSON.stringify(a) === JSON.stringify(b);
const timeOf = ({ answer }: SlotAnswer): number => answer.time ?? 0;
const byTime = (a: SlotAnswer, b: SlotAnswer): number => timeOf(a) - timeOf(b);
/** All but the names of its case, variant and question, and its answer, which may be a variant's name. */
const signatureOf = ({ rater, time, judged, feedback }: AnswerLine): string =>
  JSON.stringify([rater, time, judged, feedback]);

function listAt<Item>(lists: Map<string, Item[]>, key: string): Item[] {
  if (!lists.has(key)) lists.set(key, []);
  return lists.get(key) as Item[];
}

/**
 * Every rater's file. The lines of a deleted case stay, since their raters may be changing those
 * files too. Those of a deleted variant or question go, or the next of that name would get them.
 */
export class AnswerFiles {
  private readonly placed = new Map<CaseId, Placed[]>();
  /** By the case that they name. */
  private readonly strays = new Map<CaseId, Entry[]>();
  private readonly fileOfRater = new Map<string, RaterFile>();

  constructor(
    private readonly folder: string,
    private readonly files: RaterFile[],
    private readonly disk: Draft,
  ) {}

  /** Puts the answers in the disk's draft. `earlier` are the base's cases, with the disk's ids. */
  read(fileIds: () => ReadonlyMap<CaseId, CaseId>, earlier: () => readonly Case[]): void {
    const { disk } = this;
    const entries = this.files.flatMap((file) => file.entries);
    if (entries.length === 0) return;
    const caseNamed = new Map([...fileIds()].map(([id, fileId]) => [fileId, id]));
    const unplaced = entries.filter((entry) => {
      if (!this.fileOfRater.has(entry.line.rater))
        this.fileOfRater.set(entry.line.rater, entry.file);
      const id = caseNamed.get(entry.line.case);
      const found = answerFrom(entry.line, disk.settings);
      if (id === undefined || !found) return true;
      listAt(this.placed, id).push({ ...found, entry });
      return false;
    });
    if (unplaced.length > 0) this.recognize(unplaced, earlier());
    for (const [id, lines] of this.placed) {
      // Two people can settle one case, and git can keep two lines for one answer.
      for (const each of lines.toSorted(byTime)) this.store(id, each);
    }
  }

  private store(id: CaseId, { variant, question, rater, answer }: SlotAnswer): void {
    const own = this.disk.of(variant);
    own.apply([storeAnswer(own.case(id) as Case, question, rater, answer)]);
  }

  /** An editor can rename a question, or change a case that has no id, and leave its lines behind. */
  private recognize(entries: readonly Entry[], earlier: readonly Case[]): void {
    const { settings } = this.disk;
    const known = new Map<string, (readonly [CaseId, SlotAnswer])[]>();
    for (const each of earlier) {
      if (!this.disk.case(each.id)) continue;
      const taken = this.placed.get(each.id)?.map(slotKey);
      for (const given of answersIn(each, settings)) {
        if (taken?.includes(slotKey(given))) continue;
        listAt(known, signatureOf(lineFor('', given, settings))).push([each.id, given]);
      }
    }
    for (const entry of entries) {
      const alike = known.get(signatureOf(entry.line)) ?? [];
      const at = alike.findLastIndex(
        ([, { question, answer }]) =>
          question.about === 'pair' || isSame(answer.value, entry.line.answer),
      );
      const [id, given] = (at >= 0 && alike.splice(at, 1)[0]) || [];
      if (id !== undefined && given) listAt(this.placed, id).push({ ...given, entry });
      else listAt(this.strays, entry.line.case).push(entry);
    }
  }

  /** The cases that have lines. */
  get answered(): CaseId[] {
    return [...this.placed.keys()];
  }

  /** Brings one case's lines up to the disk's draft. */
  update(id: CaseId, before: readonly SlotAnswer[], fileId: () => CaseId): void {
    const answers = answersIn(this.disk.case(id), this.disk.settings);
    const staying = this.takeLines(id);
    if (answers.length + staying.length === 0) return;
    const name = fileId();
    const strays = this.takeStrays(name).sort(byTime);
    const kept: Placed[] = [];
    for (const key of new Set([...answers, ...staying, ...strays].map(slotKey))) {
      const hasKey = (each: SlotAnswer): boolean => slotKey(each) === key;
      const [was, now] = [before.find(hasKey), answers.find(hasKey)];
      const [own, found] = [staying.filter(hasKey), strays.filter(hasKey)];
      const latest = found.at(-1);
      if (!was && latest && (!now || byTime(latest, now) > 0)) {
        // It was given while the case was deleted here.
        this.store(id, latest);
        kept.push(...found);
      } else if (was?.answer === now?.answer) {
        for (const { entry } of found) entry.file.remove(entry);
        kept.push(...own.map((each) => this.respelled(each, name)));
      } else kept.push(...this.replace(own.concat(found), now, name));
    }
    if (kept.length > 0) this.placed.set(id, kept);
  }

  /** A deleted case's lines stay, unless another case now goes by its name. */
  release(id: CaseId, isPassedOn: (fileId: CaseId) => boolean): void {
    for (const { entry } of this.takeLines(id)) {
      if (isPassedOn(entry.line.case)) entry.file.remove(entry);
      else listAt(this.strays, entry.line.case).push(entry);
    }
  }

  /** Those of a deleted variant or question are removed. */
  private takeLines(id: CaseId): Placed[] {
    const lines = this.placed.get(id) ?? [];
    this.placed.delete(id);
    const staying = lines.filter((each) => isAsked(each, this.disk.settings));
    for (const { entry } of lines.filter((each) => !staying.includes(each)))
      entry.file.remove(entry);
    return staying;
  }

  takeWrites(): FileWrite[] {
    return this.files
      .map((file) => ({ path: file.path, change: file.takeSplices() }))
      .filter(({ change }) => change.length > 0);
  }

  private takeStrays(fileId: CaseId): Placed[] {
    const entries = this.strays.get(fileId) ?? [];
    const found = entries.flatMap((entry) => {
      const given = answerFrom(entry.line, this.disk.settings);
      return given ? { ...given, entry } : [];
    });
    const left = entries.filter((entry) => !found.some((each) => each.entry === entry));
    if (found.length > 0) this.strays.set(fileId, left);
    return found;
  }

  private respelled(placed: Placed, fileId: CaseId): Placed {
    const { settings } = this.disk;
    const question = questionWith(settings, placed.question.id) ?? placed.question;
    const { entry } = placed;
    const line = lineFor(fileId, { ...placed, question }, settings);
    const isCurrent = isSameLine(entry.line, { ...line, time: entry.line.time });
    return { ...placed, question, entry: isCurrent ? entry : entry.file.put(line, entry) };
  }

  /** Another person's earlier settlement stays in their file. */
  private replace(old: readonly Placed[], now: SlotAnswer | undefined, fileId: CaseId): Placed[] {
    const author = now && (now.answer.settledBy ?? now.rater);
    const own = old.find(({ entry }) => entry.line.rater === author);
    const others = old.filter((each) => {
      const stays = now && each.entry.line.rater !== author && timeOf(each) < timeOf(now);
      if (!stays && each !== own) each.entry.file.remove(each.entry);
      return stays;
    });
    return now ? [...others, this.written(now, fileId, own?.entry)] : [];
  }

  private written(given: SlotAnswer, fileId: CaseId, old: Entry | undefined): Placed {
    const line = lineFor(fileId, given, this.disk.settings);
    if (old && isSameLine(old.line, line)) return { ...given, entry: old };
    return { ...given, entry: (old?.file ?? this.fileFor(line)).put(line, old) };
  }

  private fileFor({ rater, name = '' }: AnswerLine): RaterFile {
    const known = this.fileOfRater.get(rater);
    if (known) return known;
    // An id from a file may be any text, and two people may have one name.
    const id = /^[a-z0-9]{1,20}$/.test(rater) ? rater : fingerprint(rater).toString(36);
    const words = variableName(name).slice(0, 30).split('_').filter(Boolean);
    const path = `${this.folder}/${[...words, id].join('-')}.jsonl`;
    const file = this.files.find((each) => each.path === path) ?? new RaterFile(path);
    if (!this.files.includes(file)) this.files.push(file);
    this.fileOfRater.set(rater, file);
    return file;
  }
}

function isAsked({ variant, question }: SlotAnswer, settings: Settings): boolean {
  const isShown = question.about !== 'output' || variantWith(settings, variant);
  return !!isShown && !!questionWith(settings, question.id);
}
