import type { Team } from '#core/folder/link/team';
import type { Draft } from '#core/model/draft';
import { formatCount } from '#core/model/wording';
import { mostSharedCases } from '../documents';
import { objectionToKeys } from '../permissions';
import { limitIn } from './role';
import type { Share } from './status';

function objectionTo({ settings, columns, caseCount }: Draft): string | undefined {
  if (caseCount > mostSharedCases)
    return `The suite has ${formatCount(caseCount)} cases; a shared dataset holds at most ${formatCount(mostSharedCases)}.`;
  return (
    objectionToKeys('settings', settings) ??
    columns.map((column) => objectionToKeys('column', column)).find(Boolean)
  );
}

/** The terms on which a shared dataset follows a folder. */
export function teamOf(share: Share): Team {
  const objection =
    limitIn(share) && 'Only a member who can edit this shared dataset can link it to a folder.';
  return { objection, objectionTo };
}
