import { shownAnswer } from '#core/model/labels/answers';
import { isSame } from '#core/model/entries';
import { followedColumn, isHeld } from '#core/model/edits/following';
import type { Answer } from '#core/model/labels/questions';
import { settlement, shownRating } from '#core/model/labels/ratings';
import { isCutOff, type LastChange as Change, type Share } from '#core/sharing/link/status';
import { caseSeen } from '#core/view/label-first';
import { columnWith } from '#core/view/sheet-columns';
import { nameOf } from '#workbench/editing/rater-names';
import type { Workbench } from '#workbench/session/workbench';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { TimeAgo } from '../kit/TimeAgo';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { useSharedTab } from './use-shared';
import './presence.css';

/** The link may have yet to read the last edit. */
const askingDelay = 200;
const longestOutdated = 150;
const refreshInterval = 30_000;

function Note({ verb, who, time }: { verb: string; who: string; time?: number }): ReactNode {
  return (
    <span className="last-change truncate" role="group" aria-label="Last change">
      {verb} by <bdi>{who === 'You' ? 'you' : who}</bdi>
      {!!time && !isNaN(new Date(time).getTime()) && (
        <>
          , <TimeAgo time={time} />
        </>
      )}
    </span>
  );
}

/** The last cell's stays for the moment that the link takes to answer, so that nothing flickers. */
function useLastChange(row: string, column: string): Change | undefined {
  const workbench = useWorkbench();
  const testCase = useView(() => workbench.draft.of().case(row));
  const tab = useSharedTab();
  const [known, setKnown] = useState<Change>();
  const expiry = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    expiry.current ??= setTimeout(() => setKnown(undefined), longestOutdated);
    const ask = async (): Promise<void> => {
      // A link that has failed says so itself.
      const change = await tab.ask('lastChange', row, column).catch(() => undefined);
      if (!isWanted) return;
      clearTimeout(expiry.current);
      expiry.current = undefined;
      setKnown((last) => (isSame(last, change) ? last : change));
    };
    const askLater = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => void ask(), askingDelay);
    };
    void ask();
    const endings = [
      tab.store.subscribe((now, last) => now.sync !== last.sync && askLater()),
      workbench.store.subscribe((now, last) => now.saving !== last.saving && askLater()),
    ];
    return () => {
      isWanted = false;
      clearTimeout(timer);
      for (const end of endings) end();
    };
  }, [workbench, tab, row, column, testCase]);
  return known;
}

/** Of a data cell or an output, which only the link knows. */
function Asked({ share, row, column }: { share: Share; row: string; column: string }): ReactNode {
  const workbench = useWorkbench();
  const change = useLastChange(row, column);
  const member = share.members.find(({ id }) => id === change?.by);
  return (
    member && (
      <Note
        verb={change?.isAddition ? 'Added' : 'Changed'}
        who={nameOf(workbench, member.rater)}
        time={change?.time}
      />
    )
  );
}

function answerNote(workbench: Workbench, verb: string, rater: string, answer: Answer): ReactNode {
  const isSettled = rater === settlement;
  const who = nameOf(workbench, isSettled ? (answer.settledBy ?? '') : rater, answer.raterName);
  return <Note verb={isSettled ? 'Settled' : verb} who={who} time={answer.time} />;
}

/** Who made what the cursor's cell shows. It goes by the case as it is seen, and so tells nothing hidden. */
export function LastChange({ share }: { readonly share: Share }): ReactNode {
  const workbench = useWorkbench();
  const active = useView((state) => state.active);
  useView(() => workbench.draft.of().case(active.row));
  useView((state) => state.labelFirst);
  useView((state) => state.settings);
  useView((state) => state.columns);
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), refreshInterval);
    return () => clearInterval(timer);
  }, []);
  const column = columnWith(workbench.state, active.column);
  const own = workbench.of(column?.variant);
  const testCase = caseSeen(own, active.row);
  if (!column || !testCase || workbench.frozen || isCutOff(share)) return null;
  switch (column.kind) {
    case 'data':
      return <Asked share={share} row={testCase.id} column={column.key} />;
    case 'output': {
      const source = isHeld(testCase) ? undefined : followedColumn(own.draft);
      return (
        testCase.output && (
          <Asked share={share} row={testCase.id} column={source?.column ?? column.key} />
        )
      );
    }
    case 'rating': {
      const shown = shownRating(testCase, own.viewer);
      return shown?.rating.value && answerNote(own, 'Rated', shown.rater, shown.rating);
    }
    case 'question': {
      const shown = shownAnswer(testCase, column.question, own.viewer);
      return shown && answerNote(own, 'Answered', shown.rater, shown.answer);
    }
    case 'criterion':
      return null;
  }
}
