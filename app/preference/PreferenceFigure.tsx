import { rivalOf } from '#core/grading/rival';
import type { Case, Criterion } from '#core/model/dataset';
import type { Preference } from '#core/model/labels/questions';
import { counted, formatCount } from '#core/model/wording';
import { pairAround, pairAskedBy, standingWith, type Pair } from '#core/preference/pair';
import { peopleStanding } from '#core/preference/people';
import { describeWinRate, outcomes, type Standing } from '#core/preference/standing';
import type { Outcomes } from '#core/stats/win-rate';
import type { Workbench } from '#workbench/session/workbench';
import type { ReactNode } from 'react';
import { useCounted } from '../sheet/use-counted';
import { useWorkbench } from '../sheet/workbench-context';
import './preference.css';

interface Figure {
  readonly label: string;
  readonly rate?: string;
  readonly title?: string;
  readonly errors?: number;
}

const deleted: Figure = { label: 'A variant was deleted' };

const step = 500;

function* counting(
  { draft }: Workbench,
  standingOf: (cases: readonly Case[]) => Standing & { errors?: readonly unknown[] },
): Generator<undefined, Outcomes & { errors: number }> {
  const counts = { wins: 0, ties: 0, losses: 0, errors: 0 };
  const { cases } = draft.of();
  for (let start = 0; start < cases.length; start += step) {
    const standing = standingOf(cases.slice(start, start + step));
    for (const each of [...outcomes, 'errors'] as const)
      counts[each] += standing[each]?.length ?? 0;
    yield;
  }
  return counts;
}

function figureOf(label: string, counts: Outcomes, [own, rival]: Pair): Figure | undefined {
  const rate = describeWinRate(counts);
  const each = [
    `${formatCount(counts.wins)} won`,
    `${formatCount(counts.ties)} tied`,
    `${formatCount(counts.losses)} lost`,
  ];
  const title = `Win rate of “${own.name}” against “${rival.name}”, with its 95% interval: ${each.join(', ')}`;
  return rate ? { label, rate, title } : undefined;
}

/** Of whichever variant is ahead. */
function* peoplesFigure(workbench: Workbench, question: Preference): Generator<undefined, Figure> {
  const pair = pairAskedBy(workbench.draft, question);
  if (!pair) return deleted;
  const [own, rival] = pair;
  const { wins, ties, losses } = yield* counting(workbench, (cases) =>
    peopleStanding(cases, question, own.id),
  );
  const figure =
    wins >= losses
      ? figureOf(own.name, { wins, ties, losses }, pair)
      : figureOf(rival.name, { wins: losses, ties, losses: wins }, [rival, own]);
  return figure ?? { label: 'No answers' };
}

/** Of the variant that the column is in. */
function* judgesFigure(workbench: Workbench, criterion: Criterion): Generator<undefined, Figure> {
  const { draft, variant } = workbench;
  const rival = rivalOf(criterion.config, draft.settings);
  const pair = rival && pairAround(draft, variant, rival);
  if (!pair) return deleted;
  if (rival.id === variant)
    return { label: 'The rival', title: 'The other variants are compared with this one' };
  const { errors, ...counts } = yield* counting(workbench, (cases) =>
    standingWith(workbench, { criterion, graded: variant }, pair, cases),
  );
  return { ...(figureOf('Wins', counts, pair) ?? { label: '—' }), errors };
}

/** Under a column's name. A click opens the details, as the column's menu does. */
export default function PreferenceFigure({ of }: { of: Preference | Criterion }): ReactNode {
  const workbench = useWorkbench();
  const isJudge = 'config' in of;
  const figure = useCounted(`win rate ${of.id}`, () =>
    isJudge ? judgesFigure(workbench, of) : peoplesFigure(workbench, of),
  );
  const { label, rate, title, errors = 0 } = figure ?? {};
  return (
    <span
      className="header-note preference-figure"
      title={title}
      data-own-pointer
      onClick={(event) => {
        event.stopPropagation();
        const opened = isJudge ? { criterion: of.id } : { question: of.id };
        workbench.set({ dialog: { kind: 'preference', ...opened } });
      }}
    >
      <bdi className="truncate">{label}</bdi> {rate && <strong>{rate}</strong>}
      {errors > 0 && (
        <span className="incomplete" title={`Incomplete: ${counted(errors, 'error')}`}>
          {' '}
          · {formatCount(errors)} !<span className="visually-hidden"> incomplete</span>
        </span>
      )}
    </span>
  );
}
