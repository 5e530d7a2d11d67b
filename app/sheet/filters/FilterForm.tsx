import { gistOf } from '#core/model/conversation/preview';
import { showsScore } from '#core/grading/descriptors';
import { cellOf, type Case } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { optionsOf, questionsOf, type Question } from '#core/model/labels/questions';
import { hasVariants, keyIn, mainVariant, splitKey, variantsOf } from '#core/model/variants';
import { formatCount } from '#core/model/wording';
import { answerStates, answerStatesOf } from '#core/view/answer-states';
import type { Difference } from '#core/view/differences';
import {
  hasMark,
  outputState,
  ratingState,
  verdictState,
  type MarkState,
  type RangeSubject,
} from '#core/view/filters';
import { casesSeen } from '#core/view/label-first';
import { searchPattern } from '#core/view/search';
import { columnWith, outputColumn, ratingColumn } from '#core/view/sheet-columns';
import type { Workbench } from '#workbench/session/workbench';
import { useMemo, useState, type ReactNode } from 'react';
import { Checkbox, SelectField, TextField } from '../../kit/fields';
import { useFilter, type FilterSubject } from './use-filter';
import {
  answerLabel,
  markLabels,
  outputLabels,
  ratingLabels,
  verdictLabels,
} from './filter-labels';
import { InVariant } from '../InVariant';
import { RangeFields } from './RangeFields';
import { SampleFields } from './SampleFields';
import { useWorkbench } from '../workbench-context';

const allCriteria = 'all criteria';
const marks = 'holdout and must-pass';
const differences = 'differences';
const mostListed = 100;

/** One thing that cases can be filtered by. */
interface Facet {
  readonly filter: FilterSubject;
  /** What of it can lie in a range. */
  readonly range?: RangeSubject;
  readonly valueOf: (testCase: Case) => string | string[];
  /** Its fixed values, where they do not come from the data. */
  readonly labels?: ReadonlyMap<string, string>;
}

const mapOf = (labels: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(labels));

function answerFacet({ draft, viewer }: Workbench, question: Question): Facet {
  const { noTags, ...states } = answerStates;
  const options = optionsOf(question).map(String);
  const values = [
    ...options,
    ...(question.kind === 'tags' ? [noTags] : []),
    ...Object.values(states),
  ];
  return {
    filter: { by: 'answer', question: question.id },
    valueOf: (each) => answerStatesOf(each, question, viewer),
    labels: new Map(values.map((value) => [value, answerLabel(question, value, draft.settings)])),
  };
}

function facetFor(workbench: Workbench, subject: string): Facet {
  const question = questionsOf(workbench.draft.settings).find(({ id }) => id === subject);
  if (question) return answerFacet(workbench, question);
  if (subject === outputColumn)
    return {
      filter: { by: 'output' },
      range: { by: 'latency' },
      valueOf: (each) => outputState(each, workbench.draft),
      labels: mapOf(outputLabels),
    };
  if (subject === ratingColumn) {
    return {
      filter: { by: 'rating' },
      valueOf: (each) => ratingState(each, workbench.viewer),
      labels: mapOf(ratingLabels),
    };
  }
  if (subject === marks) {
    const all = Object.keys(markLabels) as MarkState[];
    return {
      filter: { by: 'mark' },
      valueOf: (each) => all.filter((mark) => hasMark(each, mark)),
      labels: mapOf(markLabels),
    };
  }
  if (workbench.draft.column(subject)) {
    return {
      filter: { by: 'value', column: subject },
      range: { by: 'range', column: subject },
      valueOf: (each) => cellOf(each, subject),
    };
  }
  const criterion = subject === allCriteria ? undefined : subject;
  const config = workbench.draft.criterion(subject)?.config;
  return {
    filter: { by: 'verdict', criterion },
    ...(config && showsScore(config) && { range: { by: 'score', criterion: subject } }),
    valueOf: ({ id }) => verdictState(workbench, id, criterion),
    labels: mapOf(verdictLabels),
  };
}

function countValues(cases: readonly Case[], { valueOf, labels }: Facet): [string, number][] {
  const counts = new Map(Array.from(labels?.keys() ?? [], (value) => [value, 0]));
  for (const value of cases.flatMap(valueOf)) counts.set(value, (counts.get(value) ?? 0) + 1);
  return labels ? [...counts] : [...counts].sort((a, b) => b[1] - a[1]);
}

function Emptiness({ column }: { column: string }): ReactNode {
  const [filter, setFilter] = useFilter({ by: 'emptiness', column });
  const isEmpty = filter?.by === 'emptiness' ? filter.isEmpty : undefined;
  return (
    <div className="row">
      <Checkbox
        label="Empty"
        checked={isEmpty === true}
        onChange={(on) => setFilter(on ? { isEmpty: true } : undefined)}
      />
      <Checkbox
        label="Not empty"
        checked={isEmpty === false}
        onChange={(on) => setFilter(on ? { isEmpty: false } : undefined)}
      />
    </div>
  );
}

function Values({ subject }: { subject: string }): ReactNode {
  const workbench = useWorkbench();
  const facet = useMemo(() => facetFor(workbench, subject), [workbench, subject]);
  const counts = useMemo(() => countValues(casesSeen(workbench), facet), [workbench, facet]);
  const [filter, setFilter] = useFilter(facet.filter);
  const [search, setSearch] = useState('');
  const chosen = filter && 'values' in filter ? filter.values.map(String) : [];
  const pattern = searchPattern(search);
  const matching = counts.filter(
    ([value]) => value !== '' && (pattern?.test(facet.labels?.get(value) ?? value) ?? true),
  );
  const toggle = (value: string, isOn: boolean): void => {
    const values = isOn ? [...chosen, value] : chosen.filter((other) => other !== value);
    setFilter(values.length > 0 ? { values } : undefined);
  };
  return (
    <>
      {!facet.labels && <Emptiness column={subject} />}
      {facet.range && <RangeFields subject={facet.range} />}
      {counts.length > 10 && <TextField label="Find a value" value={search} onChange={setSearch} />}
      <div className="filter-values stack" role="group" aria-label="Values">
        {matching.slice(0, mostListed).map(([value, count]) => (
          <Checkbox
            key={value}
            checked={chosen.includes(value)}
            onChange={(isOn) => toggle(value, isOn)}
            label={
              <>
                <span className="truncate spacer">
                  {facet.labels?.get(value) ?? gistOf(value).slice(0, 100)}
                </span>
                <span className="muted" aria-hidden>
                  {formatCount(count)}
                </span>
              </>
            }
          />
        ))}
        {matching.length > mostListed && (
          <p className="muted">
            {formatCount(matching.length - mostListed)} more: type to find one.
          </p>
        )}
      </div>
    </>
  );
}

function DifferenceFields({ of, label }: Pick<Difference, 'of'> & { label: string }): ReactNode {
  const { settings } = useWorkbench().draft;
  const [filter, setFilter] = useFilter({ by: 'difference', of });
  const main = mainVariant(settings);
  const others = variantsOf(settings).filter((each) => each !== main);
  const options = others.map(({ id, name }) => ({ value: id, label: `${main.name} and ${name}` }));
  return (
    <>
      <Checkbox
        label={label}
        checked={!!filter}
        onChange={(isOn) => setFilter(isOn ? {} : undefined)}
      />
      {filter && others.length > 1 && (
        <SelectField
          label={`${label} between`}
          value={filter.variant ?? ''}
          options={[{ value: '', label: 'Any two variants' }, ...options]}
          onChange={(variant) => setFilter({ variant: variant || undefined })}
        />
      )}
    </>
  );
}

function subjectsOf({ state }: Workbench): { value: string; label: string }[] {
  const { columns, criteria, settings, labelFirst } = state;
  const isOneOfSeveral = hasVariants(settings);
  const questions = (variant?: string): { value: string; label: string }[] =>
    questionsOf(settings)
      .filter(({ id }) => {
        const column = columnWith(state, keyIn(id, variant));
        return column && column.variant === variant;
      })
      .map(({ id, name }) => ({ value: id, label: name }));
  const marked = { value: marks, label: 'Holdout and must-pass' };
  const groups = variantsOf(settings).flatMap(({ id, name }) =>
    [
      { value: outputColumn, label: 'Output' },
      { value: ratingColumn, label: 'Rating' },
      ...(isOneOfSeveral ? [] : [marked]),
      ...(criteria.length > 0 ? [{ value: allCriteria, label: 'All criteria' }] : []),
      ...criteria.map((each) => ({ value: each.id, label: each.config.name })),
      ...questions(id),
    ].map(({ value, label }) => ({
      value: keyIn(value, id),
      label: isOneOfSeveral ? `${name} · ${label}` : label,
    })),
  );
  return [
    ...columns.map((each) => ({ value: each.id, label: titleOf(each) })),
    ...(isOneOfSeveral ? [marked] : []),
    ...(isOneOfSeveral && !labelFirst
      ? [{ value: differences, label: 'Differences between variants' }]
      : []),
    ...groups,
    ...questions(),
  ];
}

export default function FilterForm({ subject }: { subject: string }): ReactNode {
  const workbench = useWorkbench();
  const { key, variant } = splitKey(subject);
  return (
    <>
      <SelectField
        label="Filter by"
        value={subject}
        options={subjectsOf(workbench)}
        onChange={(filtering) => workbench.set({ filtering })}
      />
      {subject === differences ? (
        <>
          <DifferenceFields of="outputs" label="Outputs differ" />
          <DifferenceFields of="verdicts" label="Verdicts differ" />
        </>
      ) : (
        <InVariant of={variant}>
          <Values key={subject} subject={key} />
        </InVariant>
      )}
      <SampleFields />
    </>
  );
}
