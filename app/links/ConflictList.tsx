import type { Conflict, MergeSide } from '#core/merge/sides';
import { comparable } from '#core/model/conversation/as-text';
import type { CaseId } from '#core/model/dataset';
import { formatCount } from '#core/model/wording';
import type { ReactNode } from 'react';
import { TextDiff } from '../evals/TextDiff';
import { Button } from '../kit/Button';
import { PagedList } from '../kit/PagedList';
import { useView, useWorkbench } from '../sheet/workbench-context';
import './conflicts.css';

const sides = ['sheet', 'disk'] as const;

interface ConflictListProps {
  readonly conflicts: readonly Conflict[];
  /** How many there are, if these are only the first. */
  readonly count?: number;
  /** The other side, such as “folder” or “file”. */
  readonly other: string;
  /** With no keys, every conflict, listed or not. */
  readonly onChoose: (side: MergeSide, keys?: readonly string[]) => void;
  /** For choices that are applied later, and stay on show until then. */
  readonly chosen?: (conflict: Conflict) => MergeSide | undefined;
  readonly onGoTo?: (id: CaseId, conflict: Conflict) => void;
}

const choiceOf = (side: MergeSide, other: string): string =>
  side === 'sheet' ? 'Keep the sheet’s' : `Take the ${other}’s`;

/** A conversation is shown from the first turn that either side changed. */
function shownBase(base: string, { sheet, disk }: Conflict): string {
  const [one, other] = [comparable(base, sheet ?? '')[0], comparable(base, disk ?? '')[0]];
  return one.length > other.length ? one : other;
}

/** A side's text, with what it changed in the base. */
function Version({ name, text, base }: { name: string; text?: string; base?: string }): ReactNode {
  const [before, after] = comparable(base ?? text ?? '', text ?? '');
  const absence = text === '' ? 'Empty' : base === undefined ? 'Not there' : 'Deleted';
  return (
    <>
      <span className="eyebrow">{name}</span>
      {/* A long text scrolls, which a keyboard must be able to do. */}
      <div className="text-diff" dir="auto" role="group" aria-label={name} tabIndex={0}>
        {text ? <TextDiff before={before} after={after} /> : <em className="muted">{absence}</em>}
      </div>
    </>
  );
}

function Item({ conflict, ...list }: ConflictListProps & { conflict: Conflict }): ReactNode {
  const { other, chosen, onChoose, onGoTo } = list;
  const { draft } = useWorkbench();
  const { key, label, case: id, base } = conflict;
  const number = id ? draft.caseIds.indexOf(id) + 1 : 0;
  const title = number > 0 ? `Case ${formatCount(number)} · ${label}` : label;
  return (
    <li aria-label={title}>
      <div className="row">
        <strong className="truncate" dir="auto">
          {title}
        </strong>
        {id && number > 0 && onGoTo && (
          <Button small look="quiet" onClick={() => onGoTo(id, conflict)}>
            Go to the case
          </Button>
        )}
      </div>
      <div className="conflict-sides">
        <div>
          <Version name="Before" text={base && shownBase(base, conflict)} />
        </div>
        {sides.map((side) => (
          <div key={side}>
            <Version
              name={`In the ${side === 'sheet' ? side : other}`}
              text={conflict[side]}
              base={base}
            />
            <Button
              small
              data-advances
              aria-pressed={chosen && chosen(conflict) === side}
              onClick={() => onChoose(side, [key])}
            >
              {choiceOf(side, other)}
            </Button>
          </div>
        ))}
      </div>
    </li>
  );
}

export function ConflictList(props: ConflictListProps): ReactNode {
  const { conflicts, count = conflicts.length, other, onChoose } = props;
  // Cases are numbered by their place.
  useView((state) => state.draftRevision);
  const all = count === conflicts.length ? conflicts.map(({ key }) => key) : undefined;
  const unlisted = count > conflicts.length && (
    <p className="muted">
      {formatCount(count - conflicts.length)} more will be listed as these are settled.
    </p>
  );
  return (
    <div className="conflict-list">
      {count > 1 && (
        <div className="row wrapping">
          <span className="muted spacer">{formatCount(count)} conflicts</span>
          {sides.map((side) => (
            <Button key={side} small data-advances onClick={() => onChoose(side, all)}>
              {choiceOf(side, other)} for all
            </Button>
          ))}
        </div>
      )}
      <PagedList label="Conflicts" items={conflicts} end={unlisted}>
        {(conflict) => <Item key={conflict.key} {...props} conflict={conflict} />}
      </PagedList>
    </div>
  );
}
