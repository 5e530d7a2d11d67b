import { differenceOf } from '#core/expected/difference';
import { spellWholeCall } from '#core/model/conversation/one-line';
import { callsInPlaceOfText } from '#core/model/conversation/reply';
import {
  cellOf,
  type Case,
  type CaseId,
  type Column,
  type Output,
  type VariantId,
} from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { ratingsOf } from '#core/model/labels/ratings';
import { outputIn, ownVariant } from '#core/model/variants';
import { describeOutput } from '#core/prompt/usage';
import { nameOf } from '#workbench/editing/rater-names';
import { useMemo, type ReactNode } from 'react';
import { ReplySteps } from '../conversation/ReplySteps';
import { VerdictBadge } from '../criteria/VerdictBadge';
import { OutputText } from '../inspector/OutputText';
import { Section } from '../inspector/Section';
import { Input } from '../raters/DisputedCase';
import { RatingCard } from '../raters/RatingCard';
import { useView, useWorkbench } from '../sheet/workbench-context';

export function CaseInputs(props: { testCase: Case; columns: readonly Column[] }): ReactNode {
  const { testCase, columns } = props;
  return (
    <div className="stack" role="group" aria-label="Inputs" tabIndex={0}>
      {columns
        .filter(({ id }) => cellOf(testCase, id))
        .map((column) => (
          <Section key={column.id} title={titleOf(column)}>
            <Input testCase={testCase} column={column} />
          </Section>
        ))}
    </div>
  );
}

/** Its calls, a line each, and then what it says. */
function spelled(output: Output | undefined): string {
  if (!output) return '';
  const calls = (output.toolCalls ?? []).map(spellWholeCall);
  return [...calls, callsInPlaceOfText(output) ? '' : output.text].filter(Boolean).join('\n');
}

interface SideProps {
  readonly id: CaseId;
  readonly pair: readonly [VariantId, VariantId];
  readonly isMarked: boolean;
}

function Said({ testCase, pair, isMarked }: Omit<SideProps, 'id'> & { testCase: Case }): ReactNode {
  const isLeft = useWorkbench().variant === pair[0];
  const { output } = testCase;
  const [left = '', right = ''] = pair.map((variant) => spelled(outputIn(testCase, variant)));
  const difference = useMemo(
    () => (isMarked && left && right && left !== right ? differenceOf(left, right) : undefined),
    [isMarked, left, right],
  );
  if (!output) return <p className="muted">No output yet.</p>;
  if (output.error !== undefined)
    return <p className="inspector-output failed">No output was made: {output.error}</p>;
  const spans = difference?.[isLeft ? 'expected' : 'output'];
  const Changed = isLeft ? 'del' : 'ins';
  if (!spans || !difference.expected.some(({ differs }) => !differs))
    return (
      <>
        <ReplySteps testCase={testCase} />
        {!callsInPlaceOfText(output) && <OutputText text={output.text} isRaw={false} />}
        {spans && <p className="field-note">The outputs have too little in common to mark.</p>}
      </>
    );
  return (
    <>
      <div className="inspector-output verbatim side-diff" dir="auto">
        {spans.map(({ text, differs }, at) =>
          differs ? <Changed key={at}>{text}</Changed> : text,
        )}
      </div>
      {difference.isPartial && (
        <p className="field-note">This is the stretch where these long outputs begin to differ.</p>
      )}
    </>
  );
}

/** The workbench's variant in one case: its verdicts, its output, and what people said of it. */
export function Side({ id, ...rest }: SideProps): ReactNode {
  const workbench = useWorkbench();
  const { draft, verdicts } = workbench;
  useView((state) => state.revision);
  const testCase = draft.case(id);
  const name = ownVariant(draft.settings)?.name ?? '';
  if (!testCase) return null;
  const { output } = testCase;
  return (
    <div className="stack" role="group" aria-label={`Output of ${name}`} tabIndex={0}>
      <h3 className="truncate" dir="auto">
        {name}
      </h3>
      {draft.criteria.map(({ id: criterion, config }) => {
        const verdict = verdicts.get(criterion, id);
        return (
          <p key={criterion} className="side-verdict">
            {verdict ? <VerdictBadge verdict={verdict} config={config} /> : '—'}{' '}
            <bdi>{config.name}</bdi>{' '}
            {verdict?.status !== 'pass' && <bdi className="muted">{verdict?.reason}</bdi>}
          </p>
        );
      })}
      <Said testCase={testCase} {...rest} />
      {output?.latencyMs !== undefined && (
        <p className="field-note">{describeOutput(output, draft.settings.models)}</p>
      )}
      {ratingsOf(testCase).map(({ rater, rating }) => (
        <RatingCard
          key={rater}
          name={nameOf(workbench, rater, rating.raterName)}
          rating={rating}
          testCase={testCase}
        />
      ))}
    </div>
  );
}
