import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button } from './Button';
import { focusSheet } from './focus';

interface DialogProps {
  readonly title: string;
  readonly description?: string;
  readonly width?: number;
  readonly onClose: () => void;
  /** Makes the dialog a form: Enter in a field, or a `type="submit"` button, calls this. */
  readonly onSubmit?: () => void;
  readonly footer?: ReactNode;
  readonly children: ReactNode;
}

/** Open for as long as it is mounted. The focus then returns to where it was. */
export function Dialog(props: DialogProps): ReactNode {
  const { title, description, width = 480, onClose, onSubmit, footer, children } = props;
  const [opener] = useState(document.activeElement);
  const restoreFocus = (event: Event): void => {
    event.preventDefault();
    if (document.activeElement !== document.body) return;
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    if (document.activeElement === document.body) focusSheet();
  };
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        {/* Not Radix's overlay, which injects a style that the content policy forbids. */}
        <div className="dialog-overlay">
          <Primitive.Content
            onCloseAutoFocus={restoreFocus}
            // In a field that offers suggestions, Escape closes those alone.
            onEscapeKeyDown={(event) => {
              if (document.activeElement?.hasAttribute('aria-activedescendant'))
                event.preventDefault();
            }}
            // A stray click must not throw away a half-filled form.
            onPointerDownOutside={(event) => onSubmit && event.preventDefault()}
            {...(!description && { 'aria-describedby': undefined })}
            asChild
          >
            <div className="dialog-frame" style={{ width }}>
              <form
                className="dialog"
                noValidate
                onSubmit={(event) => {
                  event.preventDefault();
                  event.stopPropagation();
                  onSubmit?.();
                }}
              >
                <header>
                  <Primitive.Title>{title}</Primitive.Title>
                  {description && (
                    <Primitive.Description className="muted">{description}</Primitive.Description>
                  )}
                </header>
                <div className="dialog-body stack">{children}</div>
                {footer && <footer className="row">{footer}</footer>}
                <Primitive.Close asChild>
                  <Button look="quiet" className="icon dialog-close" icon={X} aria-label="Close" />
                </Primitive.Close>
              </form>
            </div>
          </Primitive.Content>
        </div>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
