import type { Assignment } from '#core/model/change';
import type { Setup } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { isObject } from '#core/model/json-text';
import type { RequestTemplate } from '#core/model/prompt';
import { sharedSetup } from './shared-setup';
import { formOf } from './three-way';

/** A copy of one party's setup that takes assignments, and lists those that changed it. */
export class SetupEditor {
  readonly draft: Draft;
  readonly assignments: Assignment[] = [];

  constructor({ settings, columns, criteria }: Setup, readonly isSheet = false) {
    this.draft = new Draft({ settings, columns, criteria, cases: [] });
  }

  get shared(): Setup {
    const { settings, columns, criteria } = this.draft;
    return sharedSetup({ settings, columns, criteria });
  }

  assign(...assignments: readonly Assignment[]): void {
    for (const each of assignments) {
      if (isSame(this.draft.valueAt(each), each.after)) continue;
      this.assignments.push(...this.draft.apply([each]));
    }
  }
}

/** A stored value with the change that its shared form has had. What else it holds stays. */
export function patched<Value>(stored: Value | undefined, before: unknown, after: Value): Value;
export function patched(stored: unknown, before: unknown, after: unknown): unknown {
  if (isSame(before, after)) return stored;
  if (!isObject(stored) || !isObject(before) || !isObject(after)) return after;
  if (formOf(before) !== formOf(after)) return after;
  const keys = new Set([stored, after].flatMap((each) => Object.keys(each)));
  const parts = [...keys].map((key) => [key, patched(stored[key], before[key], after[key])]);
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
}

/** A secret must not follow an address that someone else has changed. */
export function withCredentialOf<Request extends RequestTemplate>(
  stored: RequestTemplate | undefined,
  request: Request,
): Request {
  if (!request.auth) return request;
  const { credential: dropped, ...auth } = request.auth;
  const credential = stored?.url === request.url ? stored.auth?.credential : undefined;
  return { ...request, auth: credential === undefined ? auth : { ...auth, credential } };
}
