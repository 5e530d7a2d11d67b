import type { Verdict, VerdictStatus } from '#core/model/verdict';
import type { Conclusion } from '#core/report/conclude';
import { spelledOut } from '#core/report/log-text';
import { outcomeLine } from '#core/report/run-figures';
import { gradesOf, type CaseResult } from '#core/run/results';

const passed: Verdict = { status: 'pass', reason: '' };
const mostCharacters = 10_000;
const elements = { fail: 'failure', error: 'error', skip: 'skipped' } as const;
const gateStatuses = { passed: 'pass', failed: 'fail', blocked: 'error' } as const;
const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** For an attribute or an element. XML 1.0 has no way at all to hold some characters. */
function asXml(text: string): string {
  return (text.length > mostCharacters ? `${text.slice(0, mostCharacters)}…` : text)
    .replace(/[&<>"\t\n\r]/g, (sign) => entities[sign] ?? `&#${sign.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, spelledOut);
}

type Counts = Record<VerdictStatus, number>;

function countsIn(suites: readonly Counts[]): string {
  const sum = (status: VerdictStatus): number => suites.reduce((all, it) => all + it[status], 0);
  const tests = sum('pass') + sum('fail') + sum('error') + sum('skip');
  return `tests="${tests}" failures="${sum('fail')}" errors="${sum('error')}" skipped="${sum('skip')}"`;
}

/** `group` is XML already. */
function testCase(group: string, name: string, { status, reason }: Verdict, body: string): string {
  const start = `    <testcase classname="${group}" name="${asXml(name)}"`;
  if (status === 'pass') return `${start}/>\n`;
  const element = elements[status];
  return `${start}><${element} message="${asXml(reason)}">${asXml(body)}</${element}></testcase>\n`;
}

/** A test suite for each criterion, with a test for each case; then the gate as one test. */
export function* junitOf(run: Conclusion): Generator<string> {
  const { name = 'Goldsheet', criteria, cases, gate, comparison } = run;
  const status = gateStatuses[gate.outcome];
  const gateCounts = { pass: 0, fail: 0, error: 0, skip: 0, [status]: 1 };
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield `<testsuites name="${asXml(name)}" ${countsIn([...criteria, gateCounts])}>\n`;
  for (const [index, criterion] of criteria.entries()) {
    yield `  <testsuite name="${asXml(criterion.name)}" ${countsIn([criterion])}>\n`;
    const broken = comparison?.changes[index]?.broken;
    const group = asXml(criterion.name);
    let place = -1;
    for (const { id, verdicts: grades } of gradesOf(cases)) {
      place++;
      // A pass has no text, so its result need not be read.
      if (grades[index]?.status === 'pass') {
        yield testCase(group, id, passed, '');
        continue;
      }
      const { output, verdicts } = cases.at(place) as CaseResult;
      const verdict = verdicts[index] as Verdict;
      const body = `${broken?.has(id) ? 'It passed in the baseline.\n' : ''}${verdict.reason}\nOutput: ${output}`;
      yield testCase(group, id, verdict, body);
    }
    yield '  </testsuite>\n';
  }
  yield `  <testsuite name="goldsheet" ${countsIn([gateCounts])}>\n`;
  const verdict = { status, reason: outcomeLine(run) };
  yield testCase('goldsheet', 'gate', verdict, gate.reasons.join('\n'));
  yield '  </testsuite>\n</testsuites>\n';
}
