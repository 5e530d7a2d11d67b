import { z } from 'zod';
import type { Output, Attempt } from '#core/model/dataset';
import { listOf, type List } from '#core/model/lists/list';
import { messageOf, Problem } from '#core/model/problem';
import { repeatsIn } from '#core/model/lists/repeated-texts';
import type { Verdict } from '#core/model/verdict';
import { listSome } from '#core/model/wording';
import type { IdList } from '#core/run/id-list';
import { PackedGrades } from '#core/run/packed-grades';
import type { CriterionIdentity } from '#core/run/pairing';
import type { CaseResult, Results } from '#core/run/results';
import type { ReplyMeasures } from './reply-log';
import {
  reportVersion,
  summarizeCriteria,
  factsOf,
  whyPartial,
  type Report,
  type RunFacts,
  type VariantReport,
} from './report';
import {
  caseSchema,
  outputDetails,
  replySchema,
  reportSchema,
  verdictSchema,
  type attemptSchema,
} from './report-schema';
import { summarizeVariant } from './variants';

/** What a report file says, without the figures that follow from its verdicts. */
export interface ReportFile extends Omit<Report, 'criteria' | 'variants'> {
  readonly snapshot: string;
  readonly criteria: readonly CriterionIdentity[];
  readonly variants?: readonly Omit<VariantReport, 'overall' | 'criteria'>[];
}

/** A report file's content, in memory. Its figures are counted afresh from its verdicts. */
export interface SavedReport extends Report {
  readonly snapshot: string;
  readonly cases: readonly CaseResult[];
}

type GivenAttempt = z.infer<typeof attemptSchema>;
type GivenCase = z.infer<typeof caseSchema>;
type GivenVerdict = z.infer<typeof verdictSchema>;

export function notAReport(fileName: string, why: string): Problem {
  return new Problem(`${fileName} is not a report of goldsheet eval: ${why}.`);
}

/**
 * Throws a `Problem` that begins with `fileName`. Fields that it does not know are left out.
 * `itemsOf` gives the items of a list that was too long to be parsed with the rest. Of the cases
 * only the grades are kept, and a whole result is made from its item when it is asked for.
 */
export function checkReport(
  json: unknown,
  fileName: string,
  itemsOf: (list: readonly unknown[]) => List<unknown> = (list) => list,
): ReportFile {
  const refusal = (why: string): Problem => notAReport(fileName, why);

  /** Hands back the value itself, so that its keys keep their order. */
  function checked<Value>(schema: z.ZodType<Value>, value: unknown, ...at: PropertyKey[]): Value {
    const issue = schema.safeParse(value).error?.issues[0];
    if (!issue) return value as Value;
    throw refusal(`${z.core.toDotPath([...at, ...issue.path]) || 'the top'}: ${issue.message}`);
  }
  function refuseRepeated(what: string, repeated: readonly string[]): void {
    if (repeated.length > 0) throw refusal(`it has duplicate ${what}: ${listSome(repeated)}`);
  }

  const version = (json as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > reportVersion) {
    throw new Problem(
      `${fileName} is a report of version ${version}. Update Goldsheet to read it.`,
    );
  }
  const file = checked(reportSchema, json);
  const { name, snapshot, repeat = 1, gate, usage } = file;
  const judgeReplies = file.shard?.judgeReplies && itemsOf(file.shard.judgeReplies);
  let number = 0;
  for (const each of judgeReplies ?? [])
    checked(replySchema, each, 'shard', 'judgeReplies', number++);
  const shard = file.shard && {
    ...file.shard,
    judgeReplies: judgeReplies as List<ReplyMeasures> | undefined,
  };
  const names = file.criteria.map(({ name }) => name);
  refuseRepeated('criteria', repeatsIn(names));
  refuseRepeated('variants', repeatsIn(file.variants?.map(({ name }) => name) ?? []));

  function checkVerdicts(given: GivenAttempt, ...at: PropertyKey[]): void {
    for (const name of names)
      checked(verdictSchema, verdictIn(given, name), ...at, 'verdicts', name);
  }
  function checkCase(item: unknown, ...at: PropertyKey[]): GivenCase {
    const given = checked(caseSchema, item, ...at);
    checkVerdicts(given, ...at);
    given.repeats?.forEach((each, number) => checkVerdicts(each, ...at, 'repeats', number));
    if ((given.repeats?.length ?? 1) !== repeat)
      throw refusal(`${z.core.toDotPath(at)}.repeats: It should list ${repeat}`);
    return given;
  }
  const attemptOf = (given: GivenAttempt): Attempt => ({
    output: outputOf(given),
    verdicts: names.map((name) => completed(verdictIn(given, name) as GivenVerdict)),
  });
  function resultOf(given: GivenCase): CaseResult {
    const { output: made, verdicts } = attemptOf(given);
    const { id, mustPass, split = file.split } = given;
    const repeats = given.repeats?.map(attemptOf);
    return { id, output: given.output ?? '', made, split, mustPass, verdicts, repeats };
  }
  let mainIds: IdList | undefined;
  function casesAt(list: readonly unknown[], ...within: PropertyKey[]): Results {
    const items = itemsOf(list);
    const grades = new PackedGrades(mainIds);
    mainIds ??= grades.ids;
    for (const item of items)
      grades.push(resultOf(checkCase(item, ...within, 'cases', grades.length)));
    refuseRepeated('case ids', repeatsIn(listOf(grades.length, (at) => grades.ids.at(at))));
    const results = listOf(items.length, (place) => resultOf(items.at(place) as GivenCase));
    return Object.assign(results, { grades });
  }
  const outcome = gate.outcome ?? (gate.passed ? 'passed' : 'failed');
  return {
    ...{ name, snapshot, ...factsOf({ ...file, shard }), usage },
    gate: { outcome, reasons: gate.reasons, notices: [] },
    criteria: file.criteria.map(({ name, fingerprint, pairwise }) => {
      return { name, fingerprint, against: pairwise?.against };
    }),
    cases: casesAt(file.cases),
    variants: file.variants?.map(({ name, source, usage, cases }, index) => {
      return { name, source, usage, cases: casesAt(cases, 'variants', index) };
    }),
  };
}

/** Throws as `checkReport` does. */
export function readReport(text: string, fileName = 'The file'): SavedReport {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw notAReport(fileName, messageOf(error));
  }
  const { variants: given, ...file } = checkReport(json, fileName);
  const { criteria, repeat } = file;
  const cases = [...file.cases];
  const variants = given?.map((each) => {
    const own = [...each.cases];
    return { ...each, ...summarizeVariant({ criteria, cases }, own, repeat), cases: own };
  });
  return {
    ...file,
    criteria: summarizeCriteria(criteria, cases, repeat),
    cases,
    ...(variants && { variants }),
  };
}

/** Refuses the report of a part of a run. */
export function asBaseline<Read extends RunFacts>(report: Read, fileName: string): Read {
  const why = whyPartial(report);
  if (why) throw new Problem(`${fileName} ${why}`);
  return report;
}

export function readBaseline(text: string, fileName: string): SavedReport {
  return asBaseline(readReport(text, fileName), fileName);
}

function verdictIn({ verdicts }: GivenAttempt, name: string): unknown {
  return Object.hasOwn(verdicts, name) ? Reflect.get(verdicts, name) : undefined;
}

function outputOf(given: GivenAttempt): Output {
  const output = { text: given.output ?? '' };
  for (const key in given)
    if (Object.hasOwn(outputDetails.shape, key)) Reflect.set(output, key, Reflect.get(given, key));
  return output;
}

function completed(verdict: GivenVerdict): Verdict {
  const { status, score, reason } = verdict;
  const isGraded = status === 'pass' || status === 'fail';
  if (typeof reason === 'string' && (isGraded ? typeof score === 'number' : score === undefined)) {
    return verdict as Verdict;
  }
  const filled = isGraded ? (score ?? Number(status === 'pass')) : undefined;
  return { ...verdict, score: filled, reason: reason ?? '' };
}
