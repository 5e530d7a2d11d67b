import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useEffect, useState, type KeyboardEvent, type ReactNode, type RefCallback } from 'react';
import { Button } from './Button';
import { returnFocus, ReturnsFocus } from './ReturnsFocus';

type TextControl = HTMLInputElement | HTMLTextAreaElement;

interface TypedText {
  readonly watch: RefCallback<HTMLElement>;
  /** Whether a field, on show or not, differs from what it held before the first key. */
  readonly exists: () => boolean;
}

function useTypedText(): TypedText {
  return useState((): TypedText => {
    const before = new Map<TextControl, string>();
    const note = ({ target }: Event): void => {
      const field = target as TextControl;
      if (!before.has(field) && !field.hasAttribute('data-autosaved'))
        before.set(field, field.value);
    };
    return {
      // Not React's event, which would also come from a dialog on top of this one.
      watch: (element) => element?.addEventListener('beforeinput', note),
      exists: () => [...before].some(([field, text]) => field.value !== text),
    };
  })[0];
}

interface DialogProps {
  readonly title: string;
  readonly description?: string;
  readonly width?: number;
  readonly onClose: () => void;
  /**
   * Makes the dialog a form: Enter in a field, or a `type="submit"` button, calls this.
   * A form asks before Escape or its close button throws away what was typed in it.
   */
  readonly onSubmit?: () => void;
  /** Submitting costs money, so only the button does it. */
  readonly isPaid?: boolean;
  /** Work other than typed text that closing would lose, such as a model's replies. */
  readonly holdsWork?: boolean;
  /** What is typed in it is no more than a name, so closing does not ask. */
  readonly isSlight?: boolean;
  readonly footer?: ReactNode;
  readonly children: ReactNode;
}

function DiscardQuestion(props: { onKeep: () => void; onDiscard: () => void }): ReactNode {
  const { onKeep, onDiscard } = props;
  return (
    <Dialog
      title="Discard your work?"
      width={400}
      onClose={onKeep}
      footer={
        <>
          {/* First, so that it has the focus. The dialog below would undo an `autoFocus`. */}
          <Button look="primary" onClick={onKeep}>
            Keep editing
          </Button>
          <Button look="danger" onClick={onDiscard}>
            Discard
          </Button>
        </>
      }
    >
      <p>What you have in this dialog is not saved, and closing it cannot be undone.</p>
    </Dialog>
  );
}

/** An Enter that repeats was pressed for whatever opened the dialog. */
function ignoreStrayEnter(event: KeyboardEvent<HTMLFormElement>): void {
  const target = event.target as Element;
  if (event.key !== 'Enter' || !event.currentTarget.contains(target)) return;
  if (target.matches(event.repeat ? 'input, select, button' : 'input, select'))
    event.preventDefault();
}

/** Open for as long as it is mounted. The focus then returns to where it was. */
export function Dialog(props: DialogProps): ReactNode {
  const { title, description, width = 480, onClose, onSubmit, footer, children } = props;
  const { isPaid, holdsWork, isSlight } = props;
  const [opener] = useState(document.activeElement);
  const typed = useTypedText();
  const [isAsking, setAsking] = useState(false);
  const wouldLoseWork = (): boolean => !!holdsWork || (!!onSubmit && !isSlight && typed.exists());
  useEffect(() => {
    const askFirst = (event: BeforeUnloadEvent): void => {
      if (wouldLoseWork()) event.preventDefault();
    };
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  });
  const dismiss = (): void => {
    if (wouldLoseWork()) return setAsking(true);
    // A field that saves when it is left must be left.
    (document.activeElement as HTMLElement | null)?.blur();
    onClose();
  };
  const restoreFocus = (event: Event): void => {
    event.preventDefault();
    returnFocus(opener);
  };
  return (
    <Primitive.Root open onOpenChange={dismiss}>
      <ReturnsFocus opener={opener} />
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
            // A stray click must not throw away even a form's choices.
            onPointerDownOutside={(event) => onSubmit && event.preventDefault()}
            {...(!description && { 'aria-describedby': undefined })}
            asChild
          >
            <div className="dialog-frame" style={{ width }}>
              <form
                ref={typed.watch}
                className="dialog"
                noValidate
                onKeyDown={isPaid ? ignoreStrayEnter : undefined}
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
              {isAsking && <DiscardQuestion onKeep={() => setAsking(false)} onDiscard={onClose} />}
            </div>
          </Primitive.Content>
        </div>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
