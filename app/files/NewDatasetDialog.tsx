import { caseFileExtensions, type ImportOptions } from '#core/formats/import-options';
import {
  type ChosenFiles,
  rememberRedaction,
  wantsRedaction,
} from '#workbench/files/import-dataset';
import { createBlankDataset } from '#workbench/session/datasets';
import { notifyFailure } from '#workbench/session/notices';
import { FileUp, Table2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { SampleButtons } from '../datasets/Samples';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import { goToSheet } from '../routes';
import { ImportProgress, ImportRefusal } from './ImportStatus';
import { ReadingOptions } from './ReadingOptions';
import { PreviewButtons, RedactionCheckbox, RedactionPreview } from './Redaction';
import { useFileDrop } from './use-file-drop';
import { useImport } from './use-import';
import './new-dataset.css';

interface Props {
  /** What was dropped on the list. */
  readonly files?: ChosenFiles;
  readonly onClose: () => void;
}

const stemOf = (file?: File): string =>
  file?.name.replace(/(?<=.)\.\w+(?:\.gz(?:ip)?)?$/i, '') ?? '';

export default function NewDatasetDialog({ files: dropped, onClose }: Props): ReactNode {
  const [name, setName] = useState(stemOf(dropped?.[0]));
  const [files, setFiles] = useState(dropped);
  const chosenNames = files?.map((each) => each.name).join(', ') ?? '';
  const [options, setOptions] = useState<ImportOptions>({});
  const [remedied, setRemedied] = useState<ImportOptions>({});
  const [isCreating, setIsCreating] = useState(false);
  const [redact, setRedact] = useState<boolean>();
  useEffect(() => {
    wantsRedaction().then((wanted) => setRedact((chosen) => chosen ?? wanted), notifyFailure);
  }, []);
  const { step, failure, preview, start, cancel } = useImport(onClose);
  const title = name.trim();
  const isReady = title !== '' && !step && !isCreating;

  // Remedies add up for one file, and never carry over to the next.
  const read = (chosen: ChosenFiles, remedies: ImportOptions = {}): void => {
    setFiles(chosen);
    setRemedied(remedies);
    if (isReady) start(title, { files: chosen, options: { ...options, ...remedies } }, redact);
    else if (!title) setName(stemOf(chosen[0]));
  };
  const isDragging = useFileDrop((chosen) => {
    if (!step && !preview) read(chosen);
  });
  const startFromScratch = (): void => {
    setIsCreating(true);
    createBlankDataset(title).then(goToSheet, (error: unknown) => {
      setIsCreating(false);
      notifyFailure(error);
    });
  };

  const chooseRedaction = (isOn: boolean): void => {
    // An import that is under way would store what the box now says is replaced.
    cancel();
    setRedact(isOn);
    rememberRedaction(isOn).catch(notifyFailure);
  };

  return (
    <Dialog
      title="New dataset"
      width={560}
      isSlight={!step}
      onClose={onClose}
      onSubmit={() => (preview ? isReady && preview.accept(title) : files && read(files))}
      footer={
        preview ? (
          <PreviewButtons disabled={!isReady} onCancel={cancel} />
        ) : (
          files &&
          !step && (
            <Button type="submit" look={failure ? 'outline' : 'primary'} disabled={!isReady}>
              <span className="truncate">{failure ? 'Try again' : `Import ${chosenNames}`}</span>
            </Button>
          )
        )
      }
    >
      <TextField
        label="Name"
        hint="Name it, then choose where its cases come from."
        autoFocus
        value={name}
        onChange={setName}
      />
      <div className="dataset-sources" hidden={!!preview}>
        <label className={isDragging ? 'dataset-source dragging' : 'dataset-source'}>
          <FileUp />
          <strong>Import a file</strong>
          <span className="muted">
            Choose or drop CSV, Excel, JSON, Parquet, YAML, traces or a suite
          </span>
          <input
            type="file"
            accept={`${caseFileExtensions},.zip,.js,.mjs,.cjs`}
            multiple
            disabled={!isReady}
            onChange={({ target }) => {
              const [first, ...others] = target.files ?? [];
              if (first) read([first, ...others]);
              // The same file, once mended, must count as a new choice.
              target.value = '';
            }}
          />
        </label>
        <button
          type="button"
          className="dataset-source"
          aria-label="Start from scratch"
          disabled={!isReady}
          onClick={startFromScratch}
        >
          <Table2 />
          <strong>Start from scratch</strong>
          <span className="muted">Type, or paste from a spreadsheet</span>
        </button>
      </div>
      <RedactionCheckbox checked={!!redact} onChange={chooseRedaction} />
      {preview && <RedactionPreview {...preview} />}
      {step && <ImportProgress step={step} onCancel={cancel} />}
      {failure && files && (
        <ImportRefusal
          title={`${chosenNames} ${files.length > 1 ? 'were' : 'was'} not imported.`}
          failure={failure}
          disabled={!isReady}
          onRemedy={(remedy) => read(files, { ...remedied, ...remedy })}
        />
      )}
      {!preview && <ReadingOptions options={options} onChange={setOptions} />}
      {!files && <SampleButtons chosenName={title} />}
    </Dialog>
  );
}
