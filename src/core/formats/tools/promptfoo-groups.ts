import { namesIn, render } from '#core/prompt/template';
import { parsed, type Member } from '../json-text';
import { quote } from '../table';
import type { Assertion } from './promptfoo-cell';
import { checkOf, type Check } from './promptfoo-checks';
import { needsNunjucks } from './promptfoo-prompt';
import { expansionBudget, type LeftOut } from './records';

export interface Test {
  readonly line: number;
  readonly vars: readonly Member[];
  /** Its description, metadata and the like. */
  readonly others: readonly Member[];
  readonly assertions: readonly Assertion[];
  readonly hasThreshold: boolean;
}

/** The assertions that become one criterion, with their cells by the place of the test. */
interface Group {
  readonly label: string;
  readonly type: string;
  readonly check: Check;
  readonly cells: Map<number, string>;
}

const mostCriteria = 100;

/** Fills in the test's variables. Nothing, where that takes a file or more of Nunjucks. */
function rendered(value: unknown, vars: Test['vars'], spend: (length: number) => void): unknown {
  if (Array.isArray(value)) {
    const list = value.map((item: unknown) => rendered(item, vars, spend));
    return list.includes(undefined) ? undefined : list;
  }
  if (typeof value !== 'string') return value;
  if (/^(?:file:\/\/|package:)/.test(value) || needsNunjucks(value)) return undefined;
  const texts = new Map<string, string>();
  for (const name of namesIn(value)) {
    const given = parsed(vars.find(([key]) => key === name)?.[1] ?? 'null');
    if (typeof given !== 'string' && typeof given !== 'number' && typeof given !== 'boolean')
      return undefined;
    if (/^file:\/\/|\{[{%]/.test(String(given))) return undefined;
    texts.set(name, String(given).replace(/\n$/, ''));
  }
  return render(value, texts, (text) => (spend(text.length), text));
}

function checkFor(assertion: Assertion, type: string, value: unknown): Check | string {
  if (assertion.transform !== undefined) return 'with a transform';
  if (assertion.weight === 0) return 'with a weight of 0';
  if (value === undefined && assertion.value !== undefined)
    return 'with a file or a template that cannot be filled in';
  const check = checkOf(
    { ...assertion, type: type.replace(/^not-/, ''), value },
    type.startsWith('not-'),
  );
  return typeof check !== 'string' && check.cell.trim() === '' ? 'without a value' : check;
}

export function grouped(
  tests: readonly Test[],
  leftOut: LeftOut,
): { groups: Group[]; rest: Assertion[][] } {
  const groups = new Map<string, Group>();
  const spend = expansionBudget('The assertions’ templates');
  const rest = tests.map(({ line, vars, assertions }, place) =>
    assertions.filter((assertion) => {
      const type = typeof assertion.type === 'string' ? assertion.type : 'no type';
      let check = checkFor(assertion, type, rendered(assertion.value, vars, spend));
      if (typeof check !== 'string') {
        const { metric } = assertion;
        const label = typeof metric === 'string' && metric.trim() ? metric.trim() : type;
        // A test's second assertion of a kind goes into a second column.
        const kind = JSON.stringify([label, type, check.variant]);
        let turn = 0;
        while (groups.get(`${turn}${kind}`)?.cells.has(place)) turn++;
        const key = `${turn}${kind}`;
        if (!groups.has(key) && groups.size < mostCriteria)
          groups.set(key, { label, type, check, cells: new Map() });
        if (groups.get(key)?.cells.set(place, check.cell)) return false;
        check = `past the first ${mostCriteria} criteria`;
      }
      leftOut.add(`${quote(type)} ${check}`.trim(), line);
      return true;
    }),
  );
  return { groups: [...groups.values()], rest };
}
