import { changeSetting } from '#core/dataset/commands/settings';
import { Check, CircleAlert, Ellipsis, Table2 } from 'lucide-react';
import { useEffect, type KeyboardEvent, type ReactNode } from 'react';
import { Link } from 'wouter';
import { ExportMenu } from '../files/ExportMenu';
import { focusSheet } from '../kit/focus';
import { SettingsButton } from '../settings/SettingsButton';
import { useAutosavedText } from './use-autosaved-text';
import { useView } from './workbench-context';

const saveStates = {
  saved: { icon: Check, text: 'Saved' },
  saving: { icon: Ellipsis, text: 'Saving…' },
  failed: { icon: CircleAlert, text: 'Not saved' },
};

function SaveStatus(): ReactNode {
  const saving = useView((state) => state.saving);
  const { icon: Icon, text } = saveStates[saving];
  // Not read aloud on every edit; a failure has its own alert.
  return (
    <span
      className={`save-status ${saving}`}
      role="status"
      aria-label="Save status"
      aria-live="off"
    >
      <Icon />
      {text}
    </span>
  );
}

function leaveOnEnter(event: KeyboardEvent): void {
  if (!['Enter', 'Escape'].includes(event.key) || event.nativeEvent.isComposing) return;
  event.preventDefault();
  focusSheet();
}

function TitleFields(): ReactNode {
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
        onKeyDown={leaveOnEnter}
        {...name}
      />
      <input
        className="title-field dataset-description"
        aria-label="Description"
        placeholder="Add a description"
        dir="auto"
        onKeyDown={leaveOnEnter}
        {...description}
      />
    </>
  );
}

export function TitleBar(): ReactNode {
  return (
    <header className="title-bar row">
      <Link href="/" className="breadcrumb row">
        <Table2 className="logo" />
        Datasets
      </Link>
      <span className="muted" aria-hidden>
        /
      </span>
      <TitleFields />
      <SaveStatus />
      <ExportMenu />
      <SettingsButton />
    </header>
  );
}
