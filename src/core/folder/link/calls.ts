// Whoever runs a suite lends it their keys and their machine, so a team's edits must not decide
// what it calls.
import { reconcile } from '#core/merge/reconcile';
import { sharedSetup } from '#core/merge/shared-setup';
import { isOfCase, type Assignment } from '#core/model/change';
import type { Setup } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { commandLine } from '#core/prompt/command-line';
import { baseUrlOf, originOf } from '#core/services/addresses';
import { keyVariables } from '#core/suite/keys';
import { holdersOf, isRemoval, keyOf, placeKey } from './items';

function sending(variable: string | undefined, address: string): string {
  // A variable's name does not tell “a.b.example” from “a-b.example”, or https from http.
  return variable
    ? `send ${variable} to ${address}`
    : `send cases to ${originOf(address) ?? address}`;
}

/** What running the suite would do. Each completes “The suite would …”. */
function callsOf(setup: Setup): Set<string> {
  const { settings, columns } = sharedSetup(setup);
  const sources = [settings, ...Object.values(settings.others ?? {})];
  const requests = [...sources, ...columns.flatMap(({ retrieval }) => retrieval ?? [])];
  return new Set([
    ...sources.flatMap(({ outputSource: source }) =>
      source?.kind === 'command' ? `run ${commandLine(source)}` : [],
    ),
    ...Object.values(settings.models ?? {}).map((model) =>
      sending(keyVariables(model)[0], baseUrlOf(model)),
    ),
    ...requests.flatMap(({ request }) =>
      request ? sending(request.auth?.secretEnv, request.url) : [],
    ),
  ]);
}

export function callsAdded(before: Setup, after: Setup, allowed: readonly string[] = []): string[] {
  const made = callsOf(before);
  return [...callsOf(after)].filter((call) => !made.has(call) && !allowed.includes(call));
}

/** The fewest of the sheet's edits to take back so that it makes only the suite's calls. */
export function withoutNewCalls(disk: Draft, sheet: Draft): Assignment[] {
  const { toSheet } = reconcile(sheet, disk, sheet, { only: new Set() });
  let needed: Assignment[] = toSheet.filter((each) => !isOfCase(each));
  for (const place of new Set(needed.map(placeKey))) {
    const fewer = needed.filter((each) => placeKey(each) !== place);
    const { settings, columns, criteria } = sheet;
    const after = new Draft({ settings, columns, criteria, cases: [] });
    after.apply(fewer);
    if (callsAdded(disk, after).length === 0) needed = fewer;
  }
  const removed = new Set(needed.filter(isRemoval).map(keyOf));
  const goesAlong = (each: Assignment): boolean =>
    holdersOf(each).some((item) => removed.has(keyOf(item)));
  return toSheet.filter((each) => needed.includes(each) || goesAlong(each));
}
