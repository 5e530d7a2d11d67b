import type { LinkStatus } from '#core/folder/link-status';
import { counted } from '#core/model/wording';
import { unlink } from '#workbench/links/linking';
import { notifyFailure } from '#workbench/session/notices';
import type { Saving } from '#workbench/session/sheet';
import { Check, Ellipsis, Folder, FolderGit2, GitBranch, Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { EraseButton } from '../kit/EraseButton';
import { focusSheet } from '../kit/focus';
import { Popover } from '../kit/Popover';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { branchName, shortPath } from './short-path';
import { browserParts, sharedParts } from './wording';
import './links.css';

/** What the user must see to, if anything. */
function troubleOf({ phase, conflictCount, held }: LinkStatus, saving: Saving): string | undefined {
  if (phase === 'paused') return 'Paused';
  if (phase === 'offline') return 'Offline';
  if (conflictCount > 0) return counted(conflictCount, 'conflict');
  return held !== undefined || saving === 'failed' ? 'Not written' : undefined;
}

const inSync = 'In sync';

function progressOf({ phase }: LinkStatus, saving: Saving): string {
  if (phase === 'writing' || saving === 'saving') return 'Writing…';
  return phase === 'reading' ? 'Reading…' : inSync;
}

export function FolderStatus({ link }: { readonly link: LinkStatus }): ReactNode {
  const saving = useView((state) => state.saving);
  const trouble = troubleOf(link, saving);
  const progress = progressOf(link, saving);
  // Not read aloud on every edit; trouble has its own banner.
  return (
    <span
      className={trouble ? 'folder-status trouble' : 'folder-status'}
      role="status"
      aria-label="Folder status"
      aria-live="off"
      title={trouble ?? `The folder: ${progress}`}
    >
      {!trouble && (progress === inSync ? <Check /> : <Ellipsis />)}
      {trouble ?? progress}
    </span>
  );
}

function UnlinkButton({ link }: { readonly link: LinkStatus }): ReactNode {
  const workbench = useWorkbench();
  const aside = link.setAside.reduce((sum, { count }) => sum + count, 0);
  const lost = aside > 0 ? ` ${counted(aside, 'edit')} set aside for other branches will go.` : '';
  const run = async (): Promise<void> => {
    await unlink(workbench);
    focusSheet();
    workbench.notify({ text: 'Unlinked. This dataset is now only in this browser.' });
  };
  return (
    <EraseButton
      small
      icon={Unlink}
      question="Unlink from the folder?"
      loss={`The dataset stays in this browser and the files stay as they are, but neither follows the other any more. Opening the suite again makes a new dataset.${lost}`}
      onErase={() => void run().catch(notifyFailure)}
    >
      Unlink
    </EraseButton>
  );
}

export function FolderButton({ link }: { readonly link: LinkStatus }): ReactNode {
  const branch = link.folder?.branch && branchName(link.folder.branch);
  const path = shortPath(link.suite);
  const isCalm = useView(({ saving }) => !troubleOf(link, saving));
  // A button's content is only its name to a screen reader, so the status lies beside it.
  return (
    <span className={isCalm ? 'folder-control row calm' : 'folder-control row'}>
      <Popover
        label="Linked folder"
        width={380}
        trigger={
          <Button
            look="quiet"
            icon={branch === undefined ? Folder : FolderGit2}
            aria-label={`Linked folder: ${path}${branch === undefined ? '' : `, on ${branch}`}`}
          >
            <bdi className="folder-place truncate">{path}</bdi>
            {branch !== undefined && (
              <>
                <GitBranch className="folder-place" />
                <bdi className="folder-place truncate">{branch}</bdi>
              </>
            )}
          </Button>
        }
      >
        <div>
          <h2 className="eyebrow">Linked to</h2>
          <code className="folder-path">{link.suite}</code>
          {branch !== undefined && <p className="muted folder-path">On {branch}</p>}
        </div>
        <p>
          <strong>Written to the folder as you edit:</strong> {sharedParts}. Nothing is committed
          for you.
        </p>
        <p>
          <strong>Not in the folder:</strong> {browserParts}.
        </p>
        <div className="row">
          <UnlinkButton link={link} />
        </div>
      </Popover>
      <FolderStatus link={link} />
    </span>
  );
}
