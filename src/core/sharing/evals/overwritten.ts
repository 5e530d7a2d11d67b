import { isSame } from '#core/model/entries';
import { quoted } from '#core/model/wording';
import type { Entries, Place } from './entries';
import { Numbers } from './numbers';
import type { SharedCriterion } from './schemas';

/** A member's edit of an eval that gave way to one made without seeing it. */
export interface OverwrittenEvalEdit {
  readonly key: string;
  /** Such as: the name of “Tone”. */
  readonly what: string;
  /** Unset if the edit took it away. */
  readonly value?: string;
  /** A member's id. */
  readonly lostTo: string;
}

function textOf(value: string | SharedCriterion | undefined): string | undefined {
  return typeof value === 'object' ? JSON.stringify(value.criterion.config) : value;
}

/** Notes are not among them, since both texts of a note are kept. */
export function overwrittenIn(entries: Entries, member: string): OverwrittenEvalEdit[] {
  const lostAt = (
    place: Place<'name' | 'decision' | 'criterion'>,
    what: () => string,
  ): OverwrittenEvalEdit[] => {
    const [winner, ...rest] = entries.at(place);
    if (!winner) return [];
    return rest
      .filter(({ by, value }) => by === member && !isSame(value, winner.value))
      .map(({ key, value }) => ({ key, what: what(), value: textOf(value), lostTo: winner.by }));
  };
  const criterionName = (id: string, item: string): string =>
    entries.at(['criterion', id, item]).find(({ value }) => value)?.value?.criterion.config.name ??
    '';
  return entries.idsWith('eval').flatMap((id) => {
    const name = quoted(entries.value('name', id) ?? '');
    const numberOf = (item: string): number =>
      new Numbers(entries, id).of({
        id: item,
        number: entries.value('version', id, item)?.number ?? 1,
      });
    return [
      ...lostAt(['name', id], () => `the name of ${name}`),
      ...entries
        .itemsOf('decision', id)
        .flatMap((item) =>
          lostAt(
            ['decision', id, item],
            () => `the decision on version ${numberOf(item)} of ${name}`,
          ),
        ),
      ...entries
        .itemsOf('criterion', id)
        .flatMap((item) =>
          lostAt(
            ['criterion', id, item],
            () => `the criterion ${quoted(criterionName(id, item))} of ${name}`,
          ),
        ),
    ];
  });
}
