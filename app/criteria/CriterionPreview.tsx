import { type Case, cellOf } from '#core/dataset/model';
import { expectedColumnOf } from '#core/grading/columns';
import type { CriterionConfig } from '#core/grading/criterion';
import type { Verdict } from '#core/grading/verdict';
import { GradingWorker } from '#workbench/grading-worker';
import { notifyFailure } from '#workbench/notices';
import type { Workbench } from '#workbench/workbench';
import { useEffect, useState, type ReactNode } from 'react';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { VerdictBadge } from './VerdictBadge';

const previewCount = 4;
const typingPauseMs = 150;

/** The first cases in view that have an output, or failing those the first of all. */
function casesToPreview({ draft, state }: Workbench): Case[] {
  const found = new Set<Case>();
  for (const id of state.viewIds.concat(draft.caseIds)) {
    const testCase = draft.case(id);
    if (testCase?.output) found.add(testCase);
    if (found.size === previewCount) break;
  }
  return [...found];
}

function usePreviewVerdicts(
  config: CriterionConfig | undefined,
  cases: readonly Case[],
): readonly Verdict[] {
  const columns = useView((state) => state.columns);
  const [worker] = useState(() => new GradingWorker());
  const [graded, setGraded] = useState({ config, verdicts: [] as readonly Verdict[] });
  useEffect(() => () => worker.close(), [worker]);
  useEffect(() => {
    if (!config) return;
    const superseded = new AbortController();
    let verdicts: readonly Verdict[] = [];
    const onVerdicts = (more: readonly Verdict[]): void => {
      verdicts = verdicts.concat(more);
      setGraded({ config, verdicts });
    };
    const timer = setTimeout(() => {
      worker
        .grade({ config, columns, cases, onVerdicts, signal: superseded.signal })
        .catch(notifyFailure);
    }, typingPauseMs);
    return () => {
      clearTimeout(timer);
      superseded.abort();
    };
  }, [worker, config, columns, cases]);
  return graded.config === config ? graded.verdicts : [];
}

/** Answers tend to come last, so a long text shows its end too. */
function Excerpt({ label, text }: { readonly label: string; readonly text: string }): ReactNode {
  const short = text.length > 90 ? `${text.slice(0, 45)} … ${text.slice(-40)}` : text;
  return (
    <>
      <dt className="muted">{label}</dt>
      <dd className="mono" dir="auto">
        {short.replace(/\p{Surrogate}/gu, '')}
      </dd>
    </>
  );
}

export function CriterionPreview({ config }: { readonly config?: CriterionConfig }): ReactNode {
  const workbench = useWorkbench();
  const [cases] = useState(() => casesToPreview(workbench));
  const verdicts = usePreviewVerdicts(config, cases);
  const expected = config && workbench.draft.columnNamed(expectedColumnOf(config) ?? '');
  return (
    <section className="criterion-preview" aria-label="Preview">
      <h3 className="eyebrow">Preview</h3>
      {cases.length === 0 && (
        <p className="muted">
          There are no outputs to try this on. Save it, then choose “Use as outputs” in a column’s
          menu.
        </p>
      )}
      <ul>
        {cases.map((testCase, index) => {
          const verdict = verdicts[index];
          return (
            <li key={testCase.id}>
              <dl>
                <Excerpt label="Output" text={testCase.output?.text ?? ''} />
                {expected && <Excerpt label="Expected" text={cellOf(testCase, expected.id)} />}
              </dl>
              <p className="criterion-preview-verdict muted">
                {config && verdict && <VerdictBadge verdict={verdict} config={config} />}
                <span dir="auto">
                  {verdict?.reason ?? (config ? 'Grading…' : 'Complete the form to see a verdict.')}
                </span>
              </p>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
