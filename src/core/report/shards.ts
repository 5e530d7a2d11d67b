import { fingerprintOfJson, modelIdentity } from '#core/grading/criterion-fingerprint';
import type { Attempt, CaseId } from '#core/model/dataset';
import { fingerprint } from '#core/model/fingerprint';
import type { List } from '#core/model/lists/list';
import { Problem } from '#core/model/problem';
import type { Verdict } from '#core/model/verdict';
import { listSome, counted } from '#core/model/wording';
import { indexed } from '#core/run/id-list';
import { pairCriteria, type CriterionIdentity } from '#core/run/pairing';
import {
  gradesOf,
  type CaseResult,
  type Graded,
  type Results,
  type ResultStore,
  type Split,
  type VariantResults,
} from '#core/run/results';
import type { SuiteOutput } from '#core/suite/outputs';
import type { Suite } from '#core/suite/suite';
import type { ReportFile } from './read-report';
import type { Shard } from './report';

/** By its id alone, so a case keeps its shard, and that shard's cache, as others come and go. */
export function isInShard(id: CaseId, { index, count }: Shard): boolean {
  return Math.floor(fingerprint(id) / 2 ** 32) % count === index - 1;
}

/** Tells apart the shards of runs that made their outputs in different ways. */
export function sourceFingerprint({ output, variants, columns, models }: Suite): string {
  const modelOf = ({ prompt }: SuiteOutput): string[] | undefined =>
    prompt && modelIdentity(models, prompt.model);
  const others = variants?.size
    ? [...variants].map((each) => [...each, modelOf(each[1])])
    : undefined;
  return fingerprintOfJson({ output, columns, model: modelOf(output), others });
}

/** What every shard must have been run on. */
interface WholeRun {
  readonly snapshot: string;
  readonly source: string;
  readonly criteria: readonly CriterionIdentity[];
  readonly split?: Split;
  readonly repeat?: number;
  /** With no verdicts yet. */
  readonly cases: List<Graded>;
  /** The names of those that were graded. */
  readonly variants: readonly string[];
}

interface ShardFile {
  readonly path: string;
  readonly report: ReportFile;
}

/** A run that was not sharded is its own only shard. */
const shardOf = ({ shard }: ReportFile): Shard => shard ?? { index: 1, count: 1 };

function whyForeign(report: ReportFile, whole: WholeRun): string | undefined {
  if (report.snapshot !== whole.snapshot) return 'its cases differ from the suite’s';
  if (report.split !== whole.split) {
    return `it graded ${report.split ?? 'all'} cases, not ${whole.split ?? 'all'} cases`;
  }
  if (report.shard && report.shard.source !== whole.source) {
    return 'its outputs were not made as the suite makes them';
  }
  const variants = report.variants?.map(({ name }) => name) ?? [];
  if (JSON.stringify(variants) !== JSON.stringify(whole.variants)) {
    const listed = (names: readonly string[]): string => names.join(', ') || 'none';
    return `its variants are ${listed(variants)}, not ${listed(whole.variants)}`;
  }
  if (report.only) return 'it had only some cases or criteria';
  if ((report.repeat ?? 1) !== (whole.repeat ?? 1))
    return `it ran each case ${counted(report.repeat ?? 1, 'time')}, not ${whole.repeat ?? 1}`;
  const { partners, onlyEarlier } = pairCriteria(report.criteria, whole.criteria);
  const isSame = onlyEarlier.length === 0 && partners.every((partner) => partner?.isSame);
  return isSame ? undefined : 'its criteria differ from the suite’s';
}

function checkComplete(files: readonly ShardFile[]): void {
  const [first] = files;
  if (!first) throw new Problem('Name the report of each shard.');
  const { count } = shardOf(first.report);
  const paths = new Map<number, string>();
  for (const { path, report } of files) {
    const shard = shardOf(report);
    const label = `shard ${shard.index}/${shard.count}`;
    if (shard.count !== count) {
      throw new Problem(`${path} is ${label}, but ${first.path} is one of ${count}.`);
    }
    const other = paths.get(shard.index);
    if (other !== undefined) throw new Problem(`${other} and ${path} are both ${label}.`);
    paths.set(shard.index, path);
  }
  if (paths.size === count) return;
  const absent: string[] = [];
  for (let index = 1; index <= count && absent.length < 1000; index++) {
    if (!paths.has(index)) absent.push(`${index}/${count}`);
  }
  throw new Problem(`A shard’s report is missing: ${listSome(absent)}.`);
}

/** The results in file order, as one run would have had them. */
export function joinShards(
  files: readonly ShardFile[],
  whole: WholeRun,
  newStore: () => ResultStore,
): { cases: Results; variants: VariantResults[] } {
  for (const { path, report } of files) {
    const why = whyForeign(report, whole);
    if (why) throw new Problem(`${path} is from another run: ${why}.`);
  }
  checkComplete(files);
  return {
    cases: joinCases(files, whole, newStore(), ({ cases }) => cases),
    variants: whole.variants.map((name, index) => ({
      name,
      cases: joinCases(files, whole, newStore(), ({ variants }) => variants?.[index]?.cases ?? []),
    })),
  };
}

function joinCases(
  files: readonly ShardFile[],
  whole: WholeRun,
  joined: ResultStore,
  casesIn: (report: ReportFile) => Results,
): Results {
  const wanted = indexed(whole.cases);
  // For each wanted case: its file, from 1, and its place there.
  const [fileOf, placeIn] = [new Uint32Array(wanted.length), new Uint32Array(wanted.length)];
  const readers = files.map(({ path, report }, number) => {
    const cases = casesIn(report);
    let place = 0;
    for (const { id } of gradesOf(cases)) {
      const at = wanted.ids.placeOf(id);
      if (at === undefined || !isInShard(id, shardOf(report)))
        throw new Problem(`${path} holds the case ${id}, which is not one of its shard’s.`);
      fileOf[at] = number + 1;
      placeIn[at] = place++;
    }
    const { partners } = pairCriteria(report.criteria, whole.criteria);
    const inOrder = ({ verdicts }: Pick<Attempt, 'verdicts'>): Verdict[] =>
      partners.map((partner) => verdicts[partner?.index ?? -1] as Verdict);
    return (place: number, { split, mustPass }: Graded): CaseResult => {
      const result = cases.at(place) as CaseResult;
      const repeats = result.repeats?.map((each) => ({ ...each, verdicts: inOrder(each) }));
      return { ...result, split, mustPass, verdicts: inOrder(result), repeats };
    };
  });
  let at = 0;
  for (const each of wanted) {
    const read = readers[(fileOf[at] as number) - 1];
    if (!read) throw new Problem(`No report holds the case ${each.id}.`);
    joined.push(read(placeIn[at++] as number, each));
  }
  return joined.results;
}
