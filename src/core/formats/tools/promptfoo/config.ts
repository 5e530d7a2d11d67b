import { parsed } from '#core/model/json-text';
import { listSome } from '#core/model/wording';
import { ImportProblem } from '../../import-options';
import {
  elementsOf,
  memberOf,
  objectText,
  stringOf,
  membersIn,
  type Member,
} from '../../json/json-text';
import { checkCaseCount, quote } from '../../table';
import { withRefsResolved } from '../json-refs';
import { areScenarios } from '../recognize';
import { expansionBudget } from '../records';
import type { YamlFile } from '../yaml-json';

const configKeys = ['defaultTest', 'prompts', 'providers', 'assertionTemplates'];

interface Config {
  readonly json: string;
  /** Its own tests, then those that its scenarios make. */
  readonly tests: readonly { readonly json: string; readonly line: number }[];
  readonly notices: readonly string[];
}

export function isConfig(json: string): boolean {
  const members = membersIn(json);
  if (configKeys.some((key) => memberOf(members, key) !== undefined)) return true;
  return areScenarios(parsed(memberOf(members, 'scenarios') ?? 'null'));
}

export function readConfig(file: YamlFile): Config {
  const resolve = withRefsResolved(file.json);
  const members = membersIn(file.json).map(([key, json]): Member => [
    key,
    ['tests', 'scenarios', 'defaultTest', 'prompts'].includes(key) ? resolve(json) : json,
  ]);
  const files = new Set<string>();
  /** The entries of a list that are written out here. A list may be a single file, too. */
  const inline = (json: string | undefined, key?: string): Config['tests'] => {
    const lines = key ? file.itemsOf(key).map(({ line }) => line) : [];
    const entries = json?.startsWith('[')
      ? elementsOf(json)
      : json && json !== 'null'
        ? [json]
        : [];
    return entries.flatMap((entry, place) => {
      const path = pathIn(entry);
      if (path !== undefined) files.add(path);
      return path === undefined ? { json: entry, line: lines[place] ?? 1 } : [];
    });
  };

  const tests = [...inline(memberOf(members, 'tests'), 'tests')];
  const spend = expansionBudget('The scenarios');
  const defaults = membersIn(memberOf(members, 'defaultTest')).filter(
    ([key]) => key === 'providerOutput',
  );
  for (const { json, line } of inline(memberOf(members, 'scenarios'), 'scenarios')) {
    const scenario = membersIn(json);
    const own = inline(memberOf(scenario, 'tests') ?? '{}');
    for (const shared of inline(memberOf(scenario, 'config'))) {
      for (const test of own) {
        const made = scenarioTest([...defaults, ...membersIn(shared.json)], membersIn(test.json));
        spend(made.length);
        checkCaseCount(tests.push({ json: made, line }));
      }
    }
  }

  const elsewhere = `The config keeps tests in ${listSome([...files].map(quote))}. Import each such file itself.`;
  if (tests.length === 0) {
    throw new ImportProblem(files.size > 0 ? elsewhere : 'The promptfoo config lists no tests.');
  }
  return { json: objectText(members), tests, notices: files.size > 0 ? [elsewhere] : [] };
}

/** The file that an entry stands for: by its name, a `$ref`, or the `path` of a generator. */
function pathIn(entry: string): string | undefined {
  const members = membersIn(entry);
  const generator = memberOf(members, 'path');
  const path = memberOf(members, '$ref') ?? (generator?.startsWith('"file://') ? generator : entry);
  return path.startsWith('"') ? stringOf(path) : undefined;
}

/** A scenario runs each of its tests with each entry of its `config`. */
function scenarioTest(shared: readonly Member[], test: readonly Member[]): string {
  const merged = new Map(shared);
  for (const [key, json] of test) {
    const earlier = merged.get(key);
    if (earlier && key === 'assert') {
      const lists = [earlier, json].filter((list) => list !== 'null');
      merged.set(
        key,
        `[${lists.flatMap((list) => (list[0] === '[' ? elementsOf(list) : list)).join()}]`,
      );
    } else if (earlier && ['vars', 'options', 'metadata'].includes(key) && json[0] !== '"') {
      merged.set(key, objectText([...new Map([...membersIn(earlier), ...membersIn(json)])]));
    } else merged.set(key, json);
  }
  return objectText([...merged]);
}
