import { ChevronDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { Menu } from '../../kit/Menu';
import { useView } from '../workbench-context';
import type { Slot } from './use-layout';

interface ColumnMenuProps {
  readonly slot: Slot;
  /** What the header shows beside the menu's button. */
  readonly title: ReactNode;
  readonly children: ReactNode;
}

/** A header with a menu, which a right click or Alt+↓ opens too. */
export function ColumnMenu({ slot, title, children }: ColumnMenuProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const hasCursor = useView((state) => state.active.column === slot.key);
  return (
    <div
      className="header-content"
      onContextMenu={(event) => {
        event.preventDefault();
        setOpen(true);
      }}
    >
      {title}
      <Menu
        returnsToSheet
        open={isOpen}
        onOpenChange={setOpen}
        trigger={
          <Button
            look="quiet"
            className="icon header-menu"
            icon={ChevronDown}
            aria-label={`${slot.name} column menu`}
            data-header-button={slot.index}
            tabIndex={hasCursor ? 0 : -1}
          />
        }
      >
        {children}
      </Menu>
    </div>
  );
}
