import { compileSchema } from '#core/grading/json-schema';
import type { ModelSpec } from '#core/prompt/models';
import { isObject, parsed } from '../json-text';
import { commaList, type Assertion } from './promptfoo-cell';
import { modelOfProvider } from './promptfoo-prompt';
import * as scripts from './promptfoo-scripts';

export interface CheckedColumn {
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

function equalsCheck({ value, normalizeUnicode }: Assertion, text: string): Check | string {
  if (normalizeUnicode) return 'with normalizeUnicode';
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

function askingCheck(cell: string, { type, provider }: Assertion, threshold?: number): Check {
  const model = modelOfProvider(provider);
  const fields: Check['fields'] = ({ column }) =>
    type === 'similar'
      ? {
          type: 'embedding',
          model: model?.model ?? 'embedder',
          expected: { column },
          threshold: threshold ?? 0.75,
        }
      : {
          type: 'judge',
          model: model?.model ?? 'grader',
          rubric: `The output meets this requirement:\n{{ ${column} }}`,
          threshold,
        };
  return { cell, model, inferred: true, variant: [model, threshold], fields };
}

/** `type` is without its `not-`, and `value` is rendered. A text says why there is no check. */
export function checkOf(assertion: Assertion, isNegated: boolean): Check | string {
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
      return scripted(text, (cell) => scripts.containsScript(cell, type));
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
      return scripted(JSON.stringify({ min, max }), scripts.wordCountScript, { json: true });
    }
    case 'latency':
      if (!threshold) return 'without a threshold';
      return { cell: applies, variant: threshold, fields: () => ({ type, maxMs: threshold }) };
    case 'javascript':
      if (needsNode.test(text)) return 'that needs more than the output and the variables';
      return {
        cell: text,
        variant: threshold,
        // Code that throws fails even under `not-`, so the script does its own negating.
        fields: ({ column, vars }) => ({
          type,
          negate: undefined,
          code: scripts.ownCodeScript(`row.${column}`, vars, threshold, isNegated),
        }),
      };
    case 'llm-rubric':
    case 'similar':
      return (threshold ?? 0) > 1
        ? 'with a threshold above 1'
        : askingCheck(text, assertion, threshold);
    default:
      return '';
  }
}
