import { personKey } from '#core/model/labels/people';
import { counted, formatCount, listSome } from '#core/model/wording';
import { readPercent } from '#core/stats/stratified-draw';
import { overlapOf, type TeamProgress } from '#core/team/progress';
import {
  objectionToPeople,
  planSplit,
  readPeople,
  type Split,
  type SplitPlan,
} from '#core/team/split';
import { labellerOf, liveRoster, splitCases } from '#workbench/editing/team';
import { finishSteps } from '#workbench/session/steps';
import { useMemo, useState, type ReactNode } from 'react';
import { SubmitButton } from '../kit/Button';
import { DataTable } from '../kit/DataTable';
import { Dialog } from '../kit/Dialog';
import { Checkbox, SelectField, TextField } from '../kit/fields';
import { useTaskFor } from '../kit/use-task';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { fewCases } from './alpha-words';
import { Counting } from './use-count';

export type SplitScope = 'all' | 'view' | 'undealt';

function Shares({ plan: { shares, assigned, overlapping } }: { plan: SplitPlan }): ReactNode {
  if (assigned.size === 0) return <p role="status">There is no case to split. Add some first.</p>;
  const idle = shares.filter(({ cases }) => cases === 0).map(({ name }) => name);
  return (
    <>
      <DataTable label="Shares" className="team-table" columns={['Person', 'Cases', 'With others']}>
        {shares.map(({ name, cases, shared }) => (
          <tr key={name}>
            <th dir="auto">{name}</th>
            <td>{formatCount(cases)}</td>
            <td>{formatCount(shared)}</td>
          </tr>
        ))}
      </DataTable>
      <p role="status" className="muted">
        Several people label {formatCount(overlapping)} of {counted(assigned.size, 'case')}.
        {shares.length > 1 &&
          overlapping < fewCases &&
          ` Agreement says little on fewer than ${fewCases}.`}
        {idle.length > 0 && ` No case goes to ${listSome(idle)}.`}
      </p>
    </>
  );
}

interface SplitDialogProps {
  /** The split that there is, which the form starts from. */
  readonly team: TeamProgress | undefined;
  readonly scope: SplitScope;
  readonly onClose: () => void;
}

export function SplitDialog({ team, scope: firstScope, onClose }: SplitDialogProps): ReactNode {
  const workbench = useWorkbench();
  const { draft } = workbench;
  const rater = labellerOf(workbench);
  const roster = useView(liveRoster);
  const [present] = useState(team?.members.length ? team : undefined);
  const [usual] = useState(() => (present ? overlapOf(present) : { share: 0.2, size: 2 }));
  const [names, setNames] = useState(
    (present?.members.map(({ name }) => name) ?? roster?.people)?.join(', ') ?? rater.name ?? '',
  );
  const [percent, setPercent] = useState(String(Math.round(usual.share * 100)));
  const [size, setSize] = useState(usual.size);
  const [seed, setSeed] = useState('1');
  const [scope, setScope] = useState(firstScope);
  const [keepsWork, setKeepsWork] = useState(true);

  const viewIds = useView((state) => state.viewIds);
  const idsBy = {
    all: useView(() => draft.caseIds),
    view: viewIds,
    undealt: present?.undealt ?? [],
  };
  const ids = idsBy[scope];
  const scopes = (
    [
      ['all', 'All'],
      ['view', 'Those in view'],
      ['undealt', 'Those not dealt out yet'],
    ] as const
  )
    .map(([value, label]) => ({ value, label, count: idsBy[value].length }))
    .filter(({ value, count }) => value === 'all' || (count > 0 && count < idsBy.all.length))
    .map(({ value, label, count }) => ({ value, label: `${label} (${formatCount(count)})` }));

  const people = useMemo(() => readPeople(names), [names]);
  const objection = objectionToPeople(people);
  const overlap = readPercent(percent);
  const isShare = overlap >= 0 && overlap <= 1;
  const overlapSize = Math.max(2, Math.min(size, people.length));
  const split = useMemo((): Split | undefined => {
    if (objection || !isShare) return undefined;
    const countsOthers = scope === 'undealt';
    return { ids, people, overlap, overlapSize, seed: seed.trim(), keepsWork, countsOthers };
  }, [objection, isShare, scope, ids, people, overlap, overlapSize, seed, keepsWork]);
  const { result: plan, error } = useTaskFor(split, (given, signal) =>
    finishSteps(planSplit(draft, given, rater), signal),
  );
  const submit = (): void => {
    if (!plan?.assigned.size) return;
    onClose();
    splitCases(workbench, plan);
  };
  const sizes = Array.from({ length: Math.max(1, people.length - 1) }, (_, at) => ({
    value: String(at + 2),
    label: at + 2 === people.length ? 'Everyone' : `${at + 2} people`,
  }));
  return (
    <Dialog
      title="Split among people"
      description="Everyone gets an even share. The overlap is labelled by several people, to measure how well they agree."
      width={560}
      onClose={onClose}
      onSubmit={submit}
      footer={<SubmitButton disabled={!plan?.assigned.size}>Split</SubmitButton>}
    >
      <TextField
        label="People"
        autoFocus
        hint={`Their names, with commas between. ${roster ? 'Someone who joins later gets the cases that bear their name.' : 'Include your own if you label too.'}`}
        error={people.length > 0 ? objection : undefined}
        value={names}
        onChange={setNames}
      />
      {roster && (
        <div className="row wrapping" role="group" aria-label="Members">
          {roster.people.map((person) => {
            const others = people.filter((name) => personKey(name) !== personKey(person));
            return (
              <Checkbox
                key={person}
                label={<bdi className="truncate">{person}</bdi>}
                checked={others.length < people.length}
                onChange={(isIn) => setNames((isIn ? [...others, person] : others).join(', '))}
              />
            );
          })}
        </div>
      )}
      <div className="split-fields">
        <TextField
          label="Overlap (%)"
          inputMode="decimal"
          error={isShare ? undefined : 'Give a percentage from 0 to 100.'}
          value={percent}
          onChange={setPercent}
        />
        <SelectField
          label="Labelled by"
          value={String(overlapSize)}
          options={sizes}
          onChange={(value) => setSize(Number(value))}
        />
        <TextField label="Seed" value={seed} onChange={setSeed} />
      </div>
      {scopes.length > 1 && (
        <SelectField label="Cases" value={scope} options={scopes} onChange={setScope} />
      )}
      {(!keepsWork || plan?.shares.some(({ kept }) => kept > 0)) && (
        <Checkbox
          label="Leave people the cases that they have worked on"
          checked={keepsWork}
          onChange={setKeepsWork}
        />
      )}
      {plan ? <Shares plan={plan} /> : split && <Counting error={error} />}
    </Dialog>
  );
}
