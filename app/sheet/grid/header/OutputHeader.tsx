import { setHidden } from '#core/commands/layout';
import type { Draft } from '#core/model/draft';
import type { Steps } from '#core/model/lists/steps';
import { hasVariants, variantWith } from '#core/model/variants';
import { describeOrigins, tallying } from '#core/prompt/tally';
import {
  ArrowRightToLine,
  CopyPlus,
  EyeOff,
  Globe,
  Lock,
  MessageSquareText,
  Snowflake,
} from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { MenuItem, MenuSeparator } from '../../../kit/Menu';
import { useSteps } from '../../../kit/use-steps';
import { useIsUnpacked, useSettledRevision, useView, useWorkbench } from '../../workbench-context';
import { ColumnMenu } from './ColumnMenu';
import type { Slot } from '../use-layout';

function* describing({ draft }: { draft: Draft }): Steps<{ text: string }> {
  yield* tallying(draft);
  return { text: describeOrigins(draft) ?? 'Fill it from this menu' };
}

function OutputCount(): ReactNode {
  const { draft } = useWorkbench();
  const revision = useSettledRevision('draftRevision');
  const source = useView((state) => state.settings.outputSource);
  const isUnpacked = useIsUnpacked();
  const counted = useMemo(
    () => (isUnpacked ? { draft, revision, source } : undefined),
    [isUnpacked, draft, revision, source],
  );
  const { result, earlier } = useSteps(counted, describing);
  const text = (result ?? earlier)?.text ?? '…';
  return (
    <span className="header-note truncate" title={text}>
      {text}
    </span>
  );
}

export function OutputHeader({ slot }: { slot: Slot }): ReactNode {
  const workbench = useWorkbench();
  const source = useView((state) => state.settings.outputSource);
  const isHidden = useView((state) => state.labelFirst === 'expected');
  const variant = useView(({ settings }) => variantWith(settings, slot.variant));
  const isOneOfSeveral = useView(({ settings }) => hasVariants(settings));
  const hide = variant && isOneOfSeveral && !workbench.frozen && (
    <MenuItem
      icon={EyeOff}
      onSelect={() => workbench.dispatch((draft) => setHidden(draft, [variant], true))}
    >
      Hide this variant
    </MenuItem>
  );
  const title = (
    <span className="header-lines">
      <span className="header-name row" title="Only a run fills this column">
        output <Lock className="muted" />
      </span>
      {isHidden ? <span className="header-note">Hidden</span> : <OutputCount />}
    </span>
  );
  if (variant?.keptAt !== undefined)
    return <ColumnMenu slot={slot} title={title} lastItems={hide} />;
  const keep = async (): Promise<void> =>
    (await import('#workbench/runs/variant-actions')).keepTheseOutputs(workbench);
  const choose = (): void => workbench.set({ dialog: { ...source, kind: 'use-as-outputs' } });
  return (
    <ColumnMenu slot={slot} title={title} lastItems={hide}>
      <MenuItem icon={ArrowRightToLine} onSelect={choose}>
        Use a column as outputs
      </MenuItem>
      <MenuItem
        icon={MessageSquareText}
        onSelect={() => workbench.set({ isPromptOpen: true, focus: workbench.variant })}
      >
        Use a prompt
      </MenuItem>
      <MenuItem icon={Globe} onSelect={() => workbench.set({ dialog: { kind: 'request' } })}>
        Use an HTTP request
      </MenuItem>
      {workbench.canEdit && (
        <>
          <MenuSeparator />
          <MenuItem icon={CopyPlus} onSelect={() => workbench.set({ dialog: { kind: 'variant' } })}>
            Add a variant to compare
          </MenuItem>
          <MenuItem icon={Snowflake} onSelect={() => void keep()}>
            Keep these outputs
          </MenuItem>
        </>
      )}
    </ColumnMenu>
  );
}
