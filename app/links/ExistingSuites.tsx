import type { ServedFolder } from '#core/folder/protocol';
import { linkToSuite } from '#workbench/links/linking';
import { useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { SelectField } from '../kit/fields';
import { useTask } from '../kit/use-task';
import { useWorkbench } from '../sheet/workbench-context';
import '../settings/settings.css';

interface Props {
  readonly served: ServedFolder;
  readonly onLinked: () => void;
}

/** A clone already has the suite that a teammate keeps a shared dataset in. */
export function ExistingSuites({ served: { suites }, onLinked }: Props): ReactNode {
  const workbench = useWorkbench();
  const likeliest = suites.find(({ name }) => name === workbench.draft.settings.name) ?? suites[0];
  const [key, setKey] = useState(likeliest?.key);
  const { start, isRunning, error } = useTask();
  if (key === undefined) return null;
  const link = (): void =>
    start(async (signal) => {
      await linkToSuite(workbench, key, signal);
      onLinked();
      workbench.notify({ text: 'Linked to the suite. From now on, each follows the other.' });
    });
  return (
    <>
      <div className="row picker-row">
        <SelectField
          label="Already in this suite?"
          value={key}
          options={suites.map((each) => ({ value: each.key, label: each.path }))}
          onChange={setKey}
        />
        <Button disabled={isRunning} onClick={link}>
          Link to it
        </Button>
      </div>
      <p className="field-note">
        Pull first. The suite and the team each get what they lack, and you choose where they
        differ. Any other dataset of that suite is unlinked. Or save a new suite:
      </p>
      <Failure label="Cannot link" message={error} />
    </>
  );
}
