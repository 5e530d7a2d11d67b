import type { RaterId } from '#core/model/dataset';
import { newId } from '#core/model/ids';
import type { Rater } from '#core/model/labels/ratings';
import { database } from './database';

/** What belongs to this browser profile rather than to a dataset. */
export interface Preferences {
  readonly rater: Rater;
  /** By dataset that is no longer shared: the id under which the user answered as a member. */
  readonly raterIn?: Readonly<Record<string, RaterId>>;
  /** After a rating, go to the next unrated case. */
  readonly autoAdvance?: boolean;
  /** The id of the dataset that cases were last sent to. */
  readonly sendTarget?: string;
  /** In pixels. Unset, it follows the window's width. */
  readonly inspectorWidth?: number;
  /** Imports and appends replace personal data, after a preview. */
  readonly redactImports?: boolean;
  /** Offers about a linked dataset that are not to be made again, each after its dataset's id. */
  readonly declinedOffers?: readonly string[];
  /** How many calls to models and endpoints are in flight at most, and how long each may take. */
  readonly concurrency?: number;
  readonly timeoutMs?: number;
}

const key = 'profile';

/** The first call makes the rater's id, in a transaction so that two new tabs get the same one. */
export function updatePreferences(changes: Partial<Preferences>): Promise<Preferences> {
  return database.transaction('rw', database.preferences, async () => {
    const stored = (await database.preferences.get(key)) as Preferences | undefined;
    const updated = { rater: { id: `rater-${newId()}` }, ...stored, ...changes };
    await database.preferences.put(updated, key);
    return updated;
  });
}

export async function readPreferences(): Promise<Preferences> {
  const stored = (await database.preferences.get(key)) as Preferences | undefined;
  return stored ?? updatePreferences({});
}

/** Puts back what an open tab remembers after site data was cleared, unless there is a new profile. */
export function reinstatePreferences(remembered: Preferences): Promise<void> {
  return database.transaction('rw', database.preferences, async () => {
    if (!(await database.preferences.get(key))) await database.preferences.put(remembered, key);
  });
}
