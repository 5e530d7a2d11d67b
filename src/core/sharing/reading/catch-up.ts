// The assignments that bring a sheet to what the documents say, and keep what is personal.
import type { Assignment } from '#core/model/change';
import type { Setup } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { valueIn, withValue } from '#core/model/entries';
import { variantAssigned, variantWith } from '#core/model/variants';
import {
  differences,
  inVariant,
  storedForm,
  targetOf,
  type Item,
  type Path,
} from '../format/fields';
import { withCredentials } from './own-credentials';
import { itemsIn, listedKinds } from './read-content';

function assignmentAt({ kind, id }: Item, path: Path): Assignment {
  const { variant, rest } = inVariant(path);
  const [field, key, rater] = rest;
  const target = (): object => {
    if (kind === 'settings') return { to: 'setting', field };
    if (field === 'cells') return { to: 'cell', id, column: key };
    if (field === 'ratings') return { to: 'rating', id, rater: key };
    if (field?.endsWith('Answers')) return { to: 'answer', id, field, question: key, rater };
    return { to: `${kind}Field`, id, field };
  };
  return { ...target(), ...(variant && { variant }) } as Assignment;
}

/** Resuming a run here would pay for an output that a teammate has made since, and replace it. */
function noLongerDue(present: object, each: Assignment): Assignment[] {
  if (each.to !== 'caseField' || each.field !== 'output') return [];
  const due = { ...each, field: 'outputDue', after: undefined } as Assignment;
  const before = valueIn(present, targetOf(due).path);
  const isMade = each.after && each.after.error === undefined;
  return isMade && before !== undefined ? [{ ...due, before } as Assignment] : [];
}

export function catchUp(item: Item, present?: object, wanted?: object): Assignment[] {
  const { kind, id } = item;
  const whole = (after?: object): Assignment[] => [
    { to: kind, id, before: present, after } as Assignment,
  ];
  if (!present || !wanted) return present === wanted ? [] : whole(wanted);
  const changed = differences(kind, storedForm(kind, present), storedForm(kind, wanted));
  if (changed.length === 0) return [];
  if (kind === 'variant' || kind === 'question')
    return whole(changed.reduce((each, { path, after }) => withValue(each, path, after), present));
  const targets = changed.map(({ path }) => assignmentAt(item, path));
  const distinct = new Map(targets.map((each) => [JSON.stringify(each), each]));
  const needed = [...distinct.values()].map((each) => {
    const { path } = targetOf(each);
    const before = valueIn(present, path);
    const field = 'field' in each ? each.field : undefined;
    return { ...each, before, after: withCredentials(field, before, valueIn(wanted, path)) };
  }) as Assignment[];
  return needed.concat(needed.flatMap((each) => noLongerDue(present, each)));
}

export function catchUpSetup(sheet: Setup, wanted: Setup): Assignment[] {
  const listed = listedKinds.flatMap((kind) => {
    const [before, after] = [sheet, wanted].map(
      (setup) => new Map(itemsIn(setup, kind).map((each) => [each.id, each])),
    );
    const ids = new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])]);
    return [...ids].flatMap((id) => catchUp({ kind, id }, before?.get(id), after?.get(id)));
  });
  return listed.concat(catchUp({ kind: 'settings', id: '' }, sheet.settings, wanted.settings));
}

/** A draft takes a variant's values only while it has the variant. */
export function inOrder(sheet: Draft, wanted: Setup, all: readonly Assignment[]): Assignment[] {
  const early: Assignment[] = [];
  const late: Assignment[] = [];
  for (const each of all) {
    const variant = variantAssigned(each);
    if (!variant || variantWith(wanted.settings, variant)) late.push(each);
    else if (variantWith(sheet.settings, variant)) early.push(each);
  }
  return early.concat(late);
}
