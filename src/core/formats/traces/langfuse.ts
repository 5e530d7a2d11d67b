// Langfuse's traces and observations, from its tables' exports, its API and blob storage.
import { exactJson, isObject, parsed, type Json, type JsonObject } from '#core/model/json-text';
import type { Entry } from '../json/json-table';
import { endingIn, inputTurns, listOf, objectOf, outputTurns, toolsIn, unpacked } from './messages';
import { camelCase, langfuseKind } from './signs';
import { firstNumber, firstText, nanosOf, sumOf, type Exchange, type Step } from './trace';

type TraceStep = readonly [traceId: string, step: Step];

/** Some versions write each string as JSON, even one that is JSON already. */
function unquoted(value: Json): Json {
  const inner = typeof value === 'string' && value.startsWith('"') ? parsed(value) : undefined;
  return typeof inner === 'string' ? inner : value;
}

export const traceIdIn = (cell: string): string => firstText(unquoted(cell)) ?? '';

function fieldsOf(record: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [camelCase(key), unquoted(value)]),
  );
}

/** Langfuse counts cached and reasoning tokens apart, as `input_…` and `output_…`. */
function tokensOf(fields: JsonObject, side: string, older: string): number | undefined {
  const details = Object.entries(objectOf(unpacked(fields.usageDetails)));
  const usage = fieldsOf(objectOf(unpacked(fields.usage)));
  const counts = details.filter(([key]) => key.startsWith(side)).map(([, n]) => firstNumber(n));
  const others = [`${side}Usage`, `${side}Tokens`, `${older}Tokens`].flatMap((key) => [
    fields[key],
    usage[key],
  ]);
  // It gives 0 for a count that it was never told.
  return (sumOf(counts) ?? firstNumber(usage[side], ...others)) || undefined;
}

const errorOf = ({ level, statusMessage }: JsonObject): string | undefined =>
  level === 'ERROR' ? (firstText(statusMessage) ?? 'The call failed.') : undefined;

function exchangeOf(fields: JsonObject): Exchange {
  const output = outputTurns(fields.output);
  // A trace's level is the worst of its observations', and says nothing of its answer.
  const isOwnLevel = fields.traceId !== undefined || output === 'absent';
  return {
    input: inputTurns(fields.input),
    output,
    model: firstText(fields.model, fields.providedModelName),
    inputTokens: tokensOf(fields, 'input', 'prompt'),
    outputTokens: tokensOf(fields, 'output', 'completion'),
    tools: toolsIn(fields.input),
    error: isOwnLevel ? errorOf(fields) : undefined,
    ending: endingIn(fields.output),
  };
}

const isEmpty = (value: Json | undefined): boolean =>
  /^(?:|\[\]|\{\})$/.test(firstText(value) ?? '');

const entry = (header: string, value: Json | undefined): Entry[] =>
  isEmpty(value) ? [] : [[header, exactJson(unpacked(value) ?? null)]];

const ownKeys =
  /^(?:id|timestamp|name|input|output|metadata|tags|release|version|environment|public|bookmarked|htmlPath|latency|level|usage|observations|scores|comments|(?:user|session|project|external)Id)$/;
const figureKeys = /.(?:At|Cost|Count|Tokens|Details)$/;

/** A table's export has a list for each score, and the API has an object. */
function scoresOf(record: JsonObject): Entry[] {
  const named = listOf(unpacked(record.scores))
    .map((score) => fieldsOf(objectOf(score)))
    .flatMap(({ name, stringValue, value, dataType }) =>
      entry(`score_${firstText(name) ?? ''}`, dataType === 'CATEGORICAL' ? stringValue : value),
    );
  const others = Object.entries(record).flatMap(([key, written]) => {
    const given = unquoted(written);
    const value = unpacked(given);
    if (ownKeys.test(camelCase(key))) return [];
    // Anything but a list is a column that the user added.
    if (!Array.isArray(value)) return figureKeys.test(camelCase(key)) ? [] : entry(key, given);
    return entry(`score_${key}`, value.length === 1 ? value[0] : value);
  });
  return [...named, ...others];
}

function traceStep(record: JsonObject, line: number): TraceStep {
  const fields = fieldsOf(record);
  const seconds = firstNumber(firstText(fields.latency)?.replace(',', '.')) ?? -1;
  const id = firstText(fields.id) ?? '';
  const step: Step = {
    id: `trace ${id}`,
    name: '',
    line,
    kind: 'trace',
    start: nanosOf(fields.timestamp),
    latency: seconds > 0 ? Math.round(seconds * 1000) : undefined,
    session: firstText(fields.sessionId),
    exchange: () => exchangeOf(fields),
    extras: [
      ...entry('trace_name', fields.name),
      ...entry('user_id', fields.userId),
      ...entry('cost', firstNumber(fields.totalCost)),
      ...['tags', 'environment', 'release', 'version', 'metadata', 'comments'].flatMap((key) =>
        entry(key, fields[key]),
      ),
      ...scoresOf(record),
    ],
  };
  return [id, step];
}

function kindOf({ type, name, model, providedModelName }: JsonObject): Step['kind'] {
  if (type === 'GENERATION')
    return /embed/i.test(firstText(model, providedModelName, name) ?? '') ? 'aside' : 'call';
  const isAside = /^(?:TOOL|EMBEDDING|RETRIEVER|GUARDRAIL|EVALUATOR)$/.test(firstText(type) ?? '');
  return isAside ? 'aside' : 'other';
}

function observationStep(record: JsonObject, line: number, traceId?: string): TraceStep {
  const fields = fieldsOf(record);
  const id = traceId ?? firstText(fields.traceId) ?? '';
  const step: Step = {
    id: firstText(fields.id) ?? exactJson(record),
    parent: firstText(fields.parentObservationId),
    name: firstText(fields.name) ?? '',
    line,
    kind: kindOf(fields),
    error: errorOf(fields),
    start: nanosOf(fields.startTime),
    end: nanosOf(fields.endTime),
    session: firstText(fields.sessionId),
    exchange: () => exchangeOf({ ...fields, traceId: id }),
    extras: [
      ...entry('trace_name', fields.traceName),
      ...entry('user_id', fields.userId),
      ...entry('tags', fields.traceTags ?? fields.tags),
      ...entry('environment', fields.environment),
    ],
  };
  return [id, step];
}

/** Nothing, if the record is not Langfuse's. */
export function langfuseSteps(record: JsonObject, line: number): TraceStep[] | undefined {
  const { data, meta, trace, observations } = record;
  const kind = langfuseKind(Object.keys(record), Object.values(record));
  if (kind === 'observation') return [observationStep(record, line)];
  if (kind === 'trace') {
    const within = listOf(unpacked(observations)).filter(isObject).map(objectOf);
    const own = traceStep(record, line);
    return [own, ...within.map((each) => observationStep(each, line, own[0]))];
  }
  // The download on a trace's page.
  if (trace && observations) return langfuseSteps({ ...objectOf(trace), observations }, line);
  if (!Array.isArray(data)) return undefined;
  // A page of the API. The last one may be empty.
  if (data.length === 0) return meta ? [] : undefined;
  const steps = data.map((each) => langfuseSteps(objectOf(each), line));
  return steps.every((each) => each !== undefined) ? steps.flat() : undefined;
}
