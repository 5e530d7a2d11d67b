import { Popover as Primitive } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

interface PopoverProps {
  readonly label: string;
  readonly trigger: ReactElement;
  readonly width?: number;
  readonly open?: boolean;
  readonly onOpenChange?: (isOpen: boolean) => void;
  readonly children: ReactNode;
}

/** The focus returns in a timer. A menu that was opened meanwhile would lose it, and close. */
function leaveTakenFocus(event: Event): void {
  if (document.activeElement !== document.body) event.preventDefault();
}

export function Popover({
  label,
  trigger,
  width,
  children,
  ...openState
}: PopoverProps): ReactNode {
  return (
    <Primitive.Root {...openState}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          className="floating popover stack"
          style={{ width }}
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={leaveTakenFocus}
        >
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
