import type { InviteSummary } from '#core/sharing/protocol/team-api';
import { openInvites, revoke } from '#workbench/links/inviting';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { useTask } from '../kit/use-task';
import { useWorkbench } from '../sheet/workbench-context';
import { roleNames } from './wording';

interface Props {
  /** The id of the link that is on show. */
  readonly newest?: string;
  /** The names of the raters whom a link can still be for. */
  readonly outsiders: ReadonlyMap<string, string>;
  readonly onEnded: (invite: string) => void;
}

// To the minute, since nothing else tells two links apart.
const dates = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

export function OpenInvites({ newest, outsiders, onEnded }: Props): ReactNode {
  const { id } = useWorkbench();
  const listing = useTask<InviteSummary[]>();
  const list = useEffectEvent(() => listing.start((signal) => openInvites(id, signal)));
  useEffect(() => list(), [newest]);
  const ending = useTask();
  const [ended, setEnded] = useState<readonly string[]>([]);
  const end = (invite: string): void =>
    ending.start(async () => {
      await revoke(id, 'revokeInvite', invite);
      setEnded((earlier) => [...earlier, invite]);
      onEnded(invite);
    });
  const invites = (listing.result ?? listing.earlier ?? []).filter((it) => !ended.includes(it.id));
  if (listing.error) return <p className="muted">The links cannot be listed. {listing.error}</p>;
  if (invites.length === 0) return null;
  return (
    <section className="share-list">
      <h3 className="eyebrow">Open links</h3>
      <ul aria-label="Open links">
        {invites.map(({ id: invite, role, createdAt, rater = '' }) => (
          <li key={invite} className="row">
            {roleNames[role]}
            {outsiders.has(rater) && <bdi className="truncate">for {outsiders.get(rater)}</bdi>}
            <span className="muted spacer">
              {invite === newest ? 'the link above' : `made ${dates.format(createdAt)}`}
            </span>
            <Button small title="Those who have joined stay members" onClick={() => end(invite)}>
              End link
            </Button>
          </li>
        ))}
      </ul>
      <Failure label="The link was not ended" message={ending.error} />
    </section>
  );
}
