import type { CaseList, GateCheck } from '#core/folder/gate-check';
import { formatCount } from '#core/model/wording';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { useWorkbench } from '../sheet/workbench-context';

function Cases({
  title,
  list: { count, ids, first },
}: {
  title: string;
  list: CaseList;
}): ReactNode {
  const workbench = useWorkbench();
  if (count === 0) return null;
  function show(): void {
    workbench.set({ dialog: undefined });
    workbench.setQuery({ search: '' });
    workbench.showOnly(`${title} since the baseline`, ids);
  }
  return (
    <section aria-label={`${title} cases`}>
      <div className="row">
        <h3 className="eyebrow spacer">
          {title}: {formatCount(count)}
        </h3>
        {ids.length > 0 && (
          <Button look="quiet" small onClick={show}>
            Show in the sheet
          </Button>
        )}
      </div>
      <ul className="gate-cases" tabIndex={0} aria-label={title}>
        {first.map(({ fileId, id, text, criteria }) => (
          <li key={fileId} className="row">
            <bdi className="mono muted truncate">{fileId}</bdi>
            <span className="spacer truncate" title={text}>
              {id === undefined && <strong>Missing. Its output was: </strong>}
              <bdi>{text}</bdi>
            </span>
            <bdi className="muted truncate">{criteria.join(', ')}</bdi>
          </li>
        ))}
        {count > first.length && (
          <li className="muted">and {formatCount(count - first.length)} more</li>
        )}
      </ul>
    </section>
  );
}

/** Since the baseline. */
export function ChangedCases({ changes }: Pick<GateCheck, 'changes'>): ReactNode {
  return (
    changes && (
      <>
        <Cases title="Broken" list={changes.broken} />
        <Cases title="Fixed" list={changes.fixed} />
      </>
    )
  );
}

export function Sentences({
  label,
  texts = [],
}: {
  label: string;
  texts?: readonly string[];
}): ReactNode {
  return (
    texts.length > 0 && (
      <ul className="gate-sentences" aria-label={label}>
        {texts.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    )
  );
}
