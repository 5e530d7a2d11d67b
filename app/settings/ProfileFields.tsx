import type { Rater } from '#core/model/labels/ratings';
import { readPreferences, updatePreferences } from '#workbench/runs/connections';
import { notifyFailure } from '#workbench/session/notices';
import { use, useEffect, useState, type ReactNode } from 'react';
import { TextField } from '../kit/fields';
import { WorkbenchContext } from '../sheet/workbench-context';

/** Who this browser profile is, for ratings and generated cases from now on. */
export function ProfileFields(): ReactNode {
  const workbench = use(WorkbenchContext);
  const [typed, setTyped] = useState<Rater>();
  useEffect(() => {
    readPreferences().then(({ rater }) => setTyped(rater), notifyFailure);
  }, []);
  if (!typed) return null;
  const member = workbench?.state.share?.me;
  const change = (changes: Partial<Rater>): void => {
    const { id, name, email } = { ...typed, ...changes };
    setTyped({ id, name, email });
    const rater = { id, name: name?.trim() || undefined, email: email?.trim() || undefined };
    if (workbench) workbench.setPreferences({ rater });
    else updatePreferences({ rater }).catch(notifyFailure);
  };
  return (
    <div className="row">
      <TextField
        label="Your name"
        hint={
          member
            ? `In this shared dataset you stay ${member.name}, the name that you joined with.`
            : 'Goes with your ratings and generated cases.'
        }
        value={typed.name ?? ''}
        onChange={(name) => change({ name })}
      />
      <TextField
        label="Your email"
        type="email"
        hint="Goes with your generated cases, in exports too."
        value={typed.email ?? ''}
        onChange={(email) => change({ email })}
      />
    </div>
  );
}
