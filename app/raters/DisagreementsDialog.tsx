import { counted } from '#core/model/wording';
import { surveyAgreement, type Dispute, type Survey } from '#core/raters/survey';
import { liveRoster } from '#workbench/editing/team';
import { useMemo, useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useSettledRevision, useView, useWorkbench } from '../sheet/workbench-context';
import { DisputeQueue } from './DisputeQueue';
import { topicKey, topicName } from './topics';
import { Counting, useCount } from './use-count';
import './raters.css';

interface DisputesProps {
  readonly survey: Survey;
  readonly topic?: string;
  readonly onUnsaved: (isUnsaved: boolean) => void;
}

function Disputes({ survey, topic, onUnsaved }: DisputesProps): ReactNode {
  const settings = useView((state) => state.settings);
  const isLive = useView((state) => !!liveRoster(state));
  const disputed = survey.topics.filter(({ disputes }) => disputes.length > 0);
  // Where only texts differ, the queue of all the rest is empty.
  const fallback = survey.disputes.length === 0 && disputed[0] ? topicKey(disputed[0]) : '';
  const [key, setKey] = useState(topic ?? fallback);
  const queue = (disputed.find((each) => topicKey(each) === key) ?? survey).disputes;
  if (queue.length === 0) {
    return (
      <p className="muted">
        Nobody disagrees about a case as it is now.
        {!isLive && ' To compare answers, choose Review, then “Merge a file”.'}
      </p>
    );
  }
  const hasTexts = disputed.some(({ question }) => question.kind === 'text');
  return (
    <DisputeQueue key={key} queue={queue} names={survey.names} onUnsaved={onUnsaved}>
      {survey.topics.length > 1 && (
        <select
          className="input dispute-topic"
          aria-label="Question"
          value={key}
          onChange={({ target }) => setKey(target.value)}
        >
          {survey.disputes.length > 0 && (
            <option value="">{hasTexts ? 'All questions but texts' : 'All questions'}</option>
          )}
          {disputed.map((each) => (
            <option key={topicKey(each)} value={topicKey(each)}>
              {topicName(each, settings)}
            </option>
          ))}
        </select>
      )}
    </DisputeQueue>
  );
}

const disputesOf = (survey?: Survey): Dispute[] =>
  survey?.topics.flatMap(({ variant, disputes }) => (variant ? [] : disputes)) ?? [];
const countOf = (survey?: Survey): number => disputesOf(survey).length;

function countNew(earlier: Survey, latest: Survey): number {
  const keyOf = ({ id, variant, question }: Dispute): string => `${id} ${variant} ${question.id}`;
  const known = new Set(disputesOf(earlier).map(keyOf));
  return disputesOf(latest).filter((each) => !each.isSettled && !known.has(keyOf(each))).length;
}

interface DisagreementsDialogProps {
  readonly topic?: string;
  readonly onClose: () => void;
}

export default function DisagreementsDialog(props: DisagreementsDialogProps): ReactNode {
  const { topic, onClose } = props;
  const { draft } = useWorkbench();
  const [isUnsaved, setUnsaved] = useState(false);
  const revision = useSettledRevision('draftRevision');
  const [kept, keep] = useState<Survey>();
  // The queue stays as it is while it is worked through. What arrives meanwhile is offered.
  const { result: latest, error } = useCount(
    useView(({ share }) => (share ? revision : 0)),
    () => surveyAgreement(draft),
  );
  const [round, setRound] = useState(0);
  if (latest && latest !== kept && countOf(kept) === 0) keep(latest);
  const arrived = useMemo(() => (kept && latest ? countNew(kept, latest) : 0), [kept, latest]);
  const takeIn = (): void => {
    keep(latest);
    setRound(round + 1);
  };
  return (
    <Dialog title="Settle disagreements" width={920} onClose={onClose} holdsWork={isUnsaved}>
      {kept ? (
        <Disputes
          key={`${round} ${countOf(kept) > 0}`}
          survey={kept}
          topic={topic}
          onUnsaved={setUnsaved}
        />
      ) : (
        <Counting error={error} />
      )}
      {arrived > 0 && (
        <div className="row">
          <span className="spacer muted" role="status">
            {counted(arrived, 'new disagreement')} since this queue was made
          </span>
          <Button small disabled={isUnsaved} onClick={takeIn}>
            Add to the queue
          </Button>
        </div>
      )}
    </Dialog>
  );
}
