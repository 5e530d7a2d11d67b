import { modelNamed, type Models } from '#core/model/models';
import { baseUrlOf } from '#core/services/addresses';
import {
  connectionOf,
  reconnected,
  sameServer,
  withModel,
  type Connection,
} from '#core/services/connections';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { SelectField } from '../kit/fields';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { ConnectionDialog } from './ConnectionDialog';
import { ModelNameField } from './ModelNameField';
import { PriceFields } from './PriceFields';
import './settings.css';
import { useCredentials } from './use-connections';

interface ModelPickerProps {
  readonly label?: string;
  readonly kind?: 'chat' | 'embedding';
  /** A name in `settings.models`. */
  readonly value: string | undefined;
  /** The name is empty while a connection is chosen and a model is not. */
  readonly onChange: (name: string) => void;
  readonly error?: string;
}

export function ModelPicker({
  label = 'Model',
  kind = 'chat',
  value = '',
  onChange,
  error,
}: ModelPickerProps): ReactNode {
  const workbench = useWorkbench();
  const spec = useView((state) => modelNamed(state.settings.models, value));
  const credentials = useCredentials();
  const [chosenId, setChosenId] = useState<string>();
  const [isAdding, setIsAdding] = useState(false);

  const all = credentials?.connections ?? [];
  const offered = all.filter(({ provider }) => kind === 'chat' || provider !== 'anthropic');
  const implied = offered.length === 1 ? offered[0] : undefined;
  const connection = spec
    ? connectionOf(spec, all)
    : (all.find(({ id }) => id === chosenId) ?? implied);
  const orphan = credentials && !connection ? spec : undefined;

  const changeModels = (change: (models: Models) => Models): void => {
    const before = workbench.draft.settings.models ?? {};
    const after = change(before);
    if (after !== before) workbench.setSetting('models', after);
  };
  const chooseModel = (from: Connection, model: string): void => {
    setChosenId(from.id);
    if (model === '') return onChange('');
    const chosen = withModel({}, from, model).models;
    const known = reconnected(workbench.draft.settings.models ?? {}, [chosen], [from, ...all]);
    const own = modelNamed(known, value);
    // A suite can have two names for one model, and connecting it must not swap them.
    const { name, models } =
      own?.model === model && connectionOf(own, [from])
        ? { name: value, models: known }
        : withModel(known, from, model);
    changeModels(() => models);
    if (name !== value) onChange(name);
  };
  const chooseConnection = (next: Connection | undefined): void => {
    if (!next) return;
    if (spec && sameServer(spec, next)) chooseModel(next, spec.model);
    else if (value) chooseModel(next, '');
    else setChosenId(next.id);
  };

  return (
    <div
      className="model-picker"
      role="group"
      aria-busy={!credentials}
      aria-label={`${label} and connection`}
    >
      <div className="row picker-row">
        <SelectField
          label="Connection"
          value={connection?.id ?? ''}
          options={[
            ...(connection
              ? []
              : [{ value: '', label: offered.length > 0 ? 'Choose…' : 'None yet' }]),
            ...offered.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          onChange={(chosen) => chooseConnection(all.find(({ id }) => id === chosen))}
        />
        <Button icon={Plus} onClick={() => setIsAdding(true)}>
          Add connection
        </Button>
      </div>
      {orphan && (
        <p className="field-note" role="alert">
          This model is at {baseUrlOf(orphan)}, and is not connected yet. Choose a connection, or
          add one if you trust that address.
        </p>
      )}
      <ModelNameField
        label={label}
        kind={kind}
        connection={connection}
        value={spec?.model ?? ''}
        onCommit={(model) => connection && chooseModel(connection, model)}
      />
      {error && (
        <p className="field-note" role="alert">
          {error}
        </p>
      )}
      {spec && kind === 'chat' && (
        <PriceFields
          price={spec.price}
          onChange={(price) =>
            changeModels((models) => ({ ...models, [value]: { ...spec, price } }))
          }
        />
      )}
      {isAdding && (
        <ConnectionDialog
          wanted={orphan}
          onSaved={chooseConnection}
          onClose={() => setIsAdding(false)}
        />
      )}
    </div>
  );
}
