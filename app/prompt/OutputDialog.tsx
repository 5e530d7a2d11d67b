import { devCases, type Case } from '#core/model/dataset';
import type { RunSource } from '#core/model/prompt';
import { hasVariants, ownVariant } from '#core/model/variants';
import { counted, formatCount } from '#core/model/wording';
import { commandLine } from '#core/prompt/command-line';
import { commandOf } from '#core/prompt/origin';
import { objectionToRunIn, runnableVariants, runVariants } from '#workbench/runs/output-run';
import type { Workbench } from '#workbench/session/workbench';
import { Play } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Checkbox, RadioGroup, SelectField } from '../kit/fields';
import { useChangedTerms } from '../sharing/use-changed-terms';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { useKeeping } from '../variants/use-keeping';
import { casesByScope, describeRun, scopeLabels, type RunScope } from './output-plan';
import './prompt.css';

const nameOf = ({ draft }: Workbench): string => ownVariant(draft.settings)?.name ?? '';

/** Whoever has selected some of the cases does not expect Enter to pay for all of them. */
function likeliestScope({ all, selection }: Record<RunScope, Case[]>): RunScope {
  return selection.length > 1 && selection.length < all.length ? 'selection' : 'all';
}

const sourceOptions = [
  { value: 'prompt', label: 'The prompt' },
  { value: 'request', label: 'The HTTP request' },
  { value: 'command', label: 'The command' },
] as const;

interface Props {
  readonly source: RunSource;
  readonly scope?: RunScope;
  /** Every variant that can be run is chosen at first. */
  readonly ofAll?: boolean;
  readonly onClose: () => void;
}

export default function OutputDialog({ onClose, ...initial }: Props): ReactNode {
  const workbench = useWorkbench();
  const { settings } = workbench.draft;
  // `serve` may be restarted with --allow-commands while this says that it lacks it.
  useView(({ link }) => link?.phase !== 'offline' && link?.folder?.allowsCommands);
  const [source, setSource] = useState(initial.source);
  const [ofAll, setOfAll] = useState(initial.ofAll ?? false);
  const terms = useChangedTerms('outputs', ofAll ? undefined : workbench.variant);
  const [withHoldout, setWithHoldout] = useState(false);
  const runnable = useMemo(() => runnableVariants(workbench, source), [workbench, source]);
  const parts = useMemo(
    () =>
      (ofAll ? runnable : [{ workbench, source }]).map((each) => ({
        ...each,
        scopes: casesByScope(each.workbench),
      })),
    [runnable, ofAll, workbench, source],
  );
  const [scope, setScope] = useState(
    () => initial.scope ?? likeliestScope(parts[0]?.scopes ?? casesByScope(workbench)),
  );
  const chosen = (cases: Case[], within: RunScope): Case[] =>
    withHoldout || within === 'selection' ? cases : devCases(cases);
  /** Each case once, however many variants it is run in. */
  const count = (within: RunScope, narrow = (cases: Case[]): Case[] => cases): number =>
    new Set(parts.flatMap(({ scopes }) => narrow(scopes[within]).map(({ id }) => id))).size;
  const runs = parts.map((each) => ({ ...each, cases: chosen(each.scopes[scope], scope) }));
  const held = scope === 'selection' ? 0 : count(scope, (all) => all.filter((it) => it.holdout));
  const { offer, keepThen } = useKeeping(runs);
  const [objection] = [
    ...runs.flatMap(({ workbench: own, source: kind }) => {
      const text = objectionToRunIn(own, kind);
      return text ? `${ofAll ? `${nameOf(own)}: ` : ''}${text}` : [];
    }),
    ...(runs.some(({ cases }) => cases.length > 0)
      ? []
      : [`There is no case with data to run${held > 0 ? ' outside the holdout' : ''}.`]),
  ];
  const offered = (Object.keys(scopeLabels) as RunScope[]).filter(
    (each) =>
      each === 'all' ||
      each === scope ||
      (count(each) > 0 && (each !== 'view' || count('view') < count('all'))),
  );
  const run = (): void => {
    if (objection || !terms.areAgreed()) return;
    if (runnable.every((each) => runs.some((it) => it.workbench === each.workbench)))
      terms.noteStart();
    onClose();
    void keepThen(() =>
      runVariants(runs.map((each) => ({ ...each, ids: each.cases.map(({ id }) => id) }))),
    );
  };
  const other = runnable.find((each) => each.workbench !== workbench);
  const isNamed = hasVariants(settings);
  const isSet = {
    prompt: settings.prompt,
    request: settings.request,
    command: commandOf(settings),
  };
  const sources = sourceOptions.filter(({ value }) => isSet[value]);
  const commands = runs.flatMap(({ workbench: own, source: kind }) =>
    kind === 'command' ? commandLine(own.draft.settings.outputSource) : [],
  );
  return (
    <Dialog
      title="Make outputs"
      onClose={onClose}
      onSubmit={run}
      isPaid
      footer={
        <SubmitButton icon={Play} autoFocus disabled={!!objection}>
          Run
        </SubmitButton>
      }
    >
      {other && (
        <RadioGroup
          label="Variants"
          value={ofAll ? 'all' : 'own'}
          options={[
            { value: 'own', label: `Only “${nameOf(workbench)}”` },
            {
              value: 'all',
              label:
                runnable.length > 1
                  ? `All ${runnable.length} with a prompt${runnable.some((each) => each.source === 'command') ? ', a request or a command' : ' or a request'}`
                  : `Only “${nameOf(other.workbench)}”`,
            },
          ]}
          onChange={(value) => setOfAll(value === 'all')}
        />
      )}
      {sources.length > 1 && (
        <SelectField<RunSource>
          label="From"
          value={source}
          options={sources}
          onChange={setSource}
        />
      )}
      {commands.length > 0 && (
        <div role="group" aria-label="Command" className="run-command">
          <pre>{commands.join('\n')}</pre>
          <p className="muted">A command is changed in the suite’s file, with an editor.</p>
        </div>
      )}
      <RadioGroup
        label="Cases"
        value={scope}
        options={offered.map((value) => ({
          value,
          label: `${scopeLabels[value]} (${formatCount(count(value, (all) => chosen(all, value)))})`,
        }))}
        onChange={setScope}
      />
      {held > 0 && (
        <Checkbox
          label={`Include ${counted(held, 'holdout case')}`}
          checked={withHoldout}
          onChange={setWithHoldout}
        />
      )}
      {offer}
      {terms.notice}
      {objection ? (
        <Failure label="Cannot run" message={objection} />
      ) : (
        <div role="status">
          {runs.map(({ workbench: own, source: kind, cases }, at) => (
            <p key={own.variant}>
              {isNamed ? <strong dir="auto">{nameOf(own)}</strong> : 'This'} makes{' '}
              {describeRun(own.draft, kind, cases)}.
              {at === runs.length - 1 && ' Undo takes the outputs back.'}
            </p>
          ))}
        </div>
      )}
    </Dialog>
  );
}
