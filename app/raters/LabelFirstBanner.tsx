import type { ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { WhenShared } from '../sharing/WhenShared';
import { useView, useWorkbench } from '../sheet/workbench-context';

const explanations = {
  expected: 'Outputs, ratings and verdicts are hidden while you write expected values.',
  rating: 'Verdicts and other people’s ratings are hidden while you rate.',
};

export function LabelFirstBanner(): ReactNode {
  const workbench = useWorkbench();
  const mode = useView((state) => state.labelFirst);
  if (!mode) return null;
  const leave = (): void => {
    workbench.setLabelFirst(undefined);
    focusSheet();
  };
  return (
    <Banner
      label="Label first"
      actions={
        <Button small onClick={leave}>
          Show everything
        </Button>
      }
    >
      <p role="status">
        <strong>Label first.</strong> {explanations[mode]}
      </p>
      <WhenShared show="BlindNote" />
    </Banner>
  );
}
