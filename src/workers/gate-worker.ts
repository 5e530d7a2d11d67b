// Follows a linked dataset in storage, so that the page pays nothing for the gate or the comparison
// with the last commit, and the link never waits behind them.
import { expose } from 'comlink';
import {
  checkGate,
  reviewBaseline,
  type BaselineReview,
  type GateCheck,
  type GateInput,
} from '#core/folder/gate-check';
import { needsRepeats } from '#core/folder/gate-evidence';
import { GateVerdicts } from '#core/folder/gate-verdicts';
import { filesBeside } from '#core/folder/layout';
import type { LinkStatus } from '#core/folder/link-status';
import { FolderChanged, FolderOffline } from '#core/folder/protocol';
import { CommitComparison, readCommitted, type SinceCommit } from '#core/folder/since-commit';
import { decode } from '#core/formats/bytes/decode';
import { isBlankRow, type CaseId, type Cells } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { readBaseline } from '#core/report/read-report';
import { linkAncestor, loadAncestor } from '#storage/ancestors';
import { listEvals } from '#storage/evals/evals';
import { folderServer } from '#storage/folder/folder-client';
import { loadDataset, readJournal } from '#storage/journal';
import { readVerdicts, verdictKeys } from '#storage/verdicts';

/** A dataset, and its folder as the link last saw it. */
export type LinkedPlace = Required<Pick<LinkStatus, 'suite' | 'folder' | 'ids'>> & {
  readonly datasetId: string;
};

interface Followed {
  readonly draft: Draft;
  readonly generation?: string;
  readonly verdicts: GateVerdicts;
  seen: number;
  commit?: { readonly key: string; readonly comparison?: CommitComparison };
}

let followed: Followed | undefined;
let baseline: { readonly key: string; readonly read: GateInput['baseline'] } | undefined;
let sent: SinceCommit | undefined;
let lastTurn: Promise<unknown> = Promise.resolve();

async function catchUp(id: string): Promise<Followed> {
  // A journal that cannot be followed is no fault: the dataset is read again.
  const entries =
    followed &&
    (await readJournal(id, followed.generation, followed.seen, new Map()).catch(() => undefined));
  if (!followed || !entries) {
    const { draft, seen, generation } = await loadDataset(id);
    return (followed = { draft, seen, generation, verdicts: new GateVerdicts(draft) });
  }
  const { draft, verdicts, commit } = followed;
  const applied = entries.flatMap(({ change }) => draft.apply(change.assignments));
  followed.seen = entries.at(-1)?.seq ?? followed.seen;
  verdicts.follow(applied);
  commit?.comparison?.follow(applied);
  return followed;
}

/** Calls take turns, so that none reads what another is changing. */
function withSheet<Result>(
  { datasetId }: LinkedPlace,
  task: (sheet: Followed) => Promise<Result>,
): Promise<Result> {
  const turn = lastTurn.then(async () => task(await catchUp(datasetId)));
  lastTurn = turn.catch(() => undefined);
  return turn;
}

async function baselineIn({ suite, folder }: LinkedPlace): Promise<GateInput['baseline']> {
  const path = filesBeside(suite).baseline;
  const version = folder.versions[path];
  if (version === undefined) return undefined;
  const key = `${suite} ${version}`;
  if (baseline?.key === key) return baseline.read;
  try {
    const bytes = await folderServer.read(suite, path, version);
    baseline = { key, read: readBaseline(textOf(bytes, path), path) };
  } catch (error) {
    const isPassing = error instanceof FolderChanged || error instanceof FolderOffline;
    if (isPassing || !(error instanceof Problem)) throw error;
    baseline = { key, read: { fault: error.message } };
  }
  return baseline.read;
}

function textOf(bytes: Uint8Array, path: string): string {
  try {
    return decode(bytes);
  } catch {
    throw new Problem(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}

async function gateInput(place: LinkedPlace, sheet: Followed): Promise<GateInput> {
  const { datasetId, ids } = place;
  const keys = (await verdictKeys(datasetId)).filter((key) => key > sheet.verdicts.seen);
  for await (const { key, batch } of readVerdicts(keys)) sheet.verdicts.add(key, batch);
  const { main } = sheet.draft;
  const runs = needsRepeats(main) ? (await listEvals(datasetId)).runs : [];
  const latest = runs.find(({ figures, repeats }) => figures && repeats === main.settings.repeat);
  const run = latest && (await loadDataset(latest.id)).draft.content;
  const blanks = sheet.draft.cases.filter(isBlankRow).map(({ id }) => id);
  const agreed = blanks.length > 0 ? await loadAncestor(datasetId, linkAncestor) : undefined;
  const blanksInFile = new Set(blanks.filter((id) => agreed?.draft.case(id)));
  const graded = { draft: sheet.draft, verdicts: sheet.verdicts.book };
  return {
    sheet: graded,
    ids,
    blanksInFile,
    run,
    checkout: place.folder.checkout,
    baseline: await baselineIn(place),
  };
}

async function comparisonIn(
  { suite, folder }: LinkedPlace,
  sheet: Followed,
): Promise<CommitComparison | undefined> {
  const key = JSON.stringify([suite, folder.commit, Object.keys(folder.versions).sort()]);
  if (sheet.commit?.key !== key) {
    const committed = await readCommitted(folderServer, suite, folder);
    sheet.commit = { key, comparison: committed && new CommitComparison(committed, sheet.draft) };
  }
  return sheet.commit.comparison;
}

const gateWork = {
  check: (place: LinkedPlace): Promise<GateCheck> =>
    withSheet(place, async (sheet) => checkGate(await gateInput(place, sheet))),
  review: (place: LinkedPlace): Promise<BaselineReview> =>
    withSheet(place, async (sheet) => reviewBaseline(await gateInput(place, sheet))),
  /** Many marks are slow to send, so the same ones are not sent twice. */
  sinceCommit: (place: LinkedPlace): Promise<{ isNew: boolean; since?: SinceCommit }> =>
    withSheet(place, async (sheet) => {
      const since = (await comparisonIn(place, sheet))?.since;
      return since === sent ? { isNew: false } : { isNew: true, since: (sent = since) };
    }),
  committedCells: (place: LinkedPlace, id: CaseId): Promise<Cells | undefined> =>
    withSheet(place, async (sheet) => (await comparisonIn(place, sheet))?.cellsOf(id)),
  deletedCases: (place: LinkedPlace): Promise<string[] | undefined> =>
    withSheet(place, async (sheet) => (await comparisonIn(place, sheet))?.listDeleted()),
};
export type GateWork = typeof gateWork;

expose(gateWork);
