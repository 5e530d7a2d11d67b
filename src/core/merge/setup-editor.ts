import type { Assignment } from '#core/model/change';
import type { Setup } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';

import type { RequestTemplate } from '#core/model/prompt';
import { sharedSetup } from './shared-setup';

/** A copy of one party's setup that takes assignments, and lists those that changed it. */
export class SetupEditor {
  readonly draft: Draft;
  readonly assignments: Assignment[] = [];

  constructor(
    { settings, columns, criteria }: Setup,
    readonly isSheet = false,
  ) {
    this.draft = new Draft({ settings, columns, criteria, cases: [] });
  }

  get shared(): Setup {
    return sharedSetup(this.draft);
  }

  assign(...assignments: readonly Assignment[]): void {
    for (const each of assignments) {
      if (isSame(this.draft.valueAt(each), each.after)) continue;
      this.assignments.push(...this.draft.apply([each]));
    }
  }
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
