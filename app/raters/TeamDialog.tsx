import { isSplit, personKey } from '#core/model/labels/people';
import { counted, listSome } from '#core/model/wording';
import { totalsOf, type Member, type TeamProgress } from '#core/team/progress';
import { objectionToNewcomer } from '#core/team/split';
import {
  addPerson,
  becomePerson,
  liveRoster,
  removePerson,
  renameInTeam,
  showCasesOf,
  stopSplitting,
} from '#workbench/editing/team';
import { Ellipsis } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import { Menu, MenuItem } from '../kit/Menu';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { MemberProgress } from './MemberProgress';
import { Counts, ProgressTable } from './ProgressTable';
import { SplitDialog, type SplitScope } from './SplitDialog';
import { Counting, useTeam } from './use-count';
import './raters.css';

type Step =
  | { readonly to: 'split'; readonly scope: SplitScope }
  /** With nobody to rename, it adds a person. */
  | { readonly to: 'name'; readonly renamed?: string };

interface TeamProps {
  readonly team: TeamProgress;
  readonly onClose: () => void;
}

function notAmong(names: readonly string[], others: readonly string[]): string[] {
  const keys = new Set(others.map(personKey));
  return names.filter((name) => !keys.has(personKey(name)));
}

function NameDialog({ team, renamed, onClose }: TeamProps & { renamed?: string }): ReactNode {
  const workbench = useWorkbench();
  const [typed, setTyped] = useState(renamed ?? '');
  const names = team.members.map(({ name }) => name);
  const roster = useView(liveRoster);
  const name = typed.trim().normalize();
  const objection = objectionToNewcomer(
    names.filter((other) => other !== renamed),
    name,
  );
  const submit = (): void => {
    if (objection) return;
    onClose();
    if (renamed === undefined) void addPerson(workbench, names, name);
    else renameInTeam(workbench, names, renamed, name);
  };
  return (
    <Dialog
      title={renamed ? `Rename ${renamed}` : 'Add a person'}
      onClose={onClose}
      onSubmit={submit}
      footer={<SubmitButton disabled={!!objection}>{renamed ? 'Rename' : 'Add'}</SubmitButton>}
    >
      <TextField
        label="Name"
        autoFocus
        hint={
          renamed
            ? 'Their cases take this name, and the answers that bear it count as theirs.'
            : `They take cases that are not begun from whoever has most.${roster ? '' : ' Merge everyone’s latest file first.'}`
        }
        error={name ? objection : undefined}
        value={typed}
        onChange={setTyped}
      />
      {roster && (
        <div className="row wrapping" role="group" aria-label="Members with no cases">
          {notAmong(roster.people, names).map((person) => (
            <Button key={person} small onClick={() => setTyped(person)}>
              <bdi className="truncate">{person}</bdi>
            </Button>
          ))}
        </div>
      )}
    </Dialog>
  );
}

function Members({
  team,
  onClose,
  onStep,
}: TeamProps & { onStep: (step: Step) => void }): ReactNode {
  const workbench = useWorkbench();
  const { members, me, undealt, outsiders } = team;
  const names = members.map(({ name }) => name);
  const { canEdit } = workbench;
  const roster = useView(liveRoster);
  // A member's name is the server's, and is not theirs to choose here.
  const canChoose = useView(({ share }) => !share);
  const absent = roster ? notAmong(names, roster.people) : [];
  const idle = roster ? notAmong(roster.people, names) : [];
  const strangers = notAmong(outsiders, idle);
  const closing = (act: () => unknown) => (): void => {
    onClose();
    act();
  };
  const rowOf = (member: Member): ReactNode => {
    const { name, left } = member;
    return (
      <tr key={name}>
        <th>
          <bdi>{name}</bdi>
          {member === me && <span className="muted"> (you)</span>}
          {absent.includes(name) && <span className="muted"> (no such member can rate)</span>}
        </th>
        <Counts {...totalsOf([member])} label={name} />
        <td className="team-actions">
          {!me && canChoose && (
            <Button
              small
              aria-label={`This is me: ${name}`}
              onClick={closing(() => becomePerson(workbench, name))}
            >
              This is me
            </Button>
          )}
          <Menu
            align="end"
            trigger={
              <Button
                look="quiet"
                small
                className="icon"
                icon={Ellipsis}
                aria-label={`More for ${name}`}
              />
            }
          >
            <MenuItem onSelect={closing(() => showCasesOf(workbench, name))}>
              Show their cases
            </MenuItem>
            <MenuItem
              disabled={left.length === 0}
              onSelect={closing(() => workbench.showOnly(`Left to ${name}`, left))}
            >
              Show what is left
            </MenuItem>
            {me && member !== me && canChoose && (
              <MenuItem onSelect={closing(() => becomePerson(workbench, name))}>
                This is me
              </MenuItem>
            )}
            {canEdit && (
              <>
                <MenuItem onSelect={() => onStep({ to: 'name', renamed: name })}>Rename</MenuItem>
                <MenuItem
                  disabled={members.length === 1}
                  onSelect={closing(() => removePerson(workbench, names, name))}
                >
                  Remove from the team
                </MenuItem>
              </>
            )}
          </Menu>
        </td>
      </tr>
    );
  };
  return (
    <>
      <ProgressTable>
        {members.map(rowOf)}
        <tr className="team-total">
          <th>Team</th>
          <Counts {...totalsOf(members)} label="the team" />
          <td />
        </tr>
      </ProgressTable>
      {undealt.length > 0 && (
        <div className="row">
          <span className="spacer">Not dealt out yet: {counted(undealt.length, 'case')}</span>
          {canEdit && (
            <Button small onClick={() => onStep({ to: 'split', scope: 'undealt' })}>
              Deal out
            </Button>
          )}
        </div>
      )}
      {idle.length > 0 && <p className="muted">Members with no cases: {listSome(idle)}.</p>}
      {strangers.length > 0 && (
        <p className="muted">
          Not in the team, but with answers here: {listSome(strangers)}. If that is another spelling
          of a person above, rename them to match.
        </p>
      )}
    </>
  );
}

export default function TeamDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const { result: team, error } = useTeam();
  const roster = useView(liveRoster);
  const [step, setStep] = useState<Step | undefined>(() =>
    roster || isSplit(workbench.draft.cases) ? undefined : { to: 'split', scope: 'all' },
  );
  if (step?.to === 'split') return <SplitDialog team={team} scope={step.scope} onClose={onClose} />;
  if (step && team) return <NameDialog team={team} renamed={step.renamed} onClose={onClose} />;
  const end = (): void => {
    onClose();
    stopSplitting(workbench);
  };
  return (
    <Dialog
      title="Team progress"
      description={`A case is done when its person has answered all that review mode asks. ${roster ? 'The figures follow everyone’s answers as they arrive.' : 'Merge a colleague’s file to count their work.'}`}
      width={680}
      onClose={onClose}
      footer={
        team &&
        workbench.canEdit &&
        (roster && team.members.length === 0 ? (
          <Button look="primary" onClick={() => setStep({ to: 'split', scope: 'all' })}>
            Split among people
          </Button>
        ) : (
          <>
            <Button look="quiet" onClick={end}>
              End the split
            </Button>
            <span className="spacer" />
            <Button onClick={() => setStep({ to: 'split', scope: 'all' })}>Split again</Button>
            <Button onClick={() => setStep({ to: 'name' })}>Add a person</Button>
            {!roster && (
              <Button look="primary" onClick={() => workbench.set({ dialog: { kind: 'merge' } })}>
                Merge a file
              </Button>
            )}
          </>
        ))
      }
    >
      {roster && team?.members.length === 0 ? (
        <MemberProgress team={team} roster={roster} onClose={onClose} />
      ) : team?.members.length === 0 ? (
        <p className="muted">The split has been ended. To start another, choose “Split again”.</p>
      ) : team ? (
        <Members team={team} onClose={onClose} onStep={setStep} />
      ) : (
        <Counting error={error} />
      )}
    </Dialog>
  );
}
