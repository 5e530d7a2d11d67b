import { fingerprintOfJson, modelIdentity } from '#core/grading/criterion-fingerprint';
import type { Case, CaseId } from '#core/model/dataset';
import { fingerprint } from '#core/model/fingerprint';
import { Problem } from '#core/model/problem';
import { listSome, counted } from '#core/model/wording';
import { pairCriteria, type CriterionIdentity } from '#core/run/pairing';
import { splitOf, type CaseResult, type Split, type VariantResults } from '#core/run/results';
import type { SuiteOutput } from '#core/suite/outputs';
import type { Suite } from '#core/suite/suite';
import type { SavedReport } from './read-report';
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
export interface WholeRun {
  readonly snapshot: string;
  readonly source: string;
  readonly criteria: readonly CriterionIdentity[];
  readonly split?: Split;
  readonly repeat?: number;
  readonly cases: readonly Pick<Case, 'id' | 'holdout' | 'mustPass'>[];
  /** The names of those that were graded. */
  readonly variants: readonly string[];
}

export interface ShardFile {
  readonly path: string;
  readonly report: SavedReport;
}

/** A run that was not sharded is its own only shard. */
const shardOf = ({ shard }: SavedReport): Shard => shard ?? { index: 1, count: 1 };

function whyForeign(report: SavedReport, whole: WholeRun): string | undefined {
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
): { cases: CaseResult[]; variants: VariantResults[] } {
  for (const { path, report } of files) {
    const why = whyForeign(report, whole);
    if (why) throw new Problem(`${path} is from another run: ${why}.`);
  }
  checkComplete(files);
  return {
    cases: joinCases(files, whole, ({ cases }) => cases),
    variants: whole.variants.map((name, index) => ({
      name,
      cases: joinCases(files, whole, ({ variants }) => variants?.[index]?.cases ?? []),
    })),
  };
}

function joinCases(
  files: readonly ShardFile[],
  whole: WholeRun,
  casesIn: (report: SavedReport) => readonly CaseResult[],
): CaseResult[] {
  const wanted = new Set(whole.cases.map(({ id }) => id));
  const found = new Map<CaseId, CaseResult>();
  for (const { path, report } of files) {
    const { partners } = pairCriteria(report.criteria, whole.criteria);
    const inOrder = <Graded extends Pick<CaseResult, 'verdicts'>>(each: Graded): Graded => ({
      ...each,
      verdicts: partners.flatMap((partner) => each.verdicts[partner?.index ?? -1] ?? []),
    });
    for (const result of casesIn(report)) {
      if (!wanted.has(result.id) || !isInShard(result.id, shardOf(report))) {
        throw new Problem(`${path} holds the case ${result.id}, which is not one of its shard’s.`);
      }
      found.set(result.id, { ...inOrder(result), repeats: result.repeats?.map(inOrder) });
    }
  }
  return whole.cases.map((testCase) => {
    const result = found.get(testCase.id);
    if (!result) throw new Problem(`No report holds the case ${testCase.id}.`);
    return { ...result, split: splitOf(testCase), mustPass: testCase.mustPass };
  });
}
