import { questionWith, type AnswerValue } from '#core/model/labels/questions';
import { formatCount } from '#core/model/wording';
import { settle, settledValue } from '#core/raters/agreement';
import type { RaterNames } from '#core/raters/names';
import type { Dispute } from '#core/raters/survey';
import {
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
  type SyntheticEvent,
} from 'react';
import { Button } from '../kit/Button';
import { isTextField } from '../kit/focus';
import { hasModifier, letterOf, unreadMs, withModifier } from '../kit/keys';
import { takeKey } from '../kit/stray-typing';
import { InVariant } from '../sheet/InVariant';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { DisputedCase } from './DisputedCase';
import { isComposed, optionKeys, SettleControls } from './SettleControls';

interface DisputeQueueProps {
  /** Not empty. */
  readonly queue: readonly Dispute[];
  readonly names: RaterNames;
  /** Told whether there is a reason, or tags or a text, that is not stored yet. */
  readonly onUnsaved: (isUnsaved: boolean) => void;
  /** Shown beside the place in the queue. */
  readonly children: ReactNode;
}

export function DisputeQueue({ queue, names, onUnsaved, children }: DisputeQueueProps): ReactNode {
  const workbench = useWorkbench();
  const { draft } = workbench;
  const isOpen = ({ id, variant, question }: Dispute): boolean => {
    const testCase = draft.of(variant).case(id);
    return !!testCase && settledValue(testCase, question) === undefined;
  };
  const [place, setPlace] = useState(() => Math.max(0, queue.findIndex(isOpen)));
  const [left, setLeft] = useState(() => queue.filter(isOpen).length);
  const [reason, setReason] = useState('');
  /** Tags or a text, as they stand before they are confirmed. */
  const [composed, setComposed] = useState<{ value: AnswerValue | undefined }>();
  /** What was settled in this sitting, so that undo goes back to it, and no further. */
  const [steps, setSteps] = useState<readonly { place: number; left: number }[]>([]);
  const dispute = queue[place] as Dispute;
  const testCase = useView(() => draft.of(dispute.variant).case(dispute.id));
  const question = useView(({ settings }) => questionWith(settings, dispute.question.id));
  const settled = question && settledValue(testCase, question);
  const shown = composed ? composed.value : settled;
  const decided = useRef<{ place: number; at: number }>(undefined);
  /** When the key or button was pressed, which on a busy page is well before it is handled. */
  const pressedAt = useRef(0);
  const notePress = ({ timeStamp }: SyntheticEvent): void => void (pressedAt.current = timeStamp);
  const panel = useRef<HTMLDivElement>(null);
  const reasonField = useRef<HTMLInputElement>(null);
  // Before it is painted, or the first keys would be lost.
  useLayoutEffect(() => panel.current?.focus(), []);
  const isUnsaved = !!reason.trim() || composed?.value !== undefined;
  useEffect(() => onUnsaved(isUnsaved), [onUnsaved, isUnsaved]);

  const go = (to: number): void => {
    setPlace((to + queue.length) % queue.length);
    setReason('');
    setComposed(undefined);
    decided.current = undefined;
    panel.current?.focus();
  };
  const decide = (value: AnswerValue | undefined): void => {
    if (!testCase || !question) return;
    const wasOpen = isOpen(dispute);
    const keepsAsIs = JSON.stringify(value) === JSON.stringify(settled) && !reason.trim();
    const own = workbench.of(dispute.variant);
    if (
      !keepsAsIs &&
      own.dispatch((it) => settle(it, dispute.id, own.rater, value, reason.trim(), question))
    ) {
      setSteps([...steps, { place, left }]);
      setLeft(left - Number(wasOpen) + Number(value === undefined));
    }
    const later = queue.findIndex((each, index) => index >= place && isOpen(each));
    const next = later < 0 ? queue.findIndex(isOpen) : later;
    go(next < 0 ? place : next);
    decided.current = { place, at: pressedAt.current };
  };
  const choose = (value: AnswerValue | undefined): void => {
    if (question && isComposed(question)) setComposed({ value });
    else decide(value ?? settled);
  };
  const undo = (): void => {
    const last = steps.at(-1);
    if (!last) return;
    workbench.undo();
    setSteps(steps.slice(0, -1));
    setLeft(last.left);
    go(last.place);
  };
  /** Right after an advance, a reason is about the case just settled. */
  const goToReason = (): HTMLInputElement | null => {
    const last = decided.current;
    if (last && !composed && pressedAt.current - last.at < unreadMs) go(last.place);
    reasonField.current?.focus();
    return reasonField.current;
  };
  const checkpoint = (): (() => void) => {
    const putBack = workbench.checkpoint();
    const last = decided.current;
    return () => {
      putBack();
      go(place);
      setSteps(steps);
      setLeft(left);
      setReason(reason);
      setComposed(composed);
      decided.current = last;
    };
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, target } = event;
    if (target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement) return;
    if (key === 'Enter' && (isTextField(target) || target === panel.current)) {
      if (shown !== undefined && (composed ?? reason.trim())) decide(shown);
      else panel.current?.focus();
      return;
    }
    if (isTextField(target)) return;
    const commands = { ...(question && optionKeys(question, shown, choose)), f: goToReason };
    const advice = 'To give a reason, press f first.';
    if (takeKey(event, { commands, fieldKey: 'f', checkpoint, field: goToReason, advice })) return;
    const keys: Record<string, () => void> = hasModifier(event)
      ? { z: undo }
      : { arrowleft: () => go(place - 1), arrowright: () => go(place + 1) };
    const action = keys[letterOf(event)];
    if (!action || event.altKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || key.startsWith('Arrow')) action();
  };

  return (
    <div
      ref={panel}
      className="disagreements stack"
      tabIndex={-1}
      onKeyDownCapture={notePress}
      onClickCapture={notePress}
      onKeyDown={onKeyDown}
    >
      <div className="row wrapping">
        {children}
        <span className="spacer" role="status" aria-label="Queue">
          <strong>
            {formatCount(place + 1)} of {formatCount(queue.length)}
          </strong>{' '}
          · {left === 0 ? 'All settled' : `${formatCount(left)} to settle`}
        </span>
        <Button small look="quiet" disabled={steps.length === 0} onClick={undo}>
          Undo <kbd aria-hidden>{withModifier('Z')}</kbd>
        </Button>
        <Button small onClick={() => go(place - 1)}>
          Previous <kbd aria-hidden>←</kbd>
        </Button>
        <Button small onClick={() => go(place + 1)}>
          Next <kbd aria-hidden>→</kbd>
        </Button>
      </div>
      {testCase && question ? (
        <InVariant of={dispute.variant}>
          <DisputedCase
            key={place}
            testCase={testCase}
            question={question}
            names={names}
            onTake={isComposed(question) ? choose : undefined}
          />
          <SettleControls
            question={question}
            value={shown}
            isSettled={settled !== undefined}
            onChoose={choose}
            onDecide={decide}
          >
            <input
              ref={reasonField}
              className="input spacer"
              aria-label="Reason"
              placeholder="Reason, if you like (f), then Enter"
              dir="auto"
              value={reason}
              onChange={({ target }) => setReason(target.value)}
            />
          </SettleControls>
        </InVariant>
      ) : (
        <p className="muted">
          This {testCase ? 'question' : 'case'} has been deleted. Go to the next.
        </p>
      )}
    </div>
  );
}
