import {
  blindSpots,
  excusedByReplacing,
  isFitBaseline,
  objectionToPlan,
  repeatsInCi,
} from '#core/ci-export/baseline';
import { localServers } from '#core/ci-export/local-servers';
import { notCarriedOver } from '#core/ci-export/python-criteria';
import { fitsWorkflow } from '#core/ci-export/workflow';
import { commandLine } from '#core/prompt/command-line';
import { promptWarnings } from '#core/prompt/warnings';
import { gradedDataset } from '#core/evals/figures';
import { sourceOf } from '#core/evals/versions';
import type { GateRules } from '#core/model/dataset';
import { messageOf } from '#core/model/problem';
import { mainVariant } from '#core/model/variants';
import type { GradedDataset } from '#core/run/results';
import { generatedVariant, otherVariants } from '#core/suite/dataset-calls';
import { columnLeftBehind } from '#core/suite/from-dataset';
import {
  exportForCi,
  finishedRuns,
  repositoryOf,
  runBaseline,
  type Repository,
} from '#workbench/files/export-ci';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { GateFields } from '../gate/GateFields';
import { Failure } from '../kit/Banner';
import { SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { SelectField, TextField } from '../kit/fields';
import { useTaskFor } from '../kit/use-task';
import { useView, useWorkbench } from '../sheet/workbench-context';
import {
  objectionToSource,
  recordedWarning,
  sourceOptions,
  variantOptions,
  withSource,
  withVariants,
  type VariantChoice,
} from './for-ci-choices';
import { ReplacedNote } from './ReplacedNote';
import { WorkflowDialog } from './WorkflowDialog';
import './for-ci.css';

/** Reading every conversation would hold the dialog up. */
const warnedAbout = 200;
const noRules: GateRules = {};

const baselineHints: Partial<Record<string, string>> = {
  none: 'With no threshold, every graded case must pass.',
  kept: 'The zip has no baseline.json, and gates against the one that is there. If you have changed a criterion, write a new one with the command.',
};

export default function ForCiDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const workbench = useWorkbench().main;
  const { result, error } = useTaskFor(workbench, repositoryOf);
  const linkedPath = useView(({ link }) => link?.folder?.pathInRepository);
  const [wantsCopy, setWantsCopy] = useState(false);
  if (useView(() => workbench.sheet.awaitsLargeEdit))
    return (
      <Dialog title="Export for CI" width={560} onClose={onClose}>
        <p role="status">Waiting for the edit that is under way…</p>
      </Dialog>
    );
  if (linkedPath && fitsWorkflow(linkedPath) && !wantsCopy)
    return <WorkflowDialog path={linkedPath} onCopy={() => setWantsCopy(true)} onClose={onClose} />;
  // An export must work while storage does not.
  const repository = error ? { hasSuite: true, hasBaseline: false } : result;
  return repository && <Choices repository={repository} onClose={onClose} />;
}

interface ChoicesProps {
  readonly repository: Repository;
  readonly onClose: () => void;
}

function Choices({ repository: { hasSuite, hasBaseline }, onClose }: ChoicesProps): ReactNode {
  const workbench = useWorkbench().main;
  const [sheet] = useState(() => gradedDataset(workbench));
  const { outputSource } = sheet.dataset.settings;
  const gate = useView(({ settings }) => settings.gate) ?? noRules;
  const [kind, setKind] = useState(sourceOf(sheet.dataset.settings).outputSource?.kind ?? 'column');
  const [command, setCommand] = useState(commandLine(outputSource));
  const others = otherVariants(sheet.dataset.settings);
  const asInSheet = withVariants(sheet.dataset, 'run').settings;
  const canRun = others.some((each) => generatedVariant(asInSheet, each));
  const [variants, setVariants] = useState<VariantChoice>(canRun ? 'run' : 'recorded');
  const [isMistyped, setMistyped] = useState(false);
  const [chosen, setChosen] = useState<string>(() =>
    hasBaseline ? 'kept' : isFitBaseline(sheet) ? 'sheet' : 'none',
  );
  const [runs, setRuns] = useState<{ value: string; label: string }[]>([]);
  const [loaded, setLoaded] = useState(new Map<string, GradedDataset>([['sheet', sheet]]));
  const [fault, setFault] = useState<string>();
  useEffect(() => {
    finishedRuns(workbench).then(setRuns, (error: unknown) => setFault(messageOf(error)));
  }, [workbench]);

  function chooseBaseline(id: string): void {
    setChosen(id);
    setFault(undefined);
    if (id === 'none' || id === 'kept' || loaded.has(id)) return;
    runBaseline(id).then(
      (run) => setLoaded((earlier) => new Map(earlier).set(id, run)),
      (error: unknown) => setFault(messageOf(error)),
    );
  }

  // Half a run may hold the verdicts of different repeats.
  const isUnfinished =
    chosen === 'sheet' &&
    workbench.frozen?.kind === 'run' &&
    !runs.some(({ value }) => value === workbench.id);
  const baseline = isUnfinished ? undefined : loaded.get(chosen);
  const keepsBaseline = chosen === 'kept';
  const dataset = withVariants(withSource(sheet.dataset, kind, command), variants);
  const sourceFault = objectionToSource(dataset);
  // It reads every case, so it is not asked again for a key that cannot change its answer.
  const objection = useMemo(
    () =>
      objectionToPlan({
        dataset: withVariants(withSource(sheet.dataset, kind, ''), variants),
        gate,
        baseline,
      }),
    [sheet, kind, variants, gate, baseline],
  );
  const isReady =
    !sourceFault &&
    !objection &&
    (chosen === 'none' || keepsBaseline || baseline !== undefined) &&
    !isMistyped;
  const notes = notCarriedOver(dataset, gate).concat(
    keepsBaseline ? 'They expect no known failures, since the baseline is not in the zip.' : [],
  );
  const repeats = repeatsInCi({ dataset, gate, baseline }) ?? 1;
  const servers = localServers(dataset);
  const blind = useMemo(() => blindSpots(sheet, baseline), [sheet, baseline]);
  const excused = useMemo(
    () => hasBaseline && baseline && excusedByReplacing(baseline),
    [hasBaseline, baseline],
  );
  const warnings = useMemo(() => {
    const { settings, columns, cases } = sheet.dataset;
    return kind === 'prompt' && settings.prompt
      ? promptWarnings(settings.prompt, columns, cases.slice(0, warnedAbout))
      : [];
  }, [sheet, kind]);
  const left = useMemo(() => columnLeftBehind(sheet.dataset), [sheet]);

  return (
    <Dialog
      title="Export for CI"
      description="A zip of the suite, a GitHub Actions workflow and pytest tests."
      width={560}
      onClose={onClose}
      onSubmit={() => {
        if (!isReady) return;
        workbench.typing.finish();
        onClose();
        void exportForCi(workbench, {
          dataset,
          gate: workbench.draft.settings.gate ?? noRules,
          baseline,
          keepsBaseline,
        });
      }}
      footer={<SubmitButton disabled={!isReady}>Download</SubmitButton>}
    >
      {hasSuite && <ReplacedNote />}
      <SelectField
        label="Outputs in CI come from"
        value={kind}
        options={sourceOptions}
        onChange={setKind}
        hint={kind === 'column' ? recordedWarning : undefined}
        error={kind === 'command' ? undefined : sourceFault}
      />
      {warnings.map(({ text }) => (
        <p key={text} role="note">
          {text}
        </p>
      ))}
      {kind === 'column' && left && !sourceFault && (
        <p role="note">
          CI will not read “{left.followed}”, because it does not hold every output. All the outputs
          are copied, as they are, into a new column, “{left.copy}”. For CI to read “{left.followed}
          ”, first choose “Use as outputs” in its menu.
        </p>
      )}
      {kind === 'command' && (
        <TextField
          label="Command"
          mono
          placeholder="python ../../answer.py"
          hint="It runs in the suite’s folder, with no shell. It reads a case as JSON and prints the output."
          value={command}
          onChange={setCommand}
        />
      )}
      {others.length > 0 && (
        <SelectField
          label="The other variants"
          value={variants}
          options={variantOptions.filter(({ value }) => canRun || value !== 'run')}
          onChange={setVariants}
          hint={
            variants === 'none' && otherVariants(dataset.settings).length > 0
              ? 'Those that a pairwise criterion needs stay, with their recorded outputs.'
              : `The gate judges only the main variant, “${mainVariant(asInSheet).name}”. The summary compares the others with it.`
          }
        />
      )}
      {objection && !objection.isOfBaseline && !sourceFault && (
        <Failure label="Cannot export" message={objection.text} />
      )}
      <SelectField
        label="Baseline"
        value={chosen}
        options={[
          { value: 'kept', label: 'Keep the repository’s' },
          { value: 'none', label: 'None' },
          { value: 'sheet', label: 'This sheet’s present verdicts' },
          ...runs.filter(({ value }) => value !== workbench.id),
        ]}
        onChange={chooseBaseline}
        hint={
          baselineHints[chosen] ??
          'With no threshold, no case that passed may break. Known failures may go on failing.'
        }
        error={
          objection?.isOfBaseline
            ? objection.text
            : (fault ?? (isUnfinished ? 'Only a finished run can be a baseline.' : undefined))
        }
      />
      {excused && !objection && <p role="note">{excused}</p>}
      {!hasBaseline && baseline && (
        <p role="note">If the repository has a baseline.json, this replaces it.</p>
      )}
      {hasBaseline && chosen === 'none' && (
        <p role="note">The workflow will no longer compare with the repository’s baseline.</p>
      )}
      {blind.length > 0 && !objection && <p role="note">{blind.join(' ')}</p>}
      <GateFields hasBaseline={chosen !== 'none'} onMistyped={setMistyped} />
      {repeats > 1 && <p className="muted">CI runs each case {repeats} times.</p>}
      {servers.length > 0 && (
        <p className="muted">
          The suite calls {servers.join(' and ')}, on this computer. Add a workflow step that starts
          the server, or change the address in suite.yaml.
        </p>
      )}
      {notes.length > 0 && (
        <section className="for-ci-notes muted" aria-label="Not carried over">
          The workflow and test_goldsheet.py have it all. The DeepEval tests differ:
          <ul>
            {notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </section>
      )}
    </Dialog>
  );
}
