import { personKey } from '#core/model/labels/people';
import { formatCount } from '#core/model/wording';
import type { TeamTotals, Total } from '#core/team/totals';
import { becomePerson, liveRoster, personFilter, showCasesOf } from '#workbench/editing/team';
import { useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { useTeam, useTeamTotals } from './use-count';
import './raters.css';

type Me = NonNullable<TeamTotals['mine']>;

function doneOfAll({ done, all }: Total): string {
  return `${formatCount(done)} of ${formatCount(all)}`;
}

function MyCasesButton({ me }: { readonly me: Me }): ReactNode {
  const workbench = useWorkbench();
  const shown = useView(({ query }) => personFilter(query.filters)?.name);
  const isShown = shown !== undefined && personKey(shown) === personKey(me.name);
  const toggle = (): void => {
    showCasesOf(workbench, isShown ? undefined : me.name);
    focusSheet();
  };
  return (
    <Button look="quiet" small aria-pressed={isShown} onClick={toggle}>
      My cases
    </Button>
  );
}

function Mine({ me }: { readonly me: Me }): ReactNode {
  return (
    <>
      <MyCasesButton me={me} />
      <span role="group" aria-label="Your progress">
        Yours: {doneOfAll(me)} done
      </span>
    </>
  );
}

/** For review mode, which has its own count. */
export function MyCases(): ReactNode {
  const me = useTeamTotals()?.mine;
  const isShared = useView(({ share }) => !!share);
  return (
    me &&
    isShared && (
      <span className="team-status row">
        <MyCasesButton me={me} />
      </span>
    )
  );
}

export function TeamStatus(): ReactNode {
  const workbench = useWorkbench();
  const team = useTeamTotals();
  const isShared = useView(({ share }) => !!share);
  const roster = useView(liveRoster);
  if (!team) return null;
  const open = (): void => workbench.set({ dialog: { kind: 'team' } });
  if (team.dealt.all === 0) {
    return (
      roster && (
        <span className="team-status row">
          <Button look="quiet" small title="Cases that at least one person has done" onClick={open}>
            Team: {doneOfAll(team.cases)}
          </Button>
        </span>
      )
    );
  }
  return (
    <span className="team-status row">
      {team.mine && <Mine me={team.mine} />}
      {!team.mine && !isShared && (
        <Button look="quiet" small onClick={open}>
          Which are you?
        </Button>
      )}
      <Button look="quiet" small onClick={open}>
        Team: {doneOfAll(team.dealt)}
        {team.undealt > 0 && ` · ${formatCount(team.undealt)} not dealt out`}
      </Button>
    </span>
  );
}

/** By dataset. Review mode unmounts the banner, which must not come back after it. */
const dismissed = new Set<string>();

function NameChoice({ onDismiss }: { readonly onDismiss: () => void }): ReactNode {
  const workbench = useWorkbench();
  const members = useTeam().result?.members;
  if (!members?.length) return null;
  const choose = (name: string): void => {
    becomePerson(workbench, name);
    focusSheet();
  };
  return (
    <Banner label="Which are you?" onDismiss={onDismiss}>
      <div className="row wrapping">
        <span>These cases are split among people. Which are you?</span>
        {members.map(({ name }) => (
          <Button key={name} small onClick={() => choose(name)}>
            <bdi>{name}</bdi>
          </Button>
        ))}
      </div>
    </Banner>
  );
}

/** Asks a profile that has no name yet. One that has may well be an onlooker's. */
export function WhoAreYou(): ReactNode {
  const { id } = useWorkbench();
  const hasName = useView(({ preferences, share }) => !!(share ?? preferences.rater.name));
  const [isDismissed, setDismissed] = useState(dismissed.has(id));
  const dismiss = (): void => {
    dismissed.add(id);
    setDismissed(true);
    focusSheet();
  };
  return !hasName && !isDismissed && <NameChoice onDismiss={dismiss} />;
}
