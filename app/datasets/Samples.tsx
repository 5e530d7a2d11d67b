import { samples, type SampleId } from '#workbench/files/samples';
import { notifyFailure } from '#workbench/session/notices';
import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { goToSheet } from '../routes';
import './samples.css';

/** `chosenName` replaces the sample's own. */
function useOpening(chosenName?: string): [SampleId | undefined, (id: SampleId) => void] {
  const [opening, setOpening] = useState<SampleId>();

  function open(id: SampleId): void {
    // A double click must not make two datasets.
    if (opening) return;
    setOpening(id);
    import('#workbench/files/create-sample')
      .then(({ createSample }) => createSample(id, chosenName))
      .then(goToSheet, (error: unknown) => {
        setOpening(undefined);
        notifyFailure(error);
      });
  }

  return [opening, open];
}

export function SampleButtons({ chosenName }: { readonly chosenName: string }): ReactNode {
  const [opening, open] = useOpening(chosenName);
  return (
    <div className="sample-buttons row" role="group" aria-label="Samples">
      <p className="muted">Or open a model-written sample</p>
      {samples.map(({ id, name, blurb }) => (
        <Button key={id} title={blurb} aria-busy={opening === id} onClick={() => open(id)}>
          {name}
        </Button>
      ))}
    </div>
  );
}

export function Samples(): ReactNode {
  const [opening, open] = useOpening();
  return (
    <ul className="samples" aria-label="Samples">
      {samples.map(({ id, name, blurb }) => (
        <li key={id}>
          <button
            type="button"
            className="sample"
            aria-busy={opening === id}
            onClick={() => open(id)}
          >
            <span className="eyebrow">{opening === id ? 'Opening…' : 'Model-written sample'}</span>
            <strong>{name}</strong>
            <span className="muted">{blurb}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
