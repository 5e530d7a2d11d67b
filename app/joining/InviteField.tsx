import type { NewInvite } from '#workbench/links/inviting';
import { isOnThisComputer } from '#workbench/links/joining';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Field } from '../kit/fields';
import { useTask } from '../kit/use-task';
import { roleNames } from './wording';

function reachOf(link: string): string {
  if (isOnThisComputer(link)) return ' Its address works on this computer only.';
  return link.startsWith('http:') ? ' Browsers cannot join by it until the server has HTTPS.' : '';
}

export function InviteField({ invite: { link, role, rater } }: { invite: NewInvite }): ReactNode {
  const copying = useTask<boolean>(link);
  const copy = (): void =>
    copying.start(() => navigator.clipboard.writeText(link).then(() => true));
  const users = rater
    ? 'Send it to that person alone: whoever first joins by it gets their answers.'
    : 'Several people can use it.';
  return (
    <Field
      label="Invite link"
      hint={`${roleNames[role]}. ${users} Copy it now, since it is not shown again.${reachOf(link)}`}
      error={copying.error && 'The browser refused to copy it. Select it and press Ctrl+C.'}
    >
      {(control) => (
        <div className="row">
          <input
            {...control}
            className="input mono"
            readOnly
            autoFocus
            value={link}
            onFocus={(event) => event.target.select()}
          />
          <Button icon={copying.result ? Check : Copy} onClick={copy}>
            {copying.result ? 'Copied' : 'Copy'}
          </Button>
        </div>
      )}
    </Field>
  );
}
