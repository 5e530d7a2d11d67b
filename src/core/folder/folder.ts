import { align } from '#core/merge/align';
import { fileIdsOf } from '#core/merge/file-ids';
import type { IdKind } from '#core/merge/sides';
import { inverseOf, isOfCase, type Assignment } from '#core/model/change';
import { cellOf, type Case, type CaseId, type Setup } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { variantAssigned } from '#core/model/variants';
import { AnswerFiles } from './answers/answer-files';
import { answersIn, type SlotAnswer } from './answers/answer-line';
import { convertedCases } from './cases/convert';
import { filesBeside } from './layout';
import { caseIdsIn } from './link/items';
import type { CaseWriter, Folder, FolderWrite, Retraced, Save, SetupCheck } from './parts';
import type { FileWrite } from './protocol';
import { readFolder, type FolderFiles } from './read-folder';
import { retraceCells, retraceSetup } from './retrace';
import { checkNeedsNoHeader, patchSuite, withCasesFile } from './suite/patch';
import { writableSetup } from './writable-setup';

const isAnswer = ({ to }: Assignment): boolean => to === 'rating' || to === 'answer';
const isOfColumn = ({ to }: Assignment): boolean => to === 'column' || to === 'columnField';
const isForCaseFile = (each: Assignment): boolean =>
  isOfColumn(each) || (isOfCase(each) && !isAnswer(each));
const setupOf = ({ settings, columns, criteria }: Draft): Setup => ({
  settings,
  columns,
  criteria,
});

class OpenFolder implements Folder {
  readonly disk: Draft;
  readonly renamed: ReadonlyMap<CaseId, CaseId>;
  readonly ids: IdKind;
  readonly readOnly: string | undefined;
  readonly notices: readonly string[];
  private readonly suitePath: string;
  private texts: Map<string, string>;
  private readonly answers: AnswerFiles;
  private readonly makeWriter: () => CaseWriter;
  private writer: CaseWriter | undefined;
  private knownIds: ReadonlyMap<CaseId, CaseId> | undefined;

  constructor(
    private readonly suiteKey: string,
    private readonly files: FolderFiles,
    base: Draft,
    sheet: Draft,
  ) {
    const { content, renamed } = align(files.content, files.ids, base, sheet);
    const { suite, answers } = filesBeside(suiteKey);
    this.disk = new Draft(content);
    this.renamed = renamed;
    this.ids = files.ids;
    this.readOnly = files.cases.readOnly;
    this.notices = files.notices;
    this.suitePath = suite;
    this.texts = new Map(files.texts);
    this.makeWriter = () =>
      files.cases.writer(
        content.cases.map(({ id }) => id),
        files.cases.imported.columns.map(({ name }) =>
          content.columns.find((each) => each.name === name && !each.retrieval?.dynamic),
        ),
      );
    this.answers = new AnswerFiles(answers, files.raters, this.disk);
    this.answers.read(
      () => this.fileIds,
      () => base.cases.map((each) => ({ ...each, id: renamed.get(each.id) ?? each.id })),
    );
  }

  write(assignments: readonly Assignment[], check?: SetupCheck): FolderWrite {
    try {
      return this.writeAll(assignments, check);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const rest = this.writeAll(
        assignments.filter((each) => !isForCaseFile(each)),
        check,
      );
      return { ...rest, held: error.message };
    }
  }

  async retrace(save: Save, base: Draft, sheet: Draft): Promise<Retraced | undefined> {
    const { suiteKey, files, disk, texts } = this;
    const open = { suiteKey, files, disk, texts, writer: () => this.caseWriter };
    if (this.readOnly) return undefined;
    if (save.paths.includes(files.casesPath)) return retraceCells(open, save);
    const later = await retraceSetup(open, save, base, sheet);
    if (later) this.texts = new Map(later);
    return later && 'setup';
  }

  addIds(): readonly FileWrite[] {
    const change = this.caseWriter.addIds(this.fileIds);
    return [{ path: this.files.casesPath, change }, ...this.answerWrites(new Map(), true)];
  }

  convert(): readonly FileWrite[] {
    const { casesPath, content } = this.files;
    checkNeedsNoHeader(this.suitePath, this.texts, content.columns);
    const stem = casesPath.replace(/(?:\.[^./]+)?(?:\.gz(?:ip)?)?$/i, '');
    const path = `${stem}${casesPath === `${stem}.jsonl` ? '-converted' : ''}.jsonl`;
    const suite = withCasesFile(this.texts.get(this.suitePath) ?? '', path);
    return [
      { path, change: { text: convertedCases(content, fileIdsOf(content, this.ids)) } },
      { path: this.suitePath, change: { text: suite } },
    ];
  }

  private get caseWriter(): CaseWriter {
    if (this.readOnly) throw new Problem(this.readOnly);
    return (this.writer ??= this.makeWriter());
  }

  private get fileIds(): ReadonlyMap<CaseId, CaseId> {
    return (this.knownIds ??= fileIdsOf(this.disk.content, this.ids));
  }

  /** Only a file with no ids needs a pass over all its cases for this. */
  private fileIdOf(id: CaseId): CaseId {
    if (this.ids === 'cells') return this.fileIds.get(id) ?? id;
    const column = this.ids === 'id' && this.disk.columnNamed('id');
    return column ? cellOf(this.disk.case(id) as Case, column.id) : id;
  }

  /** Throws, with nothing changed, if the file of cases cannot take its part. */
  private writeAll(assignments: readonly Assignment[], check?: SetupCheck): FolderWrite {
    const { disk } = this;
    const ofSetup = assignments.filter((each) => !isOfCase(each));
    const before = setupOf(disk);
    const setup = writableSetup(before, ofSetup, (after) => {
      const texts = patchSuite(this.suitePath, this.texts, before, after);
      check?.(before, after);
      return texts;
    });
    const earlier = new Map<CaseId, SlotAnswer[]>();
    const mayRename = setup.assignments.length > 0;
    const { answered } = this.answers;
    for (const id of new Set([...caseIdsIn(assignments), ...(mayRename ? answered : [])]))
      earlier.set(id, answersIn(disk.case(id), disk.settings));
    const formerIds = this.ids === 'cells' && answered.length > 0 ? this.fileIds : undefined;

    const held = ofSetup.filter((each) => !setup.assignments.includes(each));
    const sent = held.length > 0 ? withoutHeld(assignments, held) : assignments;
    const applied = disk.apply(sent);
    const files: FileWrite[] = [];
    try {
      files.push(...this.caseWrites(sent.filter(isForCaseFile)));
    } catch (error) {
      disk.apply(inverseOf(applied));
      throw error;
    }
    if (mayRename) this.knownIds = undefined;
    // With no ids in the file, an edit of one case can rename others, such as its duplicates.
    for (const id of formerIds ? answered : [])
      if (!earlier.has(id) && formerIds?.get(id) !== this.fileIds.get(id))
        earlier.set(id, answersIn(disk.case(id), disk.settings));
    for (const [path, text] of setup.texts) {
      this.texts.set(path, text);
      files.push({ path, change: { text } });
    }
    return { files: files.concat(this.answerWrites(earlier)), sent, held: setup.held };
  }

  private caseWrites(assignments: readonly Assignment[]): FileWrite[] {
    if (assignments.length === 0) return [];
    const { splices, readBack } = this.caseWriter.patch(
      this.disk,
      new Set(caseIdsIn(assignments)),
      this.ids,
    );
    this.disk.apply(readBack);
    this.knownIds = undefined;
    return splices.length > 0 ? [{ path: this.files.casesPath, change: splices }] : [];
  }

  private answerWrites(earlier: Map<CaseId, SlotAnswer[]>, isForAll = false): FileWrite[] {
    const { answers, disk } = this;
    for (const id of isForAll ? answers.answered : [])
      earlier.set(id, answersIn(disk.case(id), disk.settings));
    let names: Set<CaseId> | undefined;
    const isPassedOn = (name: CaseId): boolean =>
      this.ids === 'cells' && (names ??= new Set(this.fileIds.values())).has(name);
    for (const [id, given] of earlier)
      if (disk.case(id)) answers.update(id, given, () => this.fileIdOf(id));
      else answers.release(id, isPassedOn);
    return answers.takeWrites();
  }
}

/** What belongs to a column, variant or question waits for as long as its addition or deletion does. */
function withoutHeld(
  assignments: readonly Assignment[],
  held: readonly Assignment[],
): Assignment[] {
  const waiting = new Set(
    held.flatMap((each) => ('id' in each && !(each.before && each.after) ? each.id : [])),
  );
  const waits = (each: Assignment): boolean => {
    if (each.to === 'case') return !!each.after && mentions(each.after, waiting);
    if (each.to === 'cell') return waiting.has(each.column);
    if (each.to === 'answer' && waiting.has(each.question)) return true;
    return isAnswer(each) && waiting.has(variantAssigned(each) ?? '');
  };
  return assignments.filter((each) => !held.includes(each) && !waits(each));
}

function mentions({ cells, others, caseAnswers, outputAnswers }: Case, ids: Set<string>): boolean {
  return Object.keys({ ...cells, ...others, ...caseAnswers, ...outputAnswers }).some((id) =>
    ids.has(id),
  );
}

/** Throws a `Problem` that names the file and the line. `files` need not hold the baseline. */
export async function openFolder(
  suiteKey: string,
  files: ReadonlyMap<string, Uint8Array>,
  base: Draft,
  sheet: Draft,
): Promise<Folder> {
  return new OpenFolder(suiteKey, await readFolder(suiteKey, files), base, sheet);
}
