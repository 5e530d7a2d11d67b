/** They only group the parts, and a user knows them by no name. */
const unlabelled = new Set(['config', 'source', 'parameters', 'prompt']);

/** The keys within these are the user's own. */
const ownKeys = new Set(['headers', 'query', 'jsonSchema', 'schema']);

/** What the app's forms call the fields that a suite spells otherwise. */
const words = new Map(
  Object.entries({
    allowOthers: 'allow other calls',
    auth: 'authentication',
    dynamic: 'refresh on every run',
    errors: 'a case that cannot be graded',
    ignoreAccents: 'ignore accents',
    ignoreCase: 'ignore case',
    ignoreTypography: 'ignore the style of quotes, dashes and spaces',
    jsonPath: 'JSON path',
    jsonSchema: 'JSON schema',
    keepSpaces: 'outer spaces count',
    kind: 'type',
    max: 'maximum',
    maxBroken: 'most broken cases',
    maxDistance: 'most edits allowed',
    maxDrop: 'largest pass rate drop',
    maxMs: 'most milliseconds',
    maxScoreDrop: 'largest mean score drop',
    maxTokens: 'token limit',
    min: 'minimum',
    minMeanScore: 'lowest mean score',
    minPassRate: 'lowest pass rate',
    noSchema: 'send no JSON Schema',
    onlyIf: 'cases to grade',
    passLabels: 'labels that pass',
    reasoningEffort: 'reasoning effort',
    stop: 'stop sequences',
    system: 'system prompt',
    topP: 'top P',
    turnByTurn: 'turn by turn',
    url: 'endpoint',
  }),
);

/** Such as “Gate: lowest pass rate”. */
export function partLabel(whole: string, path: readonly string[]): string {
  const parts = path.flatMap((key, at) => {
    if (path.slice(0, at).some((outer) => ownKeys.has(outer))) return key;
    return unlabelled.has(key) ? [] : (words.get(key) ?? key);
  });
  return parts.length > 0 ? `${whole}: ${parts.join(' ')}` : whole;
}
