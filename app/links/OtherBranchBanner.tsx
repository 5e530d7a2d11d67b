import type { LinkStatus } from '#core/folder/link-status';
import { askLink } from '#workbench/links/link';
import { notifyFailure } from '#workbench/session/notices';
import { useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useWorkbench } from '../sheet/workbench-context';
import { branchName } from './short-path';

interface Props {
  readonly link: LinkStatus;
  readonly followed: string;
}

/** A shared dataset stays with its branch until the user says otherwise. */
export function OtherBranchBanner({ link, followed }: Props): ReactNode {
  const workbench = useWorkbench();
  const [chosen, setChosen] = useState<string>();
  const present = link.folder?.branch ?? '';
  const close = (): void => setChosen(undefined);
  const follow = (branch: string): void => {
    close();
    askLink(workbench, { kind: 'follow', branch }).catch(notifyFailure);
  };
  return (
    <>
      <Banner
        label="Another branch"
        actions={
          <Button small onClick={() => setChosen(present)}>
            Follow this branch…
          </Button>
        }
      >
        <strong>
          Paused on the branch <bdi>{branchName(present)}</bdi>.
        </strong>{' '}
        This shared dataset follows <bdi>{branchName(followed)}</bdi>. The team’s edits are written
        when you switch back.
      </Banner>
      {chosen !== undefined && (
        <Dialog
          title={`Follow ${branchName(chosen)}?`}
          onClose={close}
          footer={
            <>
              <Button onClick={close}>Cancel</Button>
              <Button look="primary" onClick={() => follow(chosen)}>
                Follow it
              </Button>
            </>
          }
        >
          <p>
            Every member gets this branch’s cases, criteria and prompts, and loses those that only{' '}
            <bdi>{branchName(followed)}</bdi> has. What the team has edited since you switched is
            kept, and written here.
          </p>
        </Dialog>
      )}
    </>
  );
}
