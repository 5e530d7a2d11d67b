import type { Assignment } from './change';
import type { Draft } from './draft';
import { matcherFor, type Filter, type ViewContext } from './filters';
import type { CaseId } from './model';

export interface Query {
  readonly filters: readonly Filter[];
}

export const everything: Query = { filters: [] };

/**
 * The cases on show. Which ones match is settled when the query is set, not on each edit, so a
 * row never jumps away from under the cursor. New cases always join.
 */
export class View {
  ids: readonly CaseId[];
  private readonly members: Set<CaseId> | undefined;
  private allIds: readonly CaseId[];

  constructor(
    readonly query: Query,
    context: ViewContext,
  ) {
    this.ids = this.allIds = context.draft.caseIds;
    if (query.filters.length === 0) return;
    const matchers = query.filters.map((filter) => matcherFor(filter, context));
    this.ids = context.draft.cases
      .filter((testCase) => matchers.every((matches) => matches(testCase)))
      .map(({ id }) => id);
    this.members = new Set(this.ids);
  }

  follow(draft: Draft, assignments: readonly Assignment[]): void {
    if (this.allIds === draft.caseIds) return;
    this.ids = this.allIds = draft.caseIds;
    const { members } = this;
    if (!members) return;
    for (const each of assignments) if (each.to === 'case' && each.after) members.add(each.id);
    this.ids = this.allIds.filter((id) => members.has(id));
  }
}
