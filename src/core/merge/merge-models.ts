import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { modelNamed, type ModelSpec } from '#core/model/models';
import { shareServer } from '#core/services/connections';
import { setupText } from './conflict-texts';
import type { SetupEditor } from './setup-editor';
import { sharedSetup } from './shared-setup';
import {
  mergeSides,
  mergeValue,
  otherSide,
  parties,
  three,
  type Referee,
  type Three,
} from './three-way';

/** A key must not follow an address that someone else has changed. */
export function withConnectionOf(stored: ModelSpec | undefined, spec: ModelSpec): ModelSpec {
  const { credential } = stored ?? {};
  return stored && credential && shareServer(stored, spec) ? { ...spec, credential } : spec;
}

/** A model is never deleted: it is shared for as long as something uses it, after the merge. */
export function mergeModels(
  editors: Three<SetupEditor>,
  drafts: Three<Draft>,
  referee: Referee,
): void {
  const stored = three((party) => drafts[party].settings.models ?? {});
  const used = three((party) => {
    const { settings, columns, criteria } = editors[party].draft;
    const models = { ...(party !== 'base' && stored[otherSide(party)]), ...stored[party] };
    return sharedSetup({ settings: { ...settings, models }, columns, criteria }).settings.models;
  });
  const next = three((party) => new Map(Object.entries(stored[party])));
  for (const name of Object.keys({ ...used.disk, ...used.sheet })) {
    const before = three((party) => modelNamed(used[party], name));
    const values = { ...before, base: before.base ?? modelNamed(stored.base, name) };
    const isEverywhere = mergeSides.every((side) => before[side] && next[side].has(name));
    const after = !isEverywhere
      ? values
      : mergeValue(values, () => {
          const texts = three((party) => setupText(values[party], drafts[party]));
          return referee.winner(['models', name], { label: `Model ${name}`, ...texts });
        });
    for (const party of parties) {
      const [own, spec] = [next[party].get(name), after[party]];
      if (spec && !(own && isSame(values[party], spec)))
        next[party].set(name, withConnectionOf(own, spec));
    }
  }
  for (const party of parties) {
    if (next[party].size > 0)
      editors[party].assign({
        to: 'setting',
        field: 'models',
        after: Object.fromEntries(next[party]),
      });
  }
}
