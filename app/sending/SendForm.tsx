import { formatCount } from '#core/model/wording';
import { sendCases, type Outgoing } from '#workbench/editing/send-cases';
import { watchLibrary, type ListedDataset, type Reading } from '#workbench/session/datasets';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { SelectField, TextField } from '../kit/fields';
import { useTask } from '../kit/use-task';
import { useWorkbench } from '../sheet/workbench-context';
import { openCase } from './open-case';
import './sending.css';

/** No dataset has an empty id. */
const newDataset = '';

interface SendFormProps {
  readonly title: string;
  readonly description: string;
  readonly action: string;
  readonly count: number;
  readonly outgoing: () => Outgoing;
  readonly onClose: () => void;
  readonly children?: ReactNode;
}

function submitOnModifierEnter(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.currentTarget.closest('form')?.requestSubmit();
}

/** Asks where cases go, and sends them. It stays open if that fails, so nothing typed is lost. */
export function SendForm(props: SendFormProps): ReactNode {
  const { title, description, action, count, outgoing, onClose, children } = props;
  const workbench = useWorkbench();
  const [library, setLibrary] = useState<Reading<ListedDataset[]>>();
  useEffect(() => watchLibrary(setLibrary), []);
  const [chosen, setChosen] = useState<string>();
  const [newName, setNewName] = useState(`${workbench.draft.settings.name} regressions`);
  const task = useTask();

  const others = (library?.value ?? []).filter(({ id }) => id !== workbench.id);
  const options = [
    { value: newDataset, label: 'A new dataset' },
    ...(workbench.canEdit ? [{ value: workbench.id, label: 'This dataset' }] : []),
    ...others.flatMap(({ id, name, deletedAt }) =>
      // One that is trashed while it is chosen must not give way to another unnoticed.
      deletedAt === undefined || id === chosen ? { value: id, label: name } : [],
    ),
  ];
  const remembered = options.find(({ value }) => value === workbench.state.preferences.sendTarget);
  const target = chosen ?? remembered?.value ?? newDataset;
  if (library && chosen === undefined) setChosen(target);
  const lacksName = target === newDataset && newName.trim() === '';

  const send = (): void => {
    if (task.isRunning || lacksName) return;
    task.start(async (signal, report) => {
      const to = target === newDataset ? { newName: newName.trim() } : { id: target };
      await sendCases(workbench, outgoing(), to, { signal, report, open: openCase });
      if (!signal.aborted) onClose();
    });
  };
  if (!library) return null;
  return (
    <Dialog
      title={title}
      description={description}
      width={620}
      onClose={onClose}
      onSubmit={send}
      footer={
        <>
          {task.isRunning && (
            <progress
              aria-label="Sending"
              aria-valuetext={`${formatCount(task.progress ?? 0)} of ${formatCount(count)}`}
              className="spacer"
              max={count}
              value={task.progress && task.progress < count ? task.progress : undefined}
            />
          )}
          {task.isRunning && <Button onClick={task.cancel}>Cancel</Button>}
          <SubmitButton aria-disabled={task.isRunning}>{action}</SubmitButton>
        </>
      }
    >
      <div className="stack" onKeyDown={submitOnModifierEnter}>
        {children}
        <div className="send-pair">
          <SelectField label="Send to" value={target} options={options} onChange={setChosen} />
          {target === newDataset && (
            <TextField
              label="Name"
              value={newName}
              error={lacksName ? 'A dataset needs a name.' : undefined}
              onChange={setNewName}
            />
          )}
        </div>
        <Failure label="Nothing was sent" message={task.error ?? library.failure} />
      </div>
    </Dialog>
  );
}
