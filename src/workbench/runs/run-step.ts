import type { CaseId, Column } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import type { Claim } from '#workbench/session/jobs';

export const outputClaim = (ids?: readonly CaseId[]): Claim => ({
  action: 'A run',
  ids,
  isPaid: true,
});

export const fetchClaim = (column: Column, ids?: readonly CaseId[]): Claim => ({
  action: `Fetching ${titleOf(column)}`,
  key: `fetch ${column.id}`,
  ids,
  isPaid: true,
});
