import { comparable } from '#core/model/conversation/as-text';
import { gistOf } from '#core/model/conversation/preview';
import type { Case, Settings } from '#core/model/dataset';
import { hasVariants, variantWith } from '#core/model/variants';
import { formatCount } from '#core/model/wording';
import type { Difference } from '#core/raters/differences';
import { sideFor, type Choices } from '#core/raters/merge';
import { hasDissent, type CaseChange, type MergePlan } from '#core/raters/merge-plan';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { PagedList } from '../kit/PagedList';
import { RadioGroup } from '../kit/fields';
import { useWorkbench } from '../sheet/workbench-context';

const pageSize = 25;
const excerptLength = 240;
const sides = [
  { value: 'mine', label: 'Mine' },
  { value: 'theirs', label: 'Theirs' },
] as const;

/** From a little before the place where the text first differs from the other. */
function excerpt(text: string, other = ''): string {
  if (text === '') return '(empty)';
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  const start = same > excerptLength / 2 ? same - 40 : 0;
  const end = start + excerptLength;
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

function CaseTitle({ testCase }: { readonly testCase: Case }): ReactNode {
  const cells = Object.values(testCase.cells).slice(0, 4);
  return (
    <span className="truncate spacer" dir="auto">
      {cells.map((text) => gistOf(text).slice(0, 120)).join(' · ')}
    </span>
  );
}

interface ChangeProps {
  readonly change: CaseChange;
  /** As they are after the merge. */
  readonly settings: Settings;
  readonly children?: ReactNode;
}

function Change({ change, settings, children }: ChangeProps): ReactNode {
  const { draft } = useWorkbench();
  const titleOf = ({ field, variant }: Pick<Difference, 'field' | 'variant'>): string =>
    variant && hasVariants(settings)
      ? `${variantWith(settings, variant)?.name ?? ''} · ${field}`
      : field;
  return (
    <>
      <div className="row">
        <strong>Case {formatCount(draft.caseIds.indexOf(change.mine.id) + 1)}</strong>
        <CaseTitle testCase={change.mine} />
        {children}
      </div>
      {change.differences.map(({ base, mine, theirs, isConflict, dissent, ...place }, index) => (
        <div key={index} className="merge-difference">
          <span className="muted" dir="auto">
            {titleOf(place)}
          </span>
          {isConflict && base !== undefined && (
            <span dir="auto">
              <span className="muted">Before: </span>
              {excerpt(...comparable(base, theirs))}
            </span>
          )}
          {(mine || isConflict) && (
            <span dir="auto">
              <span className="muted">In this sheet: </span>
              {excerpt(...comparable(mine, theirs))}
            </span>
          )}
          <span dir="auto">
            <span className="muted">{isConflict ? 'In the file: ' : 'New: '}</span>
            {excerpt(...comparable(theirs, mine))}
            {dissent && <span className="muted"> (against {dissent})</span>}
          </span>
        </div>
      ))}
    </>
  );
}

interface ListProps<Item> {
  readonly title: string;
  readonly items: readonly Item[];
  readonly render: (item: Item) => ReactNode;
  /** Controls for the whole list, which then starts open. */
  readonly children?: ReactNode;
}

function List<Item>({ title, items, render, children }: ListProps<Item>): ReactNode {
  if (items.length === 0) return null;
  return (
    <details className="merge-list" open={!!children}>
      <summary>
        {title} <span className="muted">{formatCount(items.length)}</span>
      </summary>
      {children}
      <PagedList label={title} items={items} first={pageSize} step={4 * pageSize}>
        {(item, index) => <li key={index}>{render(item)}</li>}
      </PagedList>
    </details>
  );
}

interface MergeListsProps {
  readonly plan: MergePlan;
  readonly choices: Choices;
  readonly onChoose: (choices: Choices) => void;
}

export function MergeLists({ plan, choices, onChoose }: MergeListsProps): ReactNode {
  const { draft } = useWorkbench();
  const titled = (testCase: Case): ReactNode => (
    <div className="row">
      <CaseTitle testCase={testCase} />
    </div>
  );
  const { settings } = plan.alignment.after;
  const plain = (change: CaseChange): ReactNode => <Change change={change} settings={settings} />;
  const disputed = plan.changed.filter(({ differences }) => hasDissent(differences));
  const conflict = (change: CaseChange): ReactNode => (
    <Change change={change} settings={settings}>
      <RadioGroup
        label="Keep"
        options={sides}
        value={sideFor(choices, change.mine.id)}
        onChange={(side) =>
          onChoose({ ...choices, each: new Map(choices.each).set(change.mine.id, side) })
        }
      />
    </Change>
  );
  return (
    <>
      <List title="Conflicting" items={plan.conflicting} render={conflict}>
        <div className="row">
          <span className="muted spacer">Whatever does not conflict comes in either way.</span>
          {sides.map(({ value }) => (
            <Button key={value} small onClick={() => onChoose({ all: value })}>
              Keep {value} for all
            </Button>
          ))}
        </div>
      </List>
      <List title="Raters disagree" items={disputed} render={plain}>
        <span className="muted">Everyone’s answer is kept. Settle these after merging.</span>
      </List>
      <List title="Changed" items={plan.changed} render={plain} />
      <List title="Added" items={plan.added} render={titled} />
      <List title="Deleted" items={draft.casesWith(plan.deleted)} render={titled} />
    </>
  );
}
