import { unfinishedWork, type Unfinished } from '#workbench/runs/unfinished';
import { isUnderWay } from '#workbench/session/jobs';
import { useEffect, useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { useSettledRevision, useWorkbench } from '../sheet/workbench-context';

const checkEveryMs = 1000;

function Offer({ claim, text, resume, dismiss }: Unfinished): ReactNode {
  const { sheet } = useWorkbench();
  const { action, key } = claim;
  const [isCutOff, setCutOff] = useState(false);
  useEffect(() => {
    const check = async (): Promise<void> => {
      await sheet.verdictsLoaded;
      setCutOff(!(await isUnderWay(sheet, { action, key })));
    };
    void check();
    const timer = setInterval(() => void check(), checkEveryMs);
    return () => clearInterval(timer);
  }, [sheet, action, key]);
  if (!isCutOff) return null;

  const start = (): void => {
    focusSheet();
    void (sheet.onceChecked?.(resume) ?? resume());
  };
  return (
    <Banner
      label="Unfinished run"
      actions={
        <Button small look="primary" data-advances onClick={start}>
          Resume
        </Button>
      }
      onDismiss={dismiss}
    >
      {text}
    </Banner>
  );
}

export default function UnfinishedOffers(): ReactNode {
  useSettledRevision();
  return unfinishedWork(useWorkbench()).map((each) => <Offer key={each.claim.action} {...each} />);
}
