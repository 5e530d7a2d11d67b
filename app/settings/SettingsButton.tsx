import { Settings } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { IconButton } from '../kit/Button';

const ConnectionsDialog = lazy(async () => ({
  default: (await import('./ConnectionsDialog')).ConnectionsDialog,
}));

export function SettingsButton(): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <IconButton icon={Settings} label="Settings" onClick={() => setIsOpen(true)} />
      <Suspense>{isOpen && <ConnectionsDialog onClose={() => setIsOpen(false)} />}</Suspense>
    </>
  );
}
