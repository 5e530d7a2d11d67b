import { counted } from '#core/model/wording';
import { rangeText, type RangeSubject } from '#core/view/filters';
import { casesSeen } from '#core/view/label-first';
import { surveyColumn, type Survey } from '#core/view/range-survey';
import {
  boundValue,
  countUnread,
  isAmbiguous,
  isBackwards,
  readers,
  type Convention,
  type Range,
} from '#core/view/ranges';
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { SelectField, TextField } from '../../kit/fields';
import { useFilter } from './use-filter';
import { useWorkbench } from '../workbench-context';

const wording = {
  number: {
    conventions: ['A decimal point: 1,234.5', 'A decimal comma: 1.234,5'],
    example: undefined,
    request: 'Give a number.',
  },
  date: {
    conventions: ['The day first: 31/12/2026', 'The month first: 12/31/2026'],
    example: 'YYYY-MM-DD',
    request: 'Give a date, such as 2026-03-04.',
  },
};

const prefixes = { range: '', score: 'Score ', latency: 'Latency (ms) ' };

const pauseMs = 300;

/** Applies a change once typing pauses or the form closes, since a filter reads every case. */
function useSettled(range: Range, apply: () => void): boolean {
  const [settled, setSettled] = useState(range);
  const settle = useEffectEvent(() => {
    if (range === settled) return;
    setSettled(range);
    apply();
  });
  useEffect(() => {
    const timer = setTimeout(() => settle(), pauseMs);
    return () => clearTimeout(timer);
  }, [range]);
  useEffect(() => () => settle(), []);
  return range === settled;
}

interface ConventionProps {
  readonly survey: Survey;
  readonly range: Range;
  readonly onChange: (convention: Convention) => void;
}

/** Says what the column decided, or asks where it did not. */
function ConventionField({ survey, range, onChange }: ConventionProps): ReactNode {
  const { kind, convention, from = '', to = '' } = range;
  const doubtful = survey.ambiguous ?? [from, to].find((text) => isAmbiguous(readers[kind](text)));
  const isUsual = kind === 'number' && survey.convention === 0;
  if (!doubtful && (isUsual || !survey.telling)) return null;
  const question = doubtful ? `“${doubtful}” can be read in two ways.` : 'The column has both.';
  const reason = convention === survey.convention && `As “${survey.telling ?? ''}” shows.`;
  return (
    <SelectField
      label="Read with"
      value={String(convention ?? '')}
      options={[
        ...(convention === undefined ? [{ value: '', label: 'Choose…' }] : []),
        ...wording[kind].conventions.map((label, index) => ({ value: String(index), label })),
      ]}
      hint={convention === undefined ? question : reason}
      onChange={(chosen) => onChange(Number(chosen) as Convention)}
    />
  );
}

/** Shows nothing for a subject that has no numbers or dates. */
export function RangeFields({ subject }: { subject: RangeSubject }): ReactNode {
  const workbench = useWorkbench();
  const [texts] = useState(() => casesSeen(workbench).map(rangeText(subject, workbench)));
  const [survey] = useState(() => surveyColumn(texts));
  const [filter, setFilter] = useFilter(subject);
  const [range, setRange] = useState<Range>(() => {
    if (filter && 'kind' in filter) return filter;
    return {
      kind: survey?.kind ?? 'number',
      convention: subject.by === 'range' ? survey?.convention : 0,
    };
  });
  const { kind, convention } = range;
  const unread = useMemo(
    () => survey && countUnread(texts, { kind, convention }),
    [survey, texts, kind, convention],
  );
  const isSettled = useSettled(range, () => {
    const [from, to] = [range.from, range.to].map(
      (text) => boundValue(range, text) && text?.trim(),
    );
    if (filter ?? from ?? to) setFilter((from ?? to) ? { ...range, from, to } : undefined);
  });
  if (!survey) return null;

  const { example, request } = wording[kind];
  const field = (end: 'from' | 'to', error?: string): ReactNode => {
    const text = range[end] ?? '';
    const isUnread =
      text.trim() !== '' && !boundValue(range, text) && !isAmbiguous(readers[kind](text));
    return (
      <TextField
        label={`${prefixes[subject.by]}${end}`.replace(/^./, (first) => first.toUpperCase())}
        placeholder={example}
        value={text}
        error={isSettled ? (isUnread ? request : error) : undefined}
        onChange={(typed) => setRange({ ...range, [end]: typed })}
      />
    );
  };
  return (
    <>
      <div className="row" role="group" aria-label="Range">
        {field('from')}
        {field('to', isBackwards(range) ? 'This comes before the start.' : undefined)}
      </div>
      {subject.by === 'range' && (
        <ConventionField
          survey={survey}
          range={range}
          onChange={(chosen) => setRange({ ...range, convention: chosen })}
        />
      )}
      {!!unread && (
        <p className="field-note" role="status">
          A range leaves out {counted(unread, 'cell')} that cannot be read as a {kind}.
        </p>
      )}
    </>
  );
}
