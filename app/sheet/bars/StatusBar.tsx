import { CaseCounts } from '#core/model/case-counts';
import { counted, formatCount } from '#core/model/wording';
import { outputsMade, usageOf, describeUsage } from '#core/prompt/usage';
import { ratingState } from '#core/view/filters';
import { asSeen } from '#core/view/label-first';
import { useMemo, type ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { palette } from '../../kit/commands';
import { withModifier } from '../../kit/keys';
import { WhenLinked } from '../../links/WhenLinked';
import { WhenSplit } from '../../raters/WhenSplit';
import { EndpointQuestion } from '../../settings/ServiceStatus';
import { WhenShared } from '../../sharing/WhenShared';
import { SheetJobs } from './Jobs';
import { useEscapeFromEdit } from '../use-escape-from-edit';
import { useIsUnpacked, useSettledRevision, useView, useWorkbench } from '../workbench-context';

function RatingCounts(): ReactNode {
  useSettledRevision('draftRevision');
  const workbench = useWorkbench();
  const { viewer, labelFirst } = workbench;
  const counts = useMemo(
    () => new CaseCounts((each) => [ratingState(asSeen(each, workbench), viewer)]),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `asSeen` reads it
    [workbench, viewer, labelFirst],
  );
  counts.count(workbench.draft.cases);
  const [good, bad, stale] = [counts.of('good'), counts.of('bad'), counts.of('stale')];
  const shown = Object.entries({ rated: good + bad, good, bad, ...(stale > 0 && { stale }) });
  return <span>{shown.map(([name, count]) => `${formatCount(count)} ${name}`).join(' · ')}</span>;
}

function UsageTotals(): ReactNode {
  const { draft } = useWorkbench();
  useSettledRevision('draftRevision');
  const usage = usageOf(outputsMade(draft.cases), draft.settings.models);
  return (
    <span className="truncate" role="group" aria-label="Usage of the outputs">
      {describeUsage(usage)}
    </span>
  );
}

function CaseCount(): ReactNode {
  const total = useView((state) => state.caseCount);
  const shown = useView((state) => state.viewIds.length);
  return (
    <span role="status" aria-label="Case count">
      {shown < total && `${formatCount(shown)} of `}
      {counted(total, 'case')}
    </span>
  );
}

export function StatusBar(): ReactNode {
  const isUnpacked = useIsUnpacked();
  const showsOutputs = useView((state) => state.labelFirst !== 'expected') && isUnpacked;
  const isMeasured = useView(({ settings }) => !!(settings.prompt ?? settings.request));
  const workbench = useWorkbench();
  useEscapeFromEdit();
  return (
    <footer className="status-bar row">
      <CaseCount />
      <WhenShared show="LostEditsButton" />
      <WhenLinked show="ChangeCount" />
      <WhenSplit show="TeamStatus" />
      {showsOutputs && <RatingCounts />}
      {showsOutputs && isMeasured && <UsageTotals />}
      <WhenShared show="LastChange" />
      <span className="spacer" />
      <WhenShared show="OfflineNote" />
      <EndpointQuestion />
      <WhenShared show="TeamJobs" />
      <SheetJobs id={workbench.id} />
      <span className="inspect-hint">
        <kbd>Space</kbd> inspect
      </span>
      <Button
        look="quiet"
        small
        className="help"
        onClick={() => workbench.set({ dialog: { kind: 'shortcuts' } })}
      >
        <kbd aria-hidden>?</kbd> shortcuts
      </Button>
      <Button
        look="quiet"
        small
        className="help"
        onClick={() => palette.setState({ isOpen: true })}
      >
        <kbd aria-hidden>{withModifier('K')}</kbd> commands
      </Button>
    </footer>
  );
}
