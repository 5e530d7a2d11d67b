import type { ImportOptions } from '#core/formats/import-options';
import { holdsPlaceholders } from '#core/formats/redaction/placeholders';
import { importSummaries } from '#workbench/files/import-summaries';
import { hasEvidence, retireReading } from '#workbench/files/read-again';
import { notifyFailure } from '#workbench/session/notices';
import { useState, type ReactNode } from 'react';
import { SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useTaskFor } from '../kit/use-task';
import { useWorkbench } from '../sheet/workbench-context';
import { ImportProgress, ImportRefusal } from './ImportStatus';
import { ReadingOptions } from './ReadingOptions';
import { PreviewButtons, RedactionCheckbox, RedactionPreview } from './Redaction';
import { useImport } from './use-import';

interface Props {
  /** It was opened in order to replace personal data. */
  readonly redact?: boolean;
  readonly onClose: () => void;
}

function describeFate(stays: boolean, redact: boolean, isShared: boolean): string {
  if (isShared) {
    const fate = 'This dataset is shared, so it stays as it is and the file becomes a new one.';
    return redact ? `${fate} The team server and every member keep the originals.` : fate;
  }
  const fate = stays
    ? 'You have edited this dataset, so it stays as it is and the file becomes a new one.'
    : 'The new reading takes the place of this dataset, which goes to the trash.';
  return redact ? `${fate} It keeps the originals until you delete it for good.` : fate;
}

export default function ReadAgainDialog({ redact: isAsked, onClose }: Props): ReactNode {
  const workbench = useWorkbench();
  const { id } = workbench;
  const summary = importSummaries.getState()[id];
  const source = summary?.source;
  const [options, setOptions] = useState(source?.options ?? {});
  const [redact, setRedact] = useState(
    () =>
      [isAsked, source?.isRedacted, workbench.state.preferences.redactImports].some(Boolean) ||
      holdsPlaceholders(workbench.draft.cases),
  );
  const holdsOriginals = !source?.isRedacted;
  const hasEvals = useTaskFor(id, hasEvidence).result;
  const isShared = !!workbench.state.share;
  const stays = (): boolean =>
    isShared || !!hasEvals || workbench.sheet.editedAt > (source?.time ?? 0);
  const { step, failure, preview, start, cancel } = useImport(onClose, ({ redaction }) => {
    onClose();
    if (!stays()) retireReading(id, holdsOriginals && !!redaction).catch(notifyFailure);
  });
  if (!summary || !source) return null;

  const { files } = source;
  const newName = (): string => workbench.draft.settings.name + (stays() ? ' (read again)' : '');
  const read = (chosen: ImportOptions): void => {
    setOptions(chosen);
    start(newName(), { files, options: chosen }, redact);
  };
  const chooseRedaction = (redactImports: boolean): void => {
    cancel();
    setRedact(redactImports);
    workbench.setPreferences({ redactImports });
  };
  return (
    <Dialog
      title={`Read ${summary.fileName} again`}
      description={describeFate(stays(), redact && holdsOriginals, isShared)}
      width={560}
      onClose={onClose}
      onSubmit={() => (preview ? preview.accept(newName()) : read(options))}
      footer={
        preview ? (
          <PreviewButtons onCancel={cancel} />
        ) : (
          <SubmitButton disabled={!!step}>Read again</SubmitButton>
        )
      }
    >
      <RedactionCheckbox checked={redact} onChange={chooseRedaction} />
      {preview ? (
        <RedactionPreview {...preview} />
      ) : (
        <ReadingOptions options={options} sheets={summary.sheets} isOpen onChange={setOptions} />
      )}
      {step && <ImportProgress step={step} onCancel={cancel} />}
      {failure && (
        <ImportRefusal
          title="Nothing was changed."
          failure={failure}
          onRemedy={(remedy) => read({ ...options, ...remedy })}
        />
      )}
    </Dialog>
  );
}
