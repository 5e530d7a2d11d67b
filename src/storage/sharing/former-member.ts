import type { RaterId } from '#core/model/dataset';
import type { Preferences } from '../preferences';

/** Keeps a member's answers their own once the dataset is local, if the server gave them another id. */
export function asFormerMember(
  preferences: Preferences,
  datasetId: string,
  rater: RaterId,
): Preferences {
  if (rater === (preferences.raterIn?.[datasetId] ?? preferences.rater.id)) return preferences;
  return { ...preferences, raterIn: { ...preferences.raterIn, [datasetId]: rater } };
}
