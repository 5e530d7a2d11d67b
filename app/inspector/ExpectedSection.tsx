import type { Comparison } from '#core/expected/comparison';
import type { Span } from '#core/expected/difference';
import {
  expectationsOf,
  namedExpectations,
  proposedExpectedColumn,
} from '#core/expected/expectations';
import { holdsOutputs, type Case } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { acceptOutputs } from '#workbench/editing/rating';
import { useMemo, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { SelectField } from '../kit/fields';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { Section } from './Section';
import { useHasLingered } from './use-has-lingered';
import { useTaskFor } from '../kit/use-task';

/** Nothing while they are being worked out. */
function useComparisons({ id, order, cells, output }: Case): readonly Comparison[] | undefined {
  const workbench = useWorkbench();
  const columns = useView((state) => state.columns);
  const criteria = useView((state) => state.criteria);
  const source = useView((state) => state.settings.outputSource);
  const chosen = useView((state) => state.settings.expectedColumn);
  // A rating replaces the case but changes none of these.
  const inputs = useMemo(
    () => ({ testCase: { id, order, cells, output }, columns, criteria, source, chosen }),
    [id, order, cells, output, columns, criteria, source, chosen],
  );
  const hasLingered = useHasLingered(inputs);
  const isDue = hasLingered && output !== undefined;
  const { result, error } = useTaskFor(isDue ? inputs : undefined, async ({ testCase }, signal) =>
    (await import('#workbench/editing/comparison')).compareCase(workbench.draft, testCase, signal),
  );
  return error ? [{ title: 'Could not compare', note: error }] : result;
}

function shortened(text: string): string {
  return text.length > 240 ? `${text.slice(0, 100)} […] ${text.slice(-100)}` : text;
}

function Side({
  name,
  spans,
}: {
  readonly name: string;
  readonly spans: readonly Span[];
}): ReactNode {
  return (
    <>
      <dt className="muted">{name}</dt>
      <dd className={`verbatim ${name.toLowerCase()}`} dir="auto">
        {spans.map(({ text, differs }, index) =>
          differs ? <mark key={index}>{text}</mark> : shortened(text),
        )}
      </dd>
    </>
  );
}

function ComparisonCard({ comparison }: { readonly comparison: Comparison }): ReactNode {
  return (
    <div className="inspector-card">
      <strong className="truncate">{comparison.title}</strong>
      {'note' in comparison ? (
        <p className="verbatim muted">{comparison.note}</p>
      ) : (
        <>
          <dl className="difference">
            <Side name="Expected" spans={comparison.difference.expected} />
            <Side name="Got" spans={comparison.difference.output} />
          </dl>
          {comparison.difference.isPartial && (
            <p className="muted">The texts are long: this is where they begin to differ.</p>
          )}
        </>
      )}
    </div>
  );
}

/** For a dataset whose criteria name no column. */
function ExpectedColumnField(): ReactNode {
  const workbench = useWorkbench();
  const { draft } = workbench;
  const settings = useView((state) => state.settings);
  const columns = useView((state) => state.columns).filter(({ id }) => !holdsOutputs(settings, id));
  const chosen = expectationsOf(draft)[0]?.column;
  const proposed = chosen ? undefined : proposedExpectedColumn(draft);
  const choose = (id: string): void => {
    workbench.setSetting('expectedColumn', id || undefined);
    // Left in the list, the next letter or arrow would choose another column.
    document.querySelector<HTMLElement>('[data-inspector-focus]')?.focus({ preventScroll: true });
  };
  return (
    <SelectField
      label="Expected column"
      value={chosen?.id ?? ''}
      options={[
        { value: '', label: proposed ? `Choose one, such as ${titleOf(proposed)}` : 'None' },
        ...columns.map((column) => ({ value: column.id, label: titleOf(column) })),
      ]}
      onChange={choose}
    />
  );
}

export function ExpectedSection({ testCase }: { readonly testCase: Case }): ReactNode {
  const workbench = useWorkbench();
  const comparisons = useComparisons(testCase);
  const isNamed = namedExpectations(workbench.draft).length > 0;
  if (!testCase.output || testCase.output.error !== undefined) return null;
  if (!isNamed && workbench.limitedTo && !comparisons?.length) return null;
  const accept = workbench.canEdit && (
    <Button
      look="quiet"
      small
      aria-keyshortcuts="a"
      onClick={() => acceptOutputs(workbench, [testCase.id])}
    >
      Accept output <kbd aria-hidden>a</kbd>
    </Button>
  );
  return (
    <Section title="Against expected" aside={accept}>
      {!isNamed && !workbench.limitedTo && <ExpectedColumnField />}
      {!comparisons && <p className="muted">Comparing…</p>}
      {isNamed && comparisons?.length === 0 && (
        <p className="muted">No column holds a model answer to compare with.</p>
      )}
      {comparisons?.map((comparison, index) => (
        <ComparisonCard key={index} comparison={comparison} />
      ))}
    </Section>
  );
}
