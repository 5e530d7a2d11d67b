import { kindNames } from '#core/formats/redaction/placeholders';
import type { ColumnId } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { counted } from '#core/model/wording';
import { spreadIntoColumns } from '#workbench/editing/sheet-actions';
import {
  dismissImportSummary,
  importSummaries,
  overlookIncidentalEdits,
} from '#workbench/files/import-summaries';
import { fillOutputsFromColumn } from '#workbench/runs/column-outputs';
import { useEffect, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { useView, useWorkbench } from '../sheet/workbench-context';

/** Offers to spread an imported file's object columns, while they are in sight. */
function SpreadButton({ ids = [] }: { ids?: readonly ColumnId[] }): ReactNode {
  const workbench = useWorkbench();
  const columns = useView((state) => state.columns);
  const offered = columns.filter(({ id, hidden }) => !hidden && ids.includes(id));
  if (offered.length === 0) return null;
  const spread = (): void => {
    focusSheet();
    void spreadIntoColumns(
      workbench,
      offered.map(({ id }) => id),
    );
  };
  return (
    <Button
      small
      title={`A column for each key in ${offered.map(titleOf).join(', ')}`}
      onClick={spread}
    >
      Spread into columns
    </Button>
  );
}

export function ImportSummary(): ReactNode {
  const workbench = useWorkbench();
  const summary = useStore(importSummaries, (all) => all[workbench.id]);
  const likely = summary?.likelyOutputs;
  const offered = useView(({ columns, settings }) =>
    settings.outputSource ? undefined : columns.find(({ id }) => id === likely?.column),
  );
  useEffect(() => overlookIncidentalEdits(workbench.sheet), [workbench]);
  if (!summary) return null;

  const accept = (): void => {
    if (!likely) return;
    // Which field of which object column is more of a guess, so that one is previewed first.
    if (likely.jsonPath) return workbench.set({ dialog: { kind: 'use-as-outputs', ...likely } });
    focusSheet();
    void fillOutputsFromColumn(workbench, { kind: 'column', ...likely });
  };
  const dismiss = (): void => {
    dismissImportSummary(workbench.id);
    focusSheet();
  };
  return (
    <Banner
      label="Import summary"
      onDismiss={dismiss}
      actions={
        <>
          <SpreadButton ids={summary.spreadable} />
          {offered && (
            <Button small look="primary" onClick={accept}>
              Use as outputs
            </Button>
          )}
        </>
      }
    >
      <p>
        <strong>
          {summary.source ? 'Imported' : 'Opened'} {counted(summary.caseCount, 'case')} from{' '}
          {summary.fileName}.
        </strong>
        {offered &&
          (likely?.reply
            ? ` The last reply in “${titleOf(offered)}” can be each case’s output.`
            : ` The column “${titleOf(offered)}” looks like a model’s outputs.`)}{' '}
        {summary.source && (
          <Button small onClick={() => workbench.set({ dialog: { kind: 'read-again' } })}>
            Read again…
          </Button>
        )}
      </p>
      {!!summary.seemsToHold?.length && (
        <p>
          It seems to hold personal data (
          {summary.seemsToHold.map((kind) => kindNames[kind]).join(', ')}).{' '}
          <Button
            small
            onClick={() => workbench.set({ dialog: { kind: 'read-again', redact: true } })}
          >
            Replace it…
          </Button>
        </p>
      )}
      {summary.notices.map((notice) => (
        <p key={notice}>{notice}</p>
      ))}
    </Banner>
  );
}
