import type { SyncStatus as Sync } from '#core/sharing/link/status';
import { Cloud, CloudAlert, CloudOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSavedWithSynced } from './use-saved-with-synced';
import { useShared } from './use-shared';
import './sync-status.css';
import '../sheet/bars/crowded-title-bar.css';

const offlineNote = 'Your edits are kept here, and will be sent when the team server is back.';

// “Synced” and “Syncing…” differ only in an ending, so that an edit changes little on screen.
const phases = {
  synced: {
    icon: Cloud,
    stem: 'Sync',
    ending: 'ed',
    hint: 'The team server has stored all your edits, and you have everyone else’s.',
  },
  syncing: { icon: Cloud, stem: 'Sync', ending: 'ing…', hint: 'Exchanging edits with the team.' },
  connecting: { icon: Cloud, stem: 'Sync', ending: 'ing…', hint: 'Connecting to the team server.' },
  offline: { icon: CloudOff, stem: 'Offline', ending: '', hint: offlineNote },
  stopped: {
    icon: CloudAlert,
    stem: 'Stopped',
    ending: '',
    hint: 'Nothing is sent or fetched. Your edits are kept here.',
  },
} satisfies Record<Sync['phase'], object>;

/** Losing and regaining the server is read aloud, and no single edit is. */
function useAnnouncement(phase: Sync['phase']): string {
  const [said, setSaid] = useState('');
  const offline = `Offline. ${offlineNote}`;
  if (phase === 'offline' && said !== offline) setSaid(offline);
  if (phase === 'synced' && said === offline) setSaid('Back online, and your edits are sent.');
  return said;
}

export function SyncStatus(): ReactNode {
  useSavedWithSynced();
  return <SyncStatusOf sync={useShared((view) => view.sync)} />;
}

export function SyncStatusOf({ sync: { phase, problem } }: { readonly sync: Sync }): ReactNode {
  const { icon: Icon, stem, ending, hint } = phases[phase];
  return (
    <>
      <span
        className="sync-status"
        data-phase={phase}
        role="status"
        aria-label="Sync status"
        aria-live="off"
        title={problem ? `${hint} ${problem}` : hint}
      >
        <Icon />
        <span>
          {stem}
          <span className="sync-ending">{ending}</span>
        </span>
      </span>
      <span className="visually-hidden" aria-live="polite">
        {useAnnouncement(phase)}
      </span>
    </>
  );
}

/** For the status bar, which has room for the sentence. */
export function OfflineNote(): ReactNode {
  const isOffline = useShared(({ sync }) => sync.phase === 'offline');
  return (
    isOffline && <span className="offline-note">Your edits are kept here and will be sent</span>
  );
}
