import { isKept } from '#core/model/variants';
import { madeBy, nextRunSource } from '#core/prompt/origin';
import { evaluate } from '#workbench/runs/evaluate';
import { askToRun } from '#workbench/runs/run-cells';
import {
  deleteIt,
  editSource,
  keepTheseOutputs,
  makeItMain,
} from '#workbench/runs/variant-actions';
import {
  Columns2,
  CopyPlus,
  FastForward,
  ListChecks,
  Pencil,
  Play,
  Settings2,
  Snowflake,
  Star,
  Trash2,
  Trophy,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { MenuItem, MenuSeparator } from '../kit/Menu';
import { useView, useWorkbench } from '../sheet/workbench-context';

export function VariantMenuItems(): ReactNode {
  const workbench = useWorkbench();
  const settings = useView((state) => state.settings);
  const isFrozen = isKept(settings);
  const allowsCommands = useView((state) => state.link?.folder?.allowsCommands);
  const runnable = workbench.draft.variants.filter((each) => madeBy(each.settings, allowsCommands));
  const source = nextRunSource(settings);
  const open = (kind: 'variant' | 'variant-name' | 'side-by-side' | 'preference') => () =>
    workbench.set({ dialog: { kind } });
  const compare = (
    <MenuItem icon={Columns2} onSelect={open('side-by-side')}>
      Compare side by side
    </MenuItem>
  );
  if (!workbench.canEdit) return compare;
  const runAll = (): void => {
    const { variant, settings: own } = runnable[0] ?? workbench.draft;
    void askToRun(workbench.of(variant), madeBy(own, allowsCommands) ?? 'prompt', { ofAll: true });
  };
  const frozen = { disabled: isFrozen, hint: isFrozen ? 'Kept' : undefined };
  return (
    <>
      <MenuItem icon={Settings2} {...frozen} onSelect={() => editSource(workbench)}>
        Edit the source
      </MenuItem>
      {source && (
        <MenuItem icon={Play} onSelect={() => void askToRun(workbench, source)}>
          Make outputs
        </MenuItem>
      )}
      {runnable.length > 1 && (
        <MenuItem icon={FastForward} onSelect={runAll}>
          Make outputs in all variants
        </MenuItem>
      )}
      <MenuItem icon={ListChecks} onSelect={() => void evaluate(workbench)}>
        Evaluate this variant
      </MenuItem>
      {compare}
      <MenuItem icon={Trophy} onSelect={open('preference')}>
        Choose between variants
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={CopyPlus} onSelect={open('variant')}>
        Copy as a new variant
      </MenuItem>
      <MenuItem icon={Snowflake} {...frozen} onSelect={() => void keepTheseOutputs(workbench)}>
        Keep these outputs
      </MenuItem>
      <MenuItem
        icon={Star}
        disabled={workbench === workbench.main}
        onSelect={() => makeItMain(workbench)}
      >
        Make it the main one
      </MenuItem>
      <MenuItem icon={Pencil} onSelect={open('variant-name')}>
        Rename
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} onSelect={() => deleteIt(workbench)}>
        Delete variant
      </MenuItem>
    </>
  );
}
