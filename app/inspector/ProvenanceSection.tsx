import { describeStamp } from '#core/generation/batches';
import type { Case, Provenance, SentProvenance } from '#core/model/dataset';
import { failureModeOf } from '#core/model/labels/failure-label';
import { formatCount } from '#core/model/wording';
import { sampleName } from '#workbench/files/samples';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { openCase } from '../sending/open-case';
import { useWorkbench } from '../sheet/workbench-context';
import { Section } from './Section';

function describeOrigin(provenance: Provenance | undefined): string {
  switch (provenance?.source) {
    case undefined:
      return 'Origin not recorded';
    case 'typed':
      return 'Typed in the sheet';
    case 'pasted':
      return 'Pasted into the sheet';
    case 'imported':
      return `Imported from ${provenance.file}${provenance.line ? `, line ${formatCount(provenance.line)}` : ''}`;
    case 'generated':
      return `${provenance.copied ? 'Copy of a case generated' : 'Generated'} with AI · ${provenance.model} · ${describeStamp(provenance)}`;
    case 'sample':
      return `From the model-written sample “${sampleName(provenance.sample)}”`;
    case 'sent': {
      const { reply, dataset, first } = provenance;
      const made = reply ? `Made from reply ${reply} of case` : 'Sent from case';
      const before = first ? ` · Before that: ${describeOrigin(first)}` : '';
      return `${made} ${provenance.case} in “${dataset}” · ${describeStamp(provenance)}${before}`;
    }
  }
}

function SenderActions({ sent }: { readonly sent: SentProvenance }): ReactNode {
  const workbench = useWorkbench();
  const showAll = (): void => {
    const ids = workbench.draft.cases.flatMap(({ id, provenance }) =>
      provenance?.source === 'sent' && provenance.datasetId === sent.datasetId ? id : [],
    );
    workbench.showOnly(`From: ${sent.dataset}`, ids);
  };
  return (
    <div className="row wrapping">
      <Button small onClick={() => openCase(workbench, sent.datasetId, sent.case)}>
        Open the original
      </Button>
      <Button small onClick={showAll}>
        Show all from there
      </Button>
    </div>
  );
}

export function ProvenanceSection({ testCase }: { readonly testCase: Case }): ReactNode {
  const { provenance, edited, holdout, mustPass, failureMode } = testCase;
  const facts = [
    describeOrigin(provenance),
    edited && (provenance?.source === 'generated' ? 'Edited after generation' : 'edited since'),
    holdout && 'held out',
    mustPass && 'must pass',
    failureMode &&
      `failure mode${failureModeOf(testCase) ? '' : ' of an earlier output'}: ${failureMode}`,
  ];
  return (
    <Section title="Provenance">
      <p className="verbatim muted">{facts.filter(Boolean).join(' · ')}</p>
      {provenance?.source === 'generated' && provenance.focus && (
        <p className="verbatim muted" dir="auto">
          Focus: {provenance.focus}
        </p>
      )}
      {provenance?.source === 'sent' && <SenderActions sent={provenance} />}
    </Section>
  );
}
