import { counted, formatCount, formatPercent } from '#core/model/wording';
import { surveyAgreement, type Dispute, type Survey } from '#core/raters/survey';
import type { Level } from '#core/stats/alpha';
import { liveRoster } from '#workbench/editing/team';
import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { DataTable } from '../kit/DataTable';
import { Dialog } from '../kit/Dialog';
import { Checkbox } from '../kit/fields';
import { useSettledRevision, useView, useWorkbench } from '../sheet/workbench-context';
import { formatAlpha, howCompared, meaningOf } from './alpha-words';
import { Counting, useCount } from './use-count';
import { TopicDetails } from './TopicDetails';
import { topicKey, topicName } from './topics';
import './raters.css';

const countOpen = (disputes: readonly Dispute[]): number =>
  disputes.filter(({ isSettled }) => !isSettled).length;

function Figures({ survey: { topics, names } }: { readonly survey: Survey }): ReactNode {
  const workbench = useWorkbench();
  const settings = useView((state) => state.settings);
  const isLive = useView((state) => !!liveRoster(state));
  const [chosenKey, choose] = useState<string>();
  const [ofScales, setOfScales] = useState<Level>('ordinal');
  const answered = topics.filter(({ tally }) => tally.shared > 0);
  const chosen = topics.find((topic) => topicKey(topic) === chosenKey) ?? answered[0];
  if (!chosen) {
    return (
      <p className="muted">
        No case has answers from two people.{' '}
        {isLive
          ? 'The figures appear here as members label the same cases.'
          : 'Label some, then merge a colleague’s file.'}
      </p>
    );
  }
  return (
    <>
      <DataTable
        label="Agreement by question"
        className="agreement-topics"
        columns={['Question', 'Answered twice', 'All agreed', 'Alpha', 'Meaning', 'To settle']}
      >
        {topics.map((topic) => {
          const { tally, disputes, variant } = topic;
          const [key, name] = [topicKey(topic), topicName(topic, settings)];
          const [alpha, open] = [tally.alpha(ofScales), formatCount(countOpen(disputes))];
          if (variant && !answered.some(({ question }) => question === topic.question)) return null;
          return (
            <tr key={key} className={variant && 'of-variant'}>
              <th>
                <Button
                  look="quiet"
                  small
                  aria-pressed={topic === chosen}
                  onClick={() => choose(key)}
                >
                  <bdi className="truncate">{name}</bdi>
                </Button>
              </th>
              <td>{formatCount(tally.shared)}</td>
              <td>{tally.shared > 0 ? formatPercent(tally.agreed / tally.shared) : '–'}</td>
              <td>
                <strong>{formatAlpha(alpha)}</strong>
              </td>
              <td>{meaningOf(alpha, tally.shared)}</td>
              <td>
                {disputes.length > 0 && workbench.limitedTo && open}
                {disputes.length > 0 && !workbench.limitedTo && (
                  <Button
                    small
                    aria-label={`${open} to settle: ${name}`}
                    onClick={() => workbench.set({ dialog: { kind: 'disagreements', topic: key } })}
                  >
                    {open}
                  </Button>
                )}
              </td>
            </tr>
          );
        })}
      </DataTable>
      <p className="muted">
        Krippendorff’s alpha is 1 when everyone agrees, and 0 when they agree no more than by
        chance. From 0.80 you can rely on the answers.
      </p>
      <h3 dir="auto">{topicName(chosen, settings)}</h3>
      <p className="muted">{howCompared(chosen.question, ofScales)}</p>
      {chosen.question.kind === 'scale' && (
        <Checkbox
          label="The steps of a scale are equally far apart"
          checked={ofScales === 'interval'}
          onChange={(isEven) => setOfScales(isEven ? 'interval' : 'ordinal')}
        />
      )}
      <TopicDetails topic={chosen} names={names} />
    </>
  );
}

export default function AgreementDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const survey = useCount(useSettledRevision(), () => surveyAgreement(workbench.draft));
  const disputes = survey.result?.disputes ?? [];
  const isLive = useView((state) => !!liveRoster(state));
  const footer =
    disputes.length > 0 ? (
      <>
        <span className="spacer">
          {counted(disputes.length, 'disagreement')}, {formatCount(countOpen(disputes))} to settle
        </span>
        {!workbench.limitedTo && (
          <Button
            look="primary"
            onClick={() => workbench.set({ dialog: { kind: 'disagreements' } })}
          >
            Settle disagreements
          </Button>
        )}
      </>
    ) : (
      !isLive && (
        <Button onClick={() => workbench.set({ dialog: { kind: 'merge' } })}>Merge a file</Button>
      )
    );
  return (
    <Dialog
      title="Agreement between raters"
      description="Counts each person’s own answer about the case as it is now. Settling changes none of it."
      width={860}
      onClose={onClose}
      footer={footer}
    >
      {survey.result ? <Figures survey={survey.result} /> : <Counting error={survey.error} />}
    </Dialog>
  );
}
