import type { IfKnown } from '#core/commands/incoming/append';
import { findKnownCases, type KnownCases } from '#core/commands/incoming/known-cases';
import { matchColumns } from '#core/commands/incoming/match-columns';
import { caseFileExtensions } from '#core/formats/import-options';
import { holdsPlaceholders, type Tally } from '#core/formats/redaction/placeholders';
import { titleOf } from '#core/model/names';
import { questionsOf } from '#core/model/labels/questions';
import { variantsOf } from '#core/model/variants';
import { listSome, counted } from '#core/model/wording';
import {
  appendFile,
  readToAppend,
  type AppendChoice,
  type FileToAppend,
} from '#workbench/files/append-file';
import { FileUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { RadioGroup } from '../kit/fields';
import { useWorkbench } from '../sheet/workbench-context';
import { ImportProgress, ImportRefusal, redactingStep } from './ImportStatus';
import { ReadingOptions } from './ReadingOptions';
import { RedactionCheckbox, RedactionPreview } from './Redaction';
import { useFileDrop } from './use-file-drop';
import { useSteps } from '../kit/use-steps';
import { useTaskFor } from '../kit/use-task';

interface Choice extends AppendChoice {
  /** From the last reading of this file, to choose from while it is read again. */
  readonly sheets?: readonly string[];
  readonly tallies?: readonly Tally[];
}

const choices = [
  { value: 'skip', label: 'Skip them' },
  { value: 'update', label: 'Update them with the file’s cells' },
  { value: 'add', label: 'Add them again' },
] as const;

function describeKnown({ pairs, toldBy, differing }: KnownCases): string {
  const found = `${counted(pairs.size, 'case is', 'cases are')} already here (same ${toldBy.join(', or same ')})`;
  return differing > 0 ? `${found}; ${counted(differing, 'differs', 'differ')} in the file` : found;
}

export default function AppendDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const [choice, setChoice] = useState<Choice>();
  const [answer, setAnswer] = useState<{ to: Choice; ifKnown?: IfKnown }>();
  const [isRedacting, setIsRedacting] = useState(
    () => !!workbench.state.preferences.redactImports || holdsPlaceholders(workbench.draft.cases),
  );
  const choose = (file?: File): void =>
    setChoice(file && { file, options: {}, kept: isRedacting ? [] : undefined });
  const isDragging = useFileDrop(([dropped]) => choose(dropped));
  const reading = useTaskFor<Choice, Awaited<ReturnType<typeof readToAppend>>>(choice, (...job) =>
    readToAppend(workbench, ...job),
  );
  const result = reading.error ? { message: reading.error, remedies: [] } : reading.result;
  const read = result && 'cases' in result ? result : undefined;
  const sheets = result ? read?.sheets : choice?.sheets;
  const tallies = result ? read?.tallies : choice?.tallies;
  const { result: known } = useSteps(read, (given) => findKnownCases(workbench.draft, given));
  // Where the file differs, skipping and updating would each lose some text, so neither is assumed.
  const ifKnown =
    (answer?.to === choice ? answer?.ifKnown : undefined) ??
    (known?.differing === 0 ? 'skip' : undefined);
  const file = choice?.file;
  const append = (): void => {
    if (!read || !file || !ifKnown) return;
    onClose();
    appendFile(workbench, read, file.name, ifKnown);
  };
  const setRedacting = (redactImports: boolean): void => {
    setIsRedacting(redactImports);
    workbench.setPreferences({ redactImports });
    if (choice)
      setChoice({ ...choice, sheets, tallies: undefined, kept: redactImports ? [] : undefined });
  };
  return (
    <Dialog
      title="Append a file"
      description="Its cases go after the others. Columns are matched by header."
      width={560}
      onClose={onClose}
      onSubmit={append}
      footer={<SubmitButton disabled={!read?.cases.length || !ifKnown}>Append</SubmitButton>}
    >
      <label className={isDragging ? 'dataset-source dragging' : 'dataset-source'}>
        <FileUp />
        <strong>{file?.name ?? 'Choose or drop a file'}</strong>
        <span className="muted">CSV, Excel, JSON, Parquet or Markdown</span>
        <input
          type="file"
          accept={caseFileExtensions}
          onChange={({ target }) => {
            choose(target.files?.[0]);
            target.value = '';
          }}
        />
      </label>
      <RedactionCheckbox checked={isRedacting} onChange={setRedacting} />
      {file && (read ? !known : !result) && (
        <ImportProgress
          step={reading.progress ? redactingStep(reading.progress) : `Reading ${file.name}…`}
          onCancel={() => choose()}
        />
      )}
      {read && known && <Preview file={read} ifKnown={ifKnown} />}
      {choice && known && known.pairs.size > 0 && (
        <RadioGroup<IfKnown | ''>
          label={describeKnown(known)}
          value={ifKnown ?? ''}
          options={choices}
          onChange={(chosen) => setAnswer({ to: choice, ifKnown: chosen || undefined })}
        />
      )}
      {choice?.kept && tallies && (
        <RedactionPreview
          tallies={tallies}
          kept={choice.kept}
          onChange={(kept) => setChoice({ ...choice, sheets, tallies, kept })}
        >
          No original is kept, so a value that was replaced earlier gets a new placeholder now, and
          a case that holds one may not be recognised as already here, unless it has an id.
        </RedactionPreview>
      )}
      {choice && result && 'remedies' in result && (
        <ImportRefusal
          title="Nothing was appended."
          failure={result}
          onRemedy={(remedy) =>
            setChoice({ ...choice, sheets, options: { ...choice.options, ...remedy } })
          }
        />
      )}
      {choice && (
        <ReadingOptions
          options={choice.options}
          sheets={sheets}
          onChange={(options) => setChoice({ ...choice, sheets, options })}
        />
      )}
    </Dialog>
  );
}

function Preview({ file, ifKnown }: { file: FileToAppend; ifKnown?: IfKnown }): ReactNode {
  const { draft } = useWorkbench();
  const matches = matchColumns(draft.columns, file.columns);
  const matched = new Set(matches.values());
  const groups = {
    'Matched columns': [...matches].map((pair) => [...new Set(pair.map(titleOf))].join(' → ')),
    'New columns': file.columns.filter((column) => !matches.has(column)).map(titleOf),
    Variants: file.settings?.variants ? variantsOf(file.settings).map(({ name }) => name) : [],
    Questions: questionsOf(file.settings ?? {}).map(({ name }) => name),
    'Left empty': draft.columns.filter((column) => !matched.has(column)).map(titleOf),
  };
  const taken = ifKnown === 'add' ? file.cases.filter(({ id }) => draft.case(id)).length : 0;
  const lines = [
    ...Object.entries(groups).flatMap(([label, titles]) =>
      titles.length > 0 ? `${label}: ${listSome(titles)}.` : [],
    ),
    ...(taken > 0 ? [`New ids go to ${counted(taken, 'case')} whose case_id is taken.`] : []),
    ...(file.settings && ifKnown !== 'add'
      ? ['For the outputs and answers of cases that are here already, use “Merge a file”.']
      : []),
    // The file's own variable names are not the ones that its columns get here.
    ...file.notices.filter((notice) => !notice.startsWith('Renamed')),
  ];
  return (
    <Banner label="What will be appended">
      <strong>{counted(file.cases.length, 'case')}</strong>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Banner>
  );
}
