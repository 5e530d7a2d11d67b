import { joinByLink } from '#workbench/links/joining';
import { useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-hash-location';
import { SubmitButton } from '../kit/Button';
import { TextField } from '../kit/fields';
import { useTask } from '../kit/use-task';
import { sheetPath } from '../routes';

export default function JoinPage({ params }: { params: { secret?: string } }): ReactNode {
  const [name, setName] = useState('');
  const task = useTask();
  const join = (): void =>
    task.start(async (signal) => {
      const link = { server: location.origin, secret: params.secret ?? '' };
      const id = await joinByLink(link, name.trim(), signal);
      navigate(id ? sheetPath(id) : '/', { replace: true });
    });
  return (
    <main className="page-message stack">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          join();
        }}
      >
        <TextField label="Your name" value={name} onChange={setName} error={task.error} />
        <SubmitButton disabled={task.isRunning}>Join</SubmitButton>
      </form>
    </main>
  );
}
