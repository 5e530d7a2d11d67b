import { resumeTyping } from '#workbench/editing/sheet-actions';
import type { Interruption } from '#workbench/session/interruption';
import { notifyFailure } from '#workbench/session/notices';
import { useState, type ReactNode } from 'react';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useWorkbench } from './workbench-context';

const titles: Record<Exclude<Interruption['cause'], 'branch changed'>, string> = {
  'case deleted': 'deleted this case',
  'column deleted': 'deleted this column',
  'message deleted': 'deleted this message',
  'question deleted': 'deleted this question',
  'variant deleted': 'deleted this variant',
  'column hidden': 'hid this column',
  'text changed': 'changed this text',
  'output changed': 'changed this output',
};

interface Props {
  readonly interruption: Interruption;
  readonly onClose: () => void;
}

/** It is in the first bundle, and takes the focus, so that the rest of the typing lands in it. */
export function InterruptedDialog({ interruption, onClose }: Props): ReactNode {
  const workbench = useWorkbench();
  const { field, cause, stored } = interruption;
  const [text, setText] = useState(field.text);
  const { link, share } = workbench.state;
  const other = share ? `A teammate${link ? ', the folder' : ''}` : link && 'The folder';
  const who = other ? `${other} or another tab` : 'Another tab';
  const isOfOutput = cause === 'output changed';
  const keep = (): void => {
    onClose();
    resumeTyping(workbench, interruption, text).catch(notifyFailure);
  };
  return (
    <Dialog
      title={cause === 'branch changed' ? 'The branch has changed' : `${who} ${titles[cause]}`}
      description={`You were typing ${isOfOutput ? 'about' : 'in'} it. Your text is here.`}
      holdsWork={text !== ''}
      onClose={onClose}
      onSubmit={keep}
      footer={
        workbench.limitedTo && cause.endsWith('deleted') ? (
          <Button onClick={onClose}>Drop my text</Button>
        ) : stored === undefined ? (
          <SubmitButton>Bring it back with this text</SubmitButton>
        ) : (
          <>
            <Button onClick={onClose}>Drop my text</Button>
            <SubmitButton>
              {isOfOutput ? 'My text still applies' : 'Replace it with my text'}
            </SubmitButton>
          </>
        )
      }
    >
      <textarea
        className="input"
        aria-label="Your text"
        dir="auto"
        rows={3}
        autoFocus
        value={text}
        onFocus={({ currentTarget }) => currentTarget.setSelectionRange(text.length, text.length)}
        onChange={({ target }) => setText(target.value)}
      />
      {stored !== undefined && (
        <label className="field">
          It now reads
          <textarea className="input" dir="auto" rows={3} readOnly value={stored} />
        </label>
      )}
    </Dialog>
  );
}
