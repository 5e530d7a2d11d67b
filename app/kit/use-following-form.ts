import { useMemo, useState, type Dispatch, type SetStateAction } from 'react';

interface Edited<Values> {
  /** What the user's changes were made to. */
  readonly base: Values;
  readonly values: Values;
}

type Key<Values> = keyof Values & string;

function differing<Values extends object>(one: Values, other: Values): Key<Values>[] {
  const keys = Object.keys({ ...one, ...other }) as Key<Values>[];
  return keys.filter((key) => JSON.stringify(one[key]) !== JSON.stringify(other[key]));
}

/** `replaced` are the fields that were changed elsewhere, and keep the form's value all the same. */
export function following<Values extends object>(
  edited: Edited<Values>,
  stored: Values = edited.base,
  kind?: Key<Values>,
): Edited<Values> & { readonly replaced: string[] } {
  const [here, there] = [differing(edited.base, edited.values), differing(edited.base, stored)];
  const apart = differing(edited.values, stored);
  const isWhole = here.length > 0 && apart.some((key) => key === kind);
  const replaced = there.filter((key) => apart.includes(key) && (isWhole || here.includes(key)));
  const taken = there.filter((key) => !replaced.includes(key));
  const taking = (values: Values): Values => {
    if (taken.length === 0) return values;
    const all = { ...values, ...Object.fromEntries(taken.map((key) => [key, stored[key]])) };
    return Object.fromEntries(Object.entries(all).filter(([, it]) => it !== undefined)) as Values;
  };
  return { base: taking(edited.base), values: taking(edited.values), replaced };
}

/**
 * A form's state, in which each field follows `stored` until the user changes it, so that saving
 * reverts nothing that was changed elsewhere. Forms that differ in their `kind` are never mixed.
 * The warning says what saving would undo even so.
 */
export function useFollowingForm<Values extends object>(
  stored: Values | undefined,
  blank: () => Values,
  kind?: Key<Values>,
): [values: Values, setValues: Dispatch<SetStateAction<Values>>, warning: string | undefined] {
  const [wasStored] = useState(stored !== undefined);
  const [edited, setEdited] = useState((): Edited<Values> => {
    const base = stored ?? blank();
    return { base, values: base };
  });
  const { values, replaced } = useMemo(
    () => following(edited, stored, kind),
    [edited, stored, kind],
  );
  const setValues = (next: SetStateAction<Values>): void =>
    setEdited((last) => {
      const now = following(last, stored, kind);
      return { base: now.base, values: typeof next === 'function' ? next(now.values) : next };
    });
  const warning =
    wasStored && !stored
      ? 'This was deleted elsewhere while you had it open. Saving adds it again.'
      : replaced.length > 0
        ? `Also changed elsewhere while you had this open: ${replaced.join(', ')}. Saving replaces that change with what is here.`
        : undefined;
  return [values, setValues, warning];
}
