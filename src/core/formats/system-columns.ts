import type { Case, Provenance, RaterId } from '#core/model/dataset';
import { failureModeOf } from '#core/model/labels/failure-label';
import { fingerprint } from '#core/model/fingerprint';
import { isObject, parsed } from '#core/model/json-text';
import { systemColumns, type SystemColumn } from '#core/model/names';
import {
  parseRatings,
  parseRatingValue,
  ratingCells,
  ratingsFrom,
  type RatedOutput,
} from './rating-columns';

export type SystemCells = Partial<Record<SystemColumn, string>>;

const yes = /^\s*(?:true|yes|y|1|x|verdadero|sí|si|wahr|vrai)\s*$/i;
const no = /^\s*(?:false|no|n|0|falso|falsch|faux)\s*$/i;
const holdout = /^\s*holdout\s*$/i;

/** What a cell that is not blank must hold, for the columns that do not take any text. */
export const systemRules: Partial<
  Record<SystemColumn, { readonly expected: string; readonly accepts: (text: string) => boolean }>
> = {
  output_rating: { expected: 'good or bad', accepts: (text) => !!parseRatingValue(text) },
  output_ratings: { expected: 'a record of ratings', accepts: (text) => !!parseRatings(text) },
  case_provenance: { expected: 'a record of origin', accepts: (text) => !!parseOrigin(text) },
  case_split: {
    expected: 'dev or holdout',
    accepts: (text) => holdout.test(text) || /^\s*dev\s*$/i.test(text),
  },
  case_must_pass: { expected: 'true or false', accepts: (text) => yes.test(text) || no.test(text) },
};

export function isSystemColumn(name: string): name is SystemColumn {
  return (systemColumns as readonly string[]).includes(name);
}

export function systemCells(testCase: Case, viewer: RaterId): SystemCells {
  const { provenance = { source: 'typed' }, edited } = testCase;
  return {
    case_id: testCase.id,
    ...ratingCells(testCase, viewer),
    failure_mode: failureModeOf(testCase),
    case_provenance: JSON.stringify(edited ? { ...provenance, edited } : provenance),
    case_split: testCase.holdout ? 'holdout' : 'dev',
    case_must_pass: testCase.mustPass ? 'true' : undefined,
  };
}

/** The fields of a case that its system cells set, apart from the id. */
export function systemFields(
  cells: SystemCells,
  output: RatedOutput,
  rater: RaterId,
): Partial<Case> {
  const ratings = ratingsFrom(cells, output, rater);
  return {
    ...(ratings && { ratings }),
    ...(cells.failure_mode && { failureMode: cells.failure_mode }),
    ...(cells.failure_mode && output.isDeclared && { failureModeFor: fingerprint(output.text) }),
    ...(cells.case_provenance && parseOrigin(cells.case_provenance)),
    ...(holdout.test(cells.case_split ?? '') && { holdout: true }),
    ...(yes.test(cells.case_must_pass ?? '') && { mustPass: true }),
  };
}

const provenanceChecks: Record<Provenance['source'], (value: Record<string, unknown>) => boolean> =
  {
    typed: () => true,
    pasted: () => true,
    imported: ({ file, line }) => typeof file === 'string' && typeof (line ?? 0) === 'number',
    generated: ({
      batch,
      date,
      model,
      focus = '',
      language = '',
      authorName = '',
      authorEmail = '',
    }) =>
      [batch, date, model, focus, language, authorName, authorEmail].every(
        (text) => typeof text === 'string',
      ) && !Number.isNaN(Date.parse(date as string)),
    sample: ({ sample }) => typeof sample === 'string',
    sent: ({ dataset, datasetId, case: id, date, reply = 1, first = { source: 'typed' } }) =>
      [dataset, datasetId, id, date].every((text) => typeof text === 'string') &&
      !Number.isNaN(Date.parse(date as string)) &&
      typeof reply === 'number' &&
      isObject(first) &&
      first.source !== 'sent' &&
      isProvenance(first),
  };

function isProvenance(value: Record<string, unknown>): boolean {
  const { source } = value;
  if (typeof source !== 'string' || !Object.hasOwn(provenanceChecks, source)) return false;
  return provenanceChecks[source as Provenance['source']](value);
}

function parseOrigin(text: string): Pick<Case, 'provenance' | 'edited'> | undefined {
  const value = text.startsWith('{') ? parsed(text) : { source: text };
  if (!isObject(value)) return undefined;
  const { edited, ...provenance } = value;
  if (!isProvenance(provenance)) return undefined;
  return { provenance: provenance as Provenance, ...(edited === true && { edited }) };
}
