import type { OpenDialog } from '#workbench/session/state';
import { lazy, type ComponentType, type ReactNode } from 'react';
import { Guard } from '../kit/Guard';
import { DialogOnItsWay } from './DialogOnItsWay';
import { InterruptedDialog } from './InterruptedDialog';
import { useView, useWorkbench } from './workbench-context';
import { InVariant } from './InVariant';

type DialogFor<Kind> = ComponentType<OpenDialog & { kind: Kind; onClose: () => void }>;

const dialogs: { [Kind in OpenDialog['kind']]: DialogFor<Kind> } = {
  'accept-baseline': lazy(() => import('../gate/AcceptDialog')),
  agreement: lazy(() => import('../raters/AgreementDialog')),
  analysis: lazy(() => import('../failures/AnalysisDialog')),
  append: lazy(() => import('../files/AppendDialog')),
  batches: lazy(() => import('../generate/BatchesDialog')),
  'column-type': lazy(() => import('../prompt/ColumnTypeDialog')),
  conflicts: lazy(() => import('../links/ConflictsDialog')),
  connect: lazy(() => import('../links/ConnectDialog')),
  criterion: lazy(() => import('../criteria/CriterionDialog')),
  disagreements: lazy(() => import('../raters/DisagreementsDialog')),
  'for-ci': lazy(() => import('../files/ForCiDialog')),
  gate: lazy(() => import('../gate/GateDialog')),
  generate: lazy(() => import('../generate/GenerateDialog')),
  golden: lazy(() => import('../files/GoldenDialog')),
  holdout: lazy(() => import('../holdout/HoldoutDialog')),
  interrupted: InterruptedDialog,
  merge: lazy(() => import('../raters/MergeDialog')),
  output: lazy(() => import('../prompt/OutputDialog')),
  'paid-evaluate': lazy(() => import('../criteria/PaidEvaluateDialog')),
  preference: lazy(() => import('../preference/PreferenceDialog')),
  promote: lazy(() => import('../evals/PromoteDialog')),
  question: lazy(() => import('../questions/QuestionDialog')),
  'read-again': lazy(() => import('../files/ReadAgainDialog')),
  request: lazy(() => import('../prompt/RequestDialog')),
  'save-to-folder': lazy(() => import('../links/SaveToFolderDialog')),
  send: lazy(() => import('../sending/SendDialog')),
  'side-by-side': lazy(() => import('../variants/SideBySide')),
  share: lazy(() => import('../joining/ShareDialog')),
  shortcuts: lazy(() => import('./ShortcutsDialog')),
  team: lazy(() => import('../raters/TeamDialog')),
  tuning: lazy(() => import('../tuning/TuningDialog')),
  turn: lazy(() => import('../sending/TurnDialog')),
  update: lazy(() => import('../files/UpdateDialog')),
  'use-as-answers': lazy(() => import('../questions/UseAsAnswersDialog')),
  'use-as-outputs': lazy(() => import('./UseAsOutputsDialog')),
  variant: lazy(() => import('../variants/VariantDialog')),
  'variant-name': lazy(() => import('../variants/RenameDialog')),
};
const RoleGate = lazy(() => import('../sharing/RoleGate'));
const HiddenDialog = lazy(() => import('../raters/HiddenDialog'));

const safeWhileLabelling = new Set<OpenDialog['kind']>([
  'append',
  'batches',
  'connect',
  'for-ci',
  'generate',
  'golden',
  'interrupted',
  'save-to-folder',
  'share',
  'shortcuts',
  'team',
]);

/** Each dialog's code is fetched when it is first opened. */
export function SheetDialogs(): ReactNode {
  const workbench = useWorkbench();
  const dialog = useView((state) => state.dialog);
  const variant = useView((state) => state.dialogVariant);
  const close = (): void => workbench.set({ dialog: undefined });
  const labelFirst = useView((state) => state.labelFirst);
  if (!dialog) return null;
  const isHidden = labelFirst && !safeWhileLabelling.has(dialog.kind);
  const Shown = isHidden ? HiddenDialog : (dialogs[dialog.kind] as DialogFor<string>);
  const shown = <Shown {...dialog} onClose={close} />;
  return (
    <Guard
      key={dialog.kind}
      name="The dialog"
      onClose={close}
      fallback={<DialogOnItsWay onClose={close} />}
    >
      <InVariant of={variant}>
        {workbench.limitedTo ? (
          <RoleGate kind={dialog.kind} onClose={close}>
            {shown}
          </RoleGate>
        ) : (
          shown
        )}
      </InVariant>
    </Guard>
  );
}
