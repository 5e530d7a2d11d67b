import { filesBeside } from '#core/folder/layout';
import { counted, formatCount } from '#core/model/wording';
import { acceptBaseline, reviewBaseline, type ShownReview } from '#workbench/links/baseline';
import { useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useTask, useTaskFor } from '../kit/use-task';
import { useSettledRevision, useWorkbench } from '../sheet/workbench-context';
import { ChangedCases, Sentences } from './ChangedCases';
import { Gaps } from './Gaps';
import './gate.css';

function Section({ title, texts = [] }: { title: string; texts?: readonly string[] }): ReactNode {
  return (
    texts.length > 0 && (
      <section>
        <h3 className="eyebrow">{title}</h3>
        <Sentences label={title} texts={texts} />
      </section>
    )
  );
}

function Review({ review }: { readonly review: ShownReview }): ReactNode {
  const { caseCount = 0, failing = 0, changes, criteria, fault, stillFails, place } = review;
  const path = filesBeside(place.suite).baseline;
  return (
    <>
      <p>
        This {(changes ?? fault) ? 'replaces' : 'writes'} {path} with the results of{' '}
        {counted(caseCount, 'case')}.
        {failing > 0 &&
          ` The ${formatCount(failing)} that ${failing === 1 ? 'fails' : 'fail'} may go on failing.`}
        {changes?.broken.count === 0 && criteria?.length === 0 && ' No case broke.'}
      </p>
      {fault && <Failure label="Cannot compare" message={`What broke cannot be told. ${fault}`} />}
      <ChangedCases changes={changes} />
      <Section title="Changed criteria" texts={criteria} />
      <Section title="The gate will still fail" texts={stillFails} />
    </>
  );
}

/** The list stays as it was made, and what has changed since is refused rather than written. */
export default function AcceptDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const [look, setLook] = useState(0);
  // While there is nothing to accept, it follows the work that is being done about that.
  const revision = useSettledRevision();
  const [shownAt, setShownAt] = useState<number>();
  const subject = `${look} ${shownAt ?? revision}`;
  const reading = useTaskFor(subject, async (_, signal) => {
    const made = await reviewBaseline(workbench, signal);
    if (made.report !== undefined && !signal.aborted) setShownAt(revision);
    return made;
  });
  const writing = useTask(look);
  const review = reading.result;
  const refusal = writing.error ?? reading.error ?? review?.objections.join(' ');
  const isReady = review?.report !== undefined && !refusal && !writing.isRunning;
  const broken = review?.changes?.broken.count ?? 0;
  function accept(): void {
    if (!review) return;
    writing.start(async (signal) => {
      await acceptBaseline(workbench, review, signal);
      onClose();
    });
  }
  return (
    <Dialog
      title="Accept as baseline"
      description="Later runs are compared with the baseline."
      width={600}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          {!reading.isRunning && !isReady && !writing.isRunning && (
            <Button onClick={() => setLook(look + 1)}>Look again</Button>
          )}
          <Button look="primary" disabled={!isReady} onClick={accept}>
            {broken > 0 ? `Accept with ${formatCount(broken)} broken` : 'Accept'}
          </Button>
        </>
      }
    >
      {(reading.isRunning ?? writing.isRunning) && (
        <progress aria-label={writing.isRunning ? 'Writing' : 'Comparing'} />
      )}
      <Failure label="Cannot accept" message={refusal} />
      <Gaps gaps={review?.gaps} />
      {review?.report !== undefined && <Review review={review} />}
    </Dialog>
  );
}
