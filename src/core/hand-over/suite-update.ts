// Merging a suite's files into a sheet once, as a link to their folder would do all the time.
import { checkCaseCount } from '#core/commands/cases';
import { openFolder } from '#core/folder/folder';
import { filesBeside } from '#core/folder/layout';
import type { Folder } from '#core/folder/parts';
import { parseLinkedSuite } from '#core/folder/suite/parse';
import { renaming } from '#core/merge/align';
import { fileIdsOf } from '#core/merge/file-ids';
import { reconcile } from '#core/merge/reconcile';
import type { Conflict, MergeSide } from '#core/merge/sides';
import { answerSetsOf, withAnswerSets } from '#core/model/labels/answer-sets';
import type { Assignment } from '#core/model/change';
import type { CaseId, DatasetContent } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { suiteAmong, type GivenFile } from '#core/suite/open';
import { normalPath } from '#core/suite/paths';
import { distanceFrom, suiteAncestor, type Distance } from './closest';
import { isSent, type HandOver } from './hand-overs';
import { describeChanges, type ChangeGroup } from './incoming-changes';

export interface SuiteFiles {
  readonly path: string;
  /** By their paths from the suite's folder. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly hasBaseline: boolean;
}

/** Of all that was given, it reads the suite, the files that it names and the raters' answers. */
export function suiteFilesAmong(chosen: readonly GivenFile[]): SuiteFiles {
  const { path, file, beside, named, readBeside } = suiteAmong(chosen, parseLinkedSuite);
  const { suite, answers, baseline } = filesBeside(path);
  const raters = beside.filter((each) => each.startsWith(`${answers}/`) && /\.jsonl$/.test(each));
  const names = [suite, file.suite.cases, ...named, ...raters];
  const files = new Map(names.map((name) => [normalPath(name), readBeside(name)]));
  return { path, files, hasBaseline: beside.includes(baseline) };
}

export function noAncestor(): Draft {
  return new Draft({ settings: { name: '' }, columns: [], criteria: [], cases: [] });
}

/** With the ids of the ancestor, or else of the sheet. */
export function readSuite({ path, files }: SuiteFiles, base: Draft, sheet: Draft): Promise<Folder> {
  return openFolder(path, files, base, sheet);
}

/** `folder` must have been read against this base. */
export function distanceOfSuite({ disk, ids }: Folder, base: Draft, handOver: HandOver): Distance {
  const distance = distanceFrom(base, disk, disk);
  // An export always writes `case_id`.
  return isSent(handOver) && ids !== 'case_id' ? { ...distance, isEarlier: true } : distance;
}

/** A rater of whom the suite has nothing was left out of the zip, and has not taken everything back. */
function withRatersOf(disk: Draft, base: Draft): Draft {
  const raters = new Set(
    disk.cases.flatMap((each) => answerSetsOf(each).flatMap(({ answers }) => Object.keys(answers))),
  );
  const cases = base.cases.map((each) =>
    withAnswerSets(each, (answers) =>
      Object.fromEntries(Object.entries(answers).filter(([rater]) => raters.has(rater))),
    ),
  );
  return new Draft({ ...base.content, cases });
}

/** The repository's baseline knows a case by the id that the command gives it, which the next export must keep. */
function derivedIds({ disk, ids }: Folder, merged: Draft): Map<CaseId, CaseId> {
  const derived = ids === 'case_id' ? [] : [...fileIdsOf(disk.content, ids)];
  return new Map(derived.filter(([, id]) => !merged.case(id) && !disk.case(id)));
}

export interface UpdateChoices {
  readonly all?: MergeSide;
  /** By the conflict's key. */
  readonly each?: ReadonlyMap<string, MergeSide>;
}

interface SuiteUpdate {
  readonly assignments: readonly Assignment[];
  readonly groups: readonly ChangeGroup[];
  /** How many of the sheet's cases take the suite's id for them. */
  readonly renamedCount: number;
  /** Those that the choices leave open. */
  readonly conflicts: readonly Conflict[];
  /** The next update's, once there is no conflict. */
  readonly ancestor: DatasetContent;
}

function renamedIn(draft: Draft, ids: ReadonlyMap<CaseId, CaseId>): Draft {
  const copy = new Draft(draft.content);
  copy.apply(renaming(copy, ids));
  return copy;
}

/** `folder` must have been read against this base and sheet. None of the three is changed. */
export function planUpdate(
  folder: Folder,
  base: Draft,
  sheet: Draft,
  { all, each }: UpdateChoices = {},
): SuiteUpdate {
  const { disk, renamed } = folder;
  const [earlier, mine] = [withRatersOf(disk, renamedIn(base, renamed)), renamedIn(sheet, renamed)];
  const { toSheet, conflicts } = reconcile(earlier, disk, mine, {
    choose: ({ key }) => each?.get(key) ?? all,
  });
  const merged = new Draft(mine.content);
  const changes = merged.apply(toSheet);
  checkCaseCount(merged.caseCount);
  const derived = derivedIds(folder, merged);
  return {
    assignments: renaming(sheet, renamed).concat(changes, renaming(merged, derived)),
    groups: describeChanges(mine, merged, changes),
    renamedCount: sheet.casesWith([...renamed.keys(), ...derived.keys()]).length,
    conflicts,
    ancestor: suiteAncestor(renamedIn(disk, derived).content),
  };
}
