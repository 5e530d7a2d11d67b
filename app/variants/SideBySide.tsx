import { holdsOutputs, type Case, type VariantId } from '#core/model/dataset';
import { variantsOf, variantWith } from '#core/model/variants';
import { formatCount } from '#core/model/wording';
import { differingIn, type Differing } from '#core/variants/differing';
import { inSlices } from '#workbench/session/slices';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { Button, IconButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Checkbox, SelectField } from '../kit/fields';
import { useTaskFor } from '../kit/use-task';
import { InVariant } from '../sheet/InVariant';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { CaseInputs, Side } from './Side';
import './side-by-side.css';

type Shown = keyof Differing;

const shownLabels: Record<Shown, string> = {
  outputs: 'Where outputs differ',
  verdicts: 'Where verdicts differ',
  all: 'All cases in view',
};
const steps: Record<string, number | undefined> = { ArrowRight: 1, ArrowLeft: -1, j: 1, k: -1 };

function useStepKeys(step: (by: number) => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const by = steps[event.key];
    const isOwn = (event.target as Element).closest('select, [role=tree], [role=feed]');
    if (!by || isOwn || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    step(by);
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}

/** Two variants' outputs of one case, beginning with the main one and the one that opened it. */
export default function SideBySide({ onClose }: { onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const settings = useView((state) => state.settings);
  const columns = useView((state) => state.columns);
  const variants = variantsOf(settings);
  const [pair, setPair] = useState<readonly [VariantId, VariantId]>(() => {
    const main = workbench.main.variant;
    const other = [workbench.variant, ...variants.map(({ id }) => id)].find((id) => id !== main);
    return [main, other ?? main];
  });
  const [shown, setShown] = useState<Shown>('outputs');
  const [isMarked, setMarked] = useState(true);
  const [viewIds] = useState(workbench.state.viewIds);
  const { result: differing } = useTaskFor(pair, async (_, signal) => {
    await workbench.sheet.verdictsLoaded;
    const { steps: slices, found } = differingIn(workbench, pair, viewIds);
    await inSlices(slices, signal, () => undefined);
    return found;
  });
  const ids = differing?.[shown] ?? [];
  const row = useView((state) => state.active.row);
  // The case under the cursor, or else the next one that is listed.
  const place = useMemo(() => {
    const listed = differing?.[shown] ?? [];
    if (listed.includes(row)) return listed.indexOf(row);
    const later = new Set(viewIds.slice(viewIds.indexOf(row)));
    return Math.max(
      0,
      listed.findIndex((id) => later.has(id)),
    );
  }, [differing, shown, viewIds, row]);
  const testCase: Case | undefined = useView(() => workbench.draft.of().case(ids[place] ?? ''));
  const step = (by: number): void => {
    const next = ids[place + by];
    if (next) workbench.showCase(next);
  };
  useStepKeys(step);
  const names = pair.map((id) => variantWith(settings, id)?.name ?? '');
  const showInSheet = (): void => {
    workbench.showOnly(`${names.join(' and ')}: ${shown} differ`, ids);
    onClose();
  };
  const picker = (side: 0 | 1): ReactNode => (
    <SelectField
      label={side ? 'Right' : 'Left'}
      value={pair[side]}
      options={variants.map(({ id, name }) => ({ value: id, label: name }))}
      onChange={(id) => {
        const other = pair[side ? 0 : 1];
        const kept = id === other ? pair[side] : other;
        setPair(side ? [kept, id] : [id, kept]);
      }}
    />
  );
  const footer = (
    <>
      <Checkbox label="Mark the differences" checked={isMarked} onChange={setMarked} />
      <span className="spacer" />
      <span className="muted" role="status">
        {testCase && `${formatCount(place + 1)} of ${formatCount(ids.length)}`}
      </span>
      <IconButton icon={ChevronLeft} label="Previous case (←)" onClick={() => step(-1)} />
      <IconButton icon={ChevronRight} label="Next case (→)" autoFocus onClick={() => step(1)} />
      <Button disabled={shown === 'all' || ids.length === 0} onClick={showInSheet}>
        Show these in the sheet
      </Button>
    </>
  );
  if (pair.some((id) => !variantWith(settings, id))) {
    return (
      <Dialog title="Side by side" onClose={onClose}>
        <p>One of the two variants was deleted.</p>
      </Dialog>
    );
  }
  return (
    <Dialog title="Side by side" width={1180} onClose={onClose} footer={footer}>
      <div className="side-pickers">
        <SelectField<Shown>
          label="Cases"
          value={shown}
          options={(Object.keys(shownLabels) as Shown[]).map((value) => ({
            value,
            label: `${shownLabels[value]} (${differing ? formatCount(differing[value].length) : '…'})`,
          }))}
          onChange={setShown}
        />
        {picker(0)}
        {picker(1)}
      </div>
      <div className="side-by-side" key={testCase?.id}>
        {testCase ? (
          <>
            <CaseInputs
              testCase={workbench.draft.of(pair[0]).case(testCase.id) ?? testCase}
              columns={columns.filter(({ id, hidden }) => !hidden && !holdsOutputs(settings, id))}
            />
            {pair.map((variant, side) => (
              <InVariant key={side} of={variant}>
                <Side id={testCase.id} pair={pair} isMarked={isMarked} />
              </InVariant>
            ))}
          </>
        ) : differing ? (
          <p className="muted">
            No case in view differs in this way. Choose other cases above, or clear the filters.
          </p>
        ) : (
          <progress aria-label="Comparing" />
        )}
      </div>
    </Dialog>
  );
}
