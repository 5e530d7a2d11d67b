import { isObject, parsed } from '#core/model/json-text';
import {
  compact,
  memberOf,
  objectText,
  stringOf,
  membersIn,
  type Member,
} from '../../json/json-text';
import type { Table } from '../../table';
import { contentText } from '../conversations';
import { errorText, type CallEnd } from '../logged-calls';
import { asList, asObject, membersOfRow, objectIn, type LeftOut } from '../records';

/** A call to a model, by the run or by a grader. */
export interface Sample {
  readonly messages: unknown;
  readonly text: string;
  readonly model?: string;
  readonly parameters: Record<string, unknown>;
}

/** One line of an export: what one run made of one case. */
export interface Result extends CallEnd {
  readonly line: number;
  readonly run: string;
  readonly index: number;
  readonly item: string;
  readonly sample: Sample;
  /** The rest of what the export says of the call. */
  readonly details: readonly Member[];
  readonly grades: ReadonlyMap<string, string>;
  readonly passes: ReadonlyMap<string, boolean>;
  readonly graderSamples: ReadonlyMap<string, Sample>;
}

function sampleOf(given: unknown): Sample {
  const sample = asObject(given);
  const [answer] = asList(sample.outputs ?? sample.output);
  const { content, tool_calls: calls } = asObject(answer);
  const model = sample.sampled_model_name ?? sample.model;
  const otherwise = calls ?? (content === '' ? undefined : content);
  return {
    messages: sample.trajectory ?? sample.input,
    text: contentText(content) || (otherwise ? JSON.stringify(otherwise) : ''),
    model: typeof model === 'string' && /^[^\W_]/.test(model) ? model : undefined,
    parameters: asObject(sample.sampled_model_params ?? sample),
  };
}

/** The API lists a case's results, where the dashboard has three objects by the graders' names. */
function inDashboardShape(members: readonly Member[]): readonly Member[] {
  const item = memberOf(members, 'datasource_item');
  if (item === undefined) return members;
  const results = asList(parsed(memberOf(members, 'results') ?? 'null')).map(asObject);
  const byName = (key: string): string =>
    objectText(
      results
        .filter((each) => (each[key] ?? null) !== null)
        .map((each) => [typeof each.name === 'string' ? each.name : '', JSON.stringify(each[key])]),
    );
  return [
    ['item', item],
    ['data_source_idx', memberOf(members, 'datasource_item_id') ?? 'null'],
    ['grades', byName('score')],
    ['passes', byName('passed')],
    ['grader_samples', byName('sample')],
    ...members,
  ];
}

export function resultsOf(table: Table, leftOut: LeftOut): Result[] {
  return table.rows.flatMap((row): Result[] => {
    const { line } = row;
    const members = inDashboardShape(membersOfRow(table, row));
    const item = memberOf(members, 'item');
    if (!item?.startsWith('{')) {
      leftOut.add('a line that is not a run’s item', line);
      return [];
    }
    const valid = (key: string, fault: string, isValid: (value: unknown) => boolean): Member[] => {
      const json = memberOf(members, key) ?? '{}';
      if (!json.startsWith('{')) leftOut.add(`"${key}" that is not an object`, line);
      return membersIn(json).filter(([, value]) => {
        if (value !== 'null' && !isValid(parsed(value))) leftOut.add(fault, line);
        return isValid(parsed(value));
      });
    };
    const call = valid('sample', '', () => true);
    const sample = objectIn(objectText(call));
    const index = Number(memberOf(members, 'data_source_idx'));
    const run = memberOf(members, 'run_id') ?? '""';
    const isShown = (key: string): boolean =>
      /^(?:trajectory|input)$/.test(key) ||
      (/^outputs?$/.test(key) && asList(sample[key]).length === 1);
    return [
      {
        line,
        run: run.startsWith('"') ? stringOf(run) : run,
        index: Number.isSafeInteger(index) ? index : Number.MAX_SAFE_INTEGER,
        item: compact(item),
        sample: sampleOf(sample),
        answered: asList(sample.outputs ?? sample.output).length > 0,
        error: errorText(sample.error),
        ending: sample.finish_reason,
        details: [['run_id', run], ...call.filter(([key]) => !isShown(key))],
        grades: new Map(valid('grades', 'a grade that is not a number', Number.isFinite)),
        passes: new Map(
          valid(
            'passes',
            'a pass that is not true or false',
            (value) => typeof value === 'boolean',
          ).map(([name, json]) => [name, json === 'true']),
        ),
        graderSamples: new Map(
          valid('grader_samples', 'a grader’s sample that is not an object', isObject).map(
            ([name, json]) => [name, sampleOf(parsed(json))],
          ),
        ),
      },
    ];
  });
}

interface AlignedCase {
  readonly first: Result;
  readonly byRun: Map<string, Result>;
}

/** One case for each index and item, in the order of the data set that the runs were made over. */
export function alignResults(results: readonly Result[]): AlignedCase[] {
  const cases: AlignedCase[] = [];
  const known = new Map<string, AlignedCase>();
  const repeats = new Map<string, number>();
  for (const result of results) {
    const sorted = membersIn(result.item).sort(([a], [b]) => (a < b ? -1 : 1));
    const identity = `${result.index} ${objectText(sorted)}`;
    // A run that holds a case twice keeps both.
    const turn = repeats.get(identity + result.run) ?? 0;
    repeats.set(identity + result.run, turn + 1);
    const found = known.get(`${turn} ${identity}`) ?? {
      first: result,
      byRun: new Map<string, Result>(),
    };
    if (found.byRun.size === 0) cases.push(found);
    known.set(`${turn} ${identity}`, found);
    found.byRun.set(result.run, result);
  }
  return cases.sort((a, b) => a.first.index - b.first.index);
}
