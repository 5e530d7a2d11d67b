import { compileSchema } from '#core/grading/json-schema';
import { isObject, parsed } from '#core/model/json-text';
import type { ModelSpec } from '#core/model/models';
import { quote } from '../../table';
import { commaList, type Assertion } from './cell';
import { modelOfProvider } from './prompt';
import { ignoredKeyword } from './schema';
import * as scripts from './scripts';

interface CheckedColumn {
  readonly column: string;
  readonly cells: readonly string[];
  /** The test's variables as the members of an object in a script. */
  readonly vars: string;
}

/** An assertion as a cell, and the criterion that reads a column of such cells. */
export interface Check {
  readonly cell: string;
  readonly json?: boolean;
  /** Assertions of one type share a criterion only if they agree in this. */
  readonly variant?: unknown;
  readonly model?: ModelSpec;
  readonly inferred?: boolean;
  readonly fields: (checked: CheckedColumn) => Record<string, unknown>;
}

/** What an assertion's verdict depends on, besides its own fields. */
interface Setting {
  readonly isNegated: boolean;
  /** The test's threshold. If each score reaches it, so does their mean. */
  readonly leastScore?: number;
  /** The test's `providerOutput`, which promptfoo hands to code as it is. */
  readonly recordedOutput: unknown;
}

function scripted(cell: string, script: (cell: string) => string, more?: Partial<Check>): Check {
  const fields: Check['fields'] = ({ column }) => ({
    type: 'javascript',
    code: script(`row.${column}`),
  });
  return { cell, fields, ...more };
}

/** The cell of an assertion that has no value says only that it applies. */
const applies = 'yes';
/** No other text has one of these as its composed form, so `equals` is exact for them. */
const hasOneSpelling = /^[\t\n\r -:<-JL-_a-~]*$/;
const needsNode =
  /\b(?:require|import|process|await|async|fetch|Promise|Buffer|Intl|URL)\b|\bcontext\b(?!\.vars\b)/;

function equalsCheck({ value }: Assertion, text: string): Check {
  if (value === '')
    return scripted(applies, () => scripts.equalsScript("''"), { variant: 'empty' });
  if (typeof value === 'object') {
    return scripted(JSON.stringify(value), scripts.jsonEqualsScript, {
      variant: 'json',
      json: true,
    });
  }
  return {
    cell: text,
    fields: (checked) =>
      checked.cells.every((cell) => hasOneSpelling.test(cell))
        ? { type: 'equals', expected: { column: checked.column }, keepSpaces: true }
        : scripted(text, scripts.equalsScript).fields(checked),
  };
}

function jsonCheck(value: unknown): Check | string {
  if (!value) return scripted(applies, () => scripts.isJsonScript);
  const given = typeof value === 'string' ? parsed(value) : value;
  if (!isObject(given)) return 'with a schema that is not JSON';
  const schema = { $schema: 'http://json-schema.org/draft-07/schema#', ...given };
  const ignored = ignoredKeyword(schema);
  if (ignored) return `with ${quote(ignored)} in its schema`;
  if (throws(() => compileSchema(schema))) return 'with a faulty schema';
  return { cell: applies, variant: schema, fields: () => ({ type: 'json', bare: true, schema }) };
}

function throws(attempt: () => unknown): boolean {
  try {
    attempt();
    return false;
  } catch {
    return true;
  }
}

/** Whether code reads a field that no text has, and so was written for an object. */
function readsFields(code: string): boolean {
  if (/\btypeof\s*\(?output\b|\boutput\s*=(?![=>])/.test(code)) return false;
  const access =
    /(?<![\w$.])output(?:\??\.?\[\d+\])?(?:\??\.|(?:\?\.)?\[['"`])([\p{L}_$][\p{L}\d_$]*)/gu;
  const fields = [...code.matchAll(access)].map(([, field = '']) => field);
  return (
    fields.some((field) => !(field in String.prototype)) || /\}\s*=\s*output\b(?![.[])/.test(code)
  );
}

function ownCodeCheck(
  code: string,
  threshold: number | undefined,
  setting: Setting,
): Check | string {
  if (needsNode.test(code)) return 'that needs more than the output and the variables';
  const { isNegated, leastScore, recordedOutput } = setting;
  // Some providers hand over objects too. In text, `!output.refund` would always hold.
  const takesJson = recordedOutput ? typeof recordedOutput !== 'string' : readsFields(code);
  const rule = { threshold, leastScore, isNegated, takesJson };
  return {
    cell: code,
    variant: rule,
    // Code that throws fails even under `not-`, so the script does its own negating.
    fields: ({ column, vars }) => ({
      type: 'javascript',
      negate: undefined,
      code: scripts.ownCodeScript(`row.${column}`, vars, rule),
    }),
  };
}

function askingCheck(
  cell: string,
  { type, provider }: Assertion,
  own: number | undefined,
  { isNegated, leastScore = 0 }: Setting,
): Check | string {
  const usual = type === 'similar' ? 0.75 : 0;
  // A judge without a threshold says pass or fail. With 0 it would pass everything.
  const threshold = Math.max(own ?? usual, isNegated ? 0 : leastScore);
  if (threshold > 1) return 'with a threshold above 1';
  const model = modelOfProvider(provider);
  const fields: Check['fields'] = ({ column }) =>
    type === 'similar'
      ? {
          type: 'embedding',
          model: model?.model ?? 'embedder',
          expected: { column },
          threshold,
        }
      : {
          type: 'judge',
          model: model?.model ?? 'grader',
          rubric: `The output meets this requirement:\n{{ ${column} }}`,
          threshold: threshold || undefined,
        };
  return { cell, model, inferred: true, variant: [model, threshold], fields };
}

/** `type` is without its `not-`, and `value` is rendered. A text says why there is no check. */
export function checkOf(assertion: Assertion, setting: Setting): Check | string {
  const { type, value } = assertion;
  const text = ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : '';
  const threshold = assertion.threshold ?? undefined;
  if (threshold !== undefined && !(typeof threshold === 'number' && threshold >= 0)) {
    return 'with a threshold that is not a number';
  }
  switch (type) {
    case 'equals':
      return equalsCheck(assertion, text);
    case 'contains':
    case 'icontains':
      return scripted(typeof value === 'boolean' ? '' : text, (cell) =>
        scripts.containsScript(cell, type),
      );
    case 'contains-all':
    case 'contains-any':
    case 'icontains-all':
    case 'icontains-any': {
      const list: unknown[] | undefined = Array.isArray(value)
        ? value
        : text
          ? commaList(text)
          : undefined;
      if (!list || list.some((item) => typeof item === 'object'))
        return 'with a list that cannot be read';
      if (list.length === 0) return 'without a value';
      const cell = JSON.stringify(list.map(String));
      return scripted(cell, (read) => scripts.containsScript(read, type), { json: true });
    }
    case 'starts-with':
      return scripted(typeof value === 'string' ? value : '', scripts.startsWithScript);
    case 'regex':
      return throws(() => new RegExp(text))
        ? 'with a faulty pattern'
        : scripted(text, scripts.regexScript);
    case 'is-json':
      return jsonCheck(value);
    case 'levenshtein': {
      const limit = Math.floor(threshold ?? 5);
      return scripted(text, (cell) => scripts.levenshteinScript(cell, limit), { variant: limit });
    }
    case 'word-count': {
      const { min, max } = isObject(value)
        ? value
        : { min: Number(text || NaN), max: Number(text || NaN) };
      const bounds = [min, max].filter((bound) => bound !== undefined);
      if (bounds.length === 0 || !bounds.every(Number.isFinite)) return 'without a count';
      if (Number(min) > Number(max)) return 'with a min above its max';
      return scripted(JSON.stringify({ min, max }), scripts.wordCountScript, { json: true });
    }
    case 'latency':
      if (!threshold) return 'without a threshold';
      return { cell: applies, variant: threshold, fields: () => ({ type, maxMs: threshold }) };
    case 'javascript':
      return ownCodeCheck(typeof value === 'string' ? value : '', threshold, setting);
    case 'llm-rubric':
    case 'similar':
      return askingCheck(text, assertion, threshold, setting);
    default:
      return '';
  }
}
