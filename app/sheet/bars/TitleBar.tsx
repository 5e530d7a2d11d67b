import { changeSetting } from '#core/commands/settings';
import { Flag, History, UserPlus } from 'lucide-react';
import { useEffect, type KeyboardEvent, type ReactNode } from 'react';
import { Link } from 'wouter';
import { ExportMenu } from '../../files/ExportMenu';
import { Button } from '../../kit/Button';
import { focusSheet } from '../../kit/focus';
import { HomeLink } from '../../kit/HomeLink';
import { WhenLinked } from '../../links/WhenLinked';
import { evalsPath } from '../../routes';
import { SettingsButton } from '../../settings/SettingsButton';
import { WhenShared } from '../../sharing/WhenShared';
import { SaveStatus } from './SaveStatus';
import { useAutosavedText } from '../use-autosaved-text';
import { useView, useWorkbench } from '../workbench-context';

function leaveOnEnter(event: KeyboardEvent): void {
  if (!['Enter', 'Escape'].includes(event.key)) return;
  event.preventDefault();
  focusSheet();
}

function TitleFields(): ReactNode {
  const { isReadOnly } = useWorkbench();
  const settings = useView((state) => state.settings);
  const name = useAutosavedText(settings.name, (draft, text) =>
    changeSetting(draft, 'name', text.trim() || draft.settings.name),
  );
  const description = useAutosavedText(settings.description ?? '', (draft, text) =>
    changeSetting(draft, 'description', text.trim() || undefined),
  );
  useEffect(() => {
    document.title = `${settings.name} · Goldsheet`;
  }, [settings.name]);
  return (
    <>
      <h1 className="visually-hidden">{settings.name}</h1>
      <input
        className="title-field dataset-name"
        aria-label="Dataset name"
        dir="auto"
        readOnly={isReadOnly}
        onKeyDown={leaveOnEnter}
        {...name}
      />
      <input
        className="title-field dataset-description"
        aria-label="Description"
        placeholder={isReadOnly ? '' : 'Add a description'}
        dir="auto"
        readOnly={isReadOnly}
        onKeyDown={leaveOnEnter}
        {...description}
      />
    </>
  );
}

export function TitleBar(): ReactNode {
  const workbench = useWorkbench();
  return (
    <header className="title-bar row">
      <HomeLink />
      <span className="muted" aria-hidden>
        /
      </span>
      <TitleFields />
      <WhenLinked show="FolderButton" />
      <SaveStatus />
      <WhenShared show="SyncStatus" />
      <WhenLinked show="GateChip" />
      <WhenShared show="WhoIsHere" />
      <Button
        look="quiet"
        icon={UserPlus}
        onClick={() => workbench.set({ dialog: { kind: 'share' } })}
      >
        Share
      </Button>
      <Link href={evalsPath(workbench.id)} className="button quiet">
        <History />
        Evals
      </Link>
      {workbench.canEdit && (
        <Button icon={Flag} onClick={() => workbench.set({ dialog: { kind: 'promote' } })}>
          Promote
        </Button>
      )}
      <ExportMenu />
      <SettingsButton />
    </header>
  );
}
