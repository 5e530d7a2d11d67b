import { newId } from '#core/dataset/ids';
import { messageOf } from '#core/problem';
import { originOf } from '#core/prompt/addresses';
import { saveSecret } from '#workbench/connections';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { SelectField, TextField } from '../kit/fields';
import './settings.css';
import { useCredentials } from './use-credentials';

interface SecretDialogProps {
  readonly origin: string;
  readonly onSaved: (id: string) => void;
  readonly onClose: () => void;
}

function SecretDialog({ origin, onSaved, onClose }: SecretDialogProps): ReactNode {
  const [id] = useState(newId);
  const [name, setName] = useState('');
  const [secret, setSecret] = useState('');
  const [error, setError] = useState<string>();
  const { host } = new URL(origin);
  const save = async (): Promise<void> => {
    if (secret.trim() === '') return setError('Enter the token, key or password.');
    await saveSecret({ id, name: name.trim() || host, origin }, secret);
    onSaved(id);
    onClose();
  };
  return (
    <Dialog
      title="Add secret"
      onClose={onClose}
      onSubmit={() => void save().catch((failure: unknown) => setError(messageOf(failure)))}
      footer={
        <>
          <span className="spacer" />
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" type="submit">
            Save secret
          </Button>
        </>
      }
    >
      <TextField
        label="Token, key or password"
        type="password"
        value={secret}
        hint={`Encrypted in this browser, sent only to ${origin}, and never exported.`}
        error={error}
        onChange={setSecret}
      />
      <TextField label="Name" value={name} placeholder={host} onChange={setName} />
    </Dialog>
  );
}

interface SecretPickerProps {
  /** Only the secrets of its origin are offered. */
  readonly url: string;
  readonly value: string | undefined;
  readonly onChange: (credentialId: string) => void;
}

export function SecretPicker({ url, value, onChange }: SecretPickerProps): ReactNode {
  const credentials = useCredentials();
  const [isAdding, setIsAdding] = useState(false);
  const origin = originOf(url);
  const offered = credentials?.secrets.filter((secret) => secret.origin === origin) ?? [];
  const chosen = offered.find(({ id }) => id === value);
  const isMissing = credentials && origin && value && !chosen;
  return (
    <div className="row picker-row">
      <SelectField
        label="Secret"
        value={chosen?.id ?? ''}
        options={[
          ...(chosen ? [] : [{ value: '', label: offered.length > 0 ? 'Choose…' : 'None yet' }]),
          ...offered.map(({ id, name }) => ({ value: id, label: name })),
        ]}
        hint={!origin && 'Give the endpoint first: a secret belongs to one address.'}
        error={
          isMissing
            ? `This browser has no such secret for ${origin}. Choose or add one.`
            : undefined
        }
        onChange={onChange}
      />
      <Button icon={Plus} disabled={!origin} onClick={() => setIsAdding(true)}>
        Add secret
      </Button>
      {isAdding && origin && (
        <SecretDialog origin={origin} onSaved={onChange} onClose={() => setIsAdding(false)} />
      )}
    </div>
  );
}
