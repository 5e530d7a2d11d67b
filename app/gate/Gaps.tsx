import type { Gap } from '#core/folder/gate-evidence';
import { hasVariants, ownVariant } from '#core/model/variants';
import { counted, formatCount } from '#core/model/wording';
import { commandOf } from '#core/prompt/origin';
import { fillOutputsFromColumn } from '#workbench/runs/column-outputs';
import { evaluate } from '#workbench/runs/evaluate';
import { askToRun } from '#workbench/runs/run-cells';
import type { Workbench } from '#workbench/session/workbench';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Button } from '../kit/Button';
import { evalsPath } from '../routes';
import { useWorkbench } from '../sheet/workbench-context';

function describe({ lacks, count, held }: Gap, { draft }: Workbench): string {
  const { settings, columns } = draft;
  const cases = `${counted(count, 'case')} ${count === 1 ? 'has' : 'have'}`;
  if (lacks === 'repeats') {
    return `The suite runs each case ${settings.repeat} times and the sheet only once, and ${cases} no such run yet. Promote the sheet to an eval, and run that with ${settings.repeat} repeats. A pass there does not count while the case fails in the sheet.`;
  }
  if (lacks === 'cells') {
    const names = columns.flatMap(({ name, retrieval }) => (retrieval?.dynamic ? `“${name}”` : []));
    return `${cases} nothing in a column that each run fetches. Fetch ${names.join(' and ')} first.`;
  }
  const whose = hasVariants(settings) ? ` in “${ownVariant(settings)?.name ?? ''}”` : '';
  const what = `no current ${lacks === 'outputs' ? 'output' : 'verdict'}`;
  const holdout =
    held > 0
      ? ` That includes ${formatCount(held)} in the holdout, which the command runs and the sheet leaves out unless you ask.`
      : '';
  const wasRun = lacks === 'outputs' && commandOf(settings) && draft.cases.some((it) => it.output);
  const why = wasRun ? ' The command must run again after a pull or a checkout too.' : '';
  return `${cases} ${what}${whose}.${holdout}${why}`;
}

function Remedy({ gap: { lacks, held }, own }: { gap: Gap; own: Workbench }): ReactNode {
  const source = own.draft.settings.outputSource;
  if (lacks === 'cells' || !source) return null;
  if (lacks === 'repeats') {
    return (
      <Link
        href={evalsPath(own.id)}
        className="button"
        onClick={() => own.set({ dialog: undefined })}
      >
        Evals
      </Link>
    );
  }
  if (lacks === 'verdicts') {
    return (
      <Button onClick={() => void evaluate(own, { withHoldout: true })}>
        {held > 0 ? 'Evaluate with the holdout' : 'Evaluate'}
      </Button>
    );
  }
  return source.kind === 'column' ? (
    <Button onClick={() => void fillOutputsFromColumn(own, source)}>Copy from the column</Button>
  ) : (
    <Button onClick={() => void askToRun(own, source.kind)}>Make outputs</Button>
  );
}

/** What the sheet has yet to make or grade, each with the button that does it. */
export function Gaps({ gaps = [] }: { readonly gaps?: readonly Gap[] }): ReactNode {
  const workbench = useWorkbench();
  return gaps.map((gap) => (
    <div key={`${gap.lacks} ${gap.variant}`} className="row">
      <p className="spacer">{describe(gap, workbench.of(gap.variant))}</p>
      <Remedy gap={gap} own={workbench.of(gap.variant)} />
    </div>
  ));
}
