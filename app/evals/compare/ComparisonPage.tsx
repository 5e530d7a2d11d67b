import { ArrowLeftRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '../../kit/Banner';
import { Button } from '../../kit/Button';
import { SelectField } from '../../kit/fields';
import { goToComparison } from '../../routes';
import { EvalsFrame } from '../EvalsFrame';
import { useEvals } from '../use-evals';
import { Comparison } from './Comparison';
import './compare.css';

interface Props {
  readonly id: string;
  readonly baseline: string;
  readonly candidate: string;
}

export default function ComparisonPage({ id, baseline, candidate }: Props): ReactNode {
  const { library, failure } = useEvals(id);
  const finished = library?.runs.filter(({ figures }) => figures) ?? [];
  const [before, after] = [baseline, candidate].map((key) =>
    finished.find((run) => run.id === key),
  );
  const options = finished.map(({ id: value, number, evalId, importedFrom, version }) => ({
    value,
    label: `Run ${number} · ${library?.evals.find((each) => each.id === evalId)?.name ?? ''} · ${importedFrom ?? `v${version ?? ''}`}`,
  }));
  const picker = (label: string, value: string, onChange: (value: string) => void): ReactNode => (
    <SelectField
      {...{ label, value, onChange }}
      options={
        options.some((option) => option.value === value)
          ? options
          : [{ value, label: 'Choose a run' }, ...options]
      }
    />
  );
  return (
    <EvalsFrame datasetId={id} library={library} title="Compare">
      <main className="evals-main comparison stack">
        {library && (
          <div className="row run-pickers">
            {picker('Baseline', baseline, (run) => goToComparison(id, run, candidate))}
            <Button icon={ArrowLeftRight} onClick={() => goToComparison(id, candidate, baseline)}>
              Swap
            </Button>
            {picker('Candidate', candidate, (run) => goToComparison(id, baseline, run))}
          </div>
        )}
        {before && after && before !== after ? (
          <Comparison key={`${baseline} ${candidate}`} runs={[before, after]} />
        ) : (
          (library ?? failure) && (
            <Banner label="Cannot compare" isError>
              {failure ??
                (before && after
                  ? 'Choose two different runs.'
                  : 'One of these runs was deleted or is not finished. Choose another.')}
            </Banner>
          )
        )}
      </main>
    </EvalsFrame>
  );
}
