import { ChevronDown, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { use, type ReactElement, type ReactNode } from 'react';
import { Button, type ButtonProps } from './Button';
import { CommandGroup, ListedCommand, MenuCommands } from './commands';
import { focusSheet } from './focus';
import { ReturnsFocus } from './ReturnsFocus';

interface MenuProps {
  readonly trigger: ReactElement;
  readonly align?: 'start' | 'end';
  /** On closing, focus the sheet rather than the trigger. */
  readonly returnsToSheet?: boolean;
  readonly open?: boolean;
  readonly onOpenChange?: (isOpen: boolean) => void;
  readonly children: ReactNode;
}

function nameOf({ props }: ReactElement): string {
  const { label, 'aria-label': ariaLabel, children } = props as Record<string, unknown>;
  return [label, ariaLabel, children].flat().find((name) => typeof name === 'string') ?? '';
}

export function Menu({
  trigger,
  align = 'start',
  returnsToSheet,
  children,
  ...openState
}: MenuProps): ReactNode {
  const restoreFocus = (event: Event): void => {
    // An item may have opened a dialog or a field, which keeps the focus.
    const isTaken = document.activeElement !== document.body;
    if (isTaken || returnsToSheet) event.preventDefault();
    if (!isTaken && returnsToSheet) focusSheet();
  };
  return (
    <DropdownMenu.Root modal={false} {...openState}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <MenuCommands group={nameOf(trigger)}>{children}</MenuCommands>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="floating"
          align={align}
          sideOffset={4}
          collisionPadding={8}
          loop
          // A long menu scrolls, and what scrolls must be able to take the focus.
          tabIndex={0}
          onCloseAutoFocus={restoreFocus}
        >
          {children}
          {returnsToSheet && <ReturnsFocus />}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** A toolbar's trigger, which shows that it opens a menu. */
export function MenuButton({ children, ...rest }: ButtonProps): ReactNode {
  return (
    <Button look="quiet" {...rest}>
      {children}
      <ChevronDown className="muted" />
    </Button>
  );
}

interface MenuItemProps {
  readonly icon?: LucideIcon;
  /** Shown at the right, and not part of the item's name. */
  readonly hint?: string;
  readonly disabled?: boolean;
  readonly onSelect: () => void;
  readonly children: ReactNode;
}

export function MenuItem({ icon: Icon, hint, children, ...rest }: MenuItemProps): ReactNode {
  const group = use(CommandGroup);
  if (group !== undefined) {
    return (
      !rest.disabled && (
        <ListedCommand group={group} onSelect={rest.onSelect}>
          {children}
        </ListedCommand>
      )
    );
  }
  return (
    <DropdownMenu.Item className="menu-item" {...rest}>
      {Icon && <Icon className="muted" />}
      <span className="truncate">{children}</span>
      {hint && (
        <span className="menu-hint" aria-hidden>
          {hint}
        </span>
      )}
    </DropdownMenu.Item>
  );
}

export function MenuSeparator(): ReactNode {
  return use(CommandGroup) === undefined && <DropdownMenu.Separator className="menu-separator" />;
}
