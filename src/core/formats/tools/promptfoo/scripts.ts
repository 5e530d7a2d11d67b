/**
 * Scripts that grade as promptfoo does. Our own types trim, compose and fold text, and look inside
 * code fences, so they would pass outputs that promptfoo fails. `cell` reads the expected cell.
 */

export function equalsScript(cell: string): string {
  return `return { pass: output === ${cell}, reason: 'Must be exactly ' + JSON.stringify(${cell}) };`;
}

export function jsonEqualsScript(cell: string): string {
  return `const sorted = (_, value) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
const spelled = (text) => JSON.stringify(JSON.parse(text), sorted);
const wanted = spelled(${cell});
try {
  return { pass: spelled(output) === wanted, reason: 'Must be the JSON ' + wanted };
} catch {
  return { pass: false, reason: 'Not JSON' };
}`;
}

export const isJsonScript = `try {
  JSON.parse(output);
  return { pass: true, reason: 'Valid JSON' };
} catch (error) {
  return { pass: false, reason: 'Not JSON: ' + error.message };
}`;

/** `type` is `contains`, with or without an `i` before it and `-all` or `-any` after it. */
export function containsScript(cell: string, type: string): string {
  const fold = type.startsWith('i') ? '.toLowerCase()' : '';
  if (!type.includes('-')) {
    return `const pass = output${fold}.includes(${cell}${fold});
return { pass, reason: (pass ? 'Contains ' : 'Does not contain ') + ${cell} };`;
  }
  return `const wanted = JSON.parse(${cell});
const found = wanted.filter((text) => output${fold}.includes(text${fold}));
const pass = ${type.endsWith('all') ? 'found.length === wanted.length' : 'found.length > 0'};
return { pass, reason: 'Contains ' + found.length + ' of ' + ${cell} };`;
}

export function startsWithScript(cell: string): string {
  return `const pass = output.startsWith(${cell});
return { pass, reason: (pass ? 'Starts with ' : 'Does not start with ') + ${cell} };`;
}

export function regexScript(cell: string): string {
  return `const pass = new RegExp(${cell}).test(output);
return { pass, reason: (pass ? 'Matches ' : 'Does not match ') + ${cell} };`;
}

export function wordCountScript(cell: string): string {
  return `const { min = 0, max = Infinity } = JSON.parse(${cell});
const count = output.split(/\\s+/).filter(Boolean).length;
return { pass: count >= min && count <= max, reason: count + ' words' };`;
}

/** Only distances up to the limit matter, so only a band around the diagonal is worked out. */
export function levenshteinScript(cell: string, limit: number): string {
  return `const [wanted, limit] = [${cell}, ${Math.floor(limit)}];
const tooFar = { pass: false, reason: 'More than ' + limit + ' edits away' };
if (Math.abs(output.length - wanted.length) > limit) return tooFar;
const edits = Array.from({ length: wanted.length + 1 }, (_, j) => j);
for (let i = 1; i <= output.length; i++) {
  const first = Math.max(1, i - limit);
  let diagonal = edits[first - 1];
  edits[first - 1] = i;
  for (let j = first; j <= Math.min(wanted.length, i + limit); j++) {
    const swap = diagonal + (output[i - 1] === wanted[j - 1] ? 0 : 1);
    diagonal = edits[j];
    edits[j] = Math.min(swap, edits[j] + 1, edits[j - 1] + 1);
  }
}
const distance = edits[wanted.length];
return distance > limit ? tooFar : { pass: true, reason: distance + ' edits away' };`;
}

interface CodeRule {
  readonly threshold?: number;
  readonly leastScore?: number;
  readonly isNegated: boolean;
  /** The code gets the output's JSON value, not its text. */
  readonly takesJson: boolean;
}

/** The file's code is in the cell. It is compiled inside the sandbox, as this script is. */
export function ownCodeScript(
  cell: string,
  vars: string,
  { threshold, leastScore, isNegated, takesJson }: CodeRule,
): string {
  const reachesLeast = `
  const score = typeof result === 'boolean' ? Number(pass) : (result.score ?? result);
  if (pass && score < ${leastScore ?? 0}) return { pass: false, reason: 'The score ' + score + ' is below the threshold of its test' };`;
  return `const code = ${cell}.trimEnd();
const context = { vars: { ${vars} } };
// One line is an expression, perhaps after declarations. Several lines are a function body.
const body = code.includes('\\n') ? code : 'return eval(' + JSON.stringify(/^(const|let|var)\\s/.test(code) ? code : '(' + code.replace(/;+$/, '') + '\\n)') + ')';
try {
  const result = new Function('output', 'context', body)(${takesJson ? 'JSON.parse(output)' : 'output'}, context);
  const isGraded = Number.isFinite(result?.score) && typeof result.reason === 'string';
  const holds = Number.isFinite(result) ? result ${threshold === undefined ? '> 0' : `>= ${threshold}`} : isGraded ? result.pass : result;
  if (typeof holds !== 'boolean') return { pass: false, reason: 'The code must return true, false, a number or { pass, score, reason }' };
  const pass = ${isNegated ? '!holds' : 'holds'};${leastScore ? reachesLeast : ''}
  return { pass, reason: result.reason || 'The code returned ' + JSON.stringify(result) };
} catch (error) {
  return { pass: false, reason: '${takesJson ? 'The output is not JSON, or the' : 'The'} code threw ' + error };
}`;
}
