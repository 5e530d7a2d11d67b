import { listSome } from '#core/model/wording';
import type { Share } from '#core/sharing/link/status';
import { initialsOf, type PersonHere } from '#core/sharing/people/people-here';
import type { Workbench } from '#workbench/session/workbench';
import type { ReactNode } from 'react';
import { focusSheet } from '../kit/focus';
import { Menu, MenuItem } from '../kit/Menu';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { colourOf, usePeopleHere, usePublishedCursor } from './use-presence';
import './presence.css';

const mostShown = 4;

/** From one of their tabs' cells, it goes to the next. */
function goTo(workbench: Workbench, { name, cells }: PersonHere): void {
  const { active } = workbench.state;
  const known = cells.filter(({ row }) => workbench.draft.case(row));
  const at = known.findIndex(({ row, column }) => row === active.row && column === active.column);
  const cell = known[(at + 1) % known.length];
  workbench.typing.finish();
  if (cell) workbench.showCell(cell);
  else workbench.notify({ text: `${name} has the dataset open, but is not on a case.` });
  focusSheet();
}

export function WhoIsHere({ share }: { readonly share: Share }): ReactNode {
  const workbench = useWorkbench();
  const people = usePeopleHere(share);
  usePublishedCursor();
  if (people.length === 0) return null;
  const shown = people.length > mostShown ? people.slice(0, mostShown - 1) : people;
  const rest = people.slice(shown.length);
  const more = (
    <button type="button" className="initials more" aria-label={`${rest.length} more people`}>
      +{rest.length}
    </button>
  );
  return (
    <div className="who-is-here" role="group" aria-label="Who is here">
      {shown.map((person) => (
        <button
          key={person.id}
          type="button"
          className="initials"
          style={{ background: colourOf(person) }}
          aria-label={`Go to ${person.name}`}
          title={person.name}
          onClick={() => goTo(workbench, person)}
        >
          <bdi>{initialsOf(person.name)}</bdi>
        </button>
      ))}
      {rest.length > 0 && (
        <Menu align="end" returnsToSheet trigger={more}>
          {rest.map((person) => (
            <MenuItem key={person.id} onSelect={() => goTo(workbench, person)}>
              <span className="member-dot" style={{ background: colourOf(person) }} />
              <bdi>{person.name}</bdi>
            </MenuItem>
          ))}
        </Menu>
      )}
    </div>
  );
}

/** In review mode, where there is no grid to show it. */
export function AlsoOnThisCase({ share }: { readonly share: Share }): ReactNode {
  const shown = useView(({ active }) => active.row);
  const names = usePeopleHere(share)
    .filter(({ cells }) => cells.some(({ row }) => row === shown))
    .map(({ name }) => `\u2068${name}\u2069`);
  usePublishedCursor();
  const text = `Also on this case: ${listSome(names)}`;
  return (
    names.length > 0 && (
      <span className="also-here muted truncate" title={text}>
        {text}
      </span>
    )
  );
}
