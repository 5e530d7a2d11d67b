import type { CaseId, RatingValue } from '#core/model/dataset';
import { pairAsked } from '#workbench/editing/asking';
import { acceptOutputs, rate } from '#workbench/editing/rating';
import { stepThroughView } from '#workbench/editing/review';
import { ghostRow } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import type { FocusEvent, KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { focusSheet, isTextField } from '../kit/focus';
import { unreadMs } from '../kit/keys';
import { takeKey, type KeyPlace } from '../kit/stray-typing';

interface Advance {
  readonly from: CaseId;
  readonly to: CaseId;
  readonly at: number;
}

/** Where the last rating led. */
let advance: Advance | undefined;
/** The advance that feedback went back on. Esc in the feedback takes it up again. */
let interrupted: Advance | undefined;

export function stepCase(workbench: Workbench, step: 1 | -1): void {
  advance = interrupted = undefined;
  stepThroughView(workbench, step);
}

export function closeInspector(workbench: Workbench): void {
  workbench.set({ isInspectorOpen: false });
  focusSheet();
}

/** Gives an answer about the case on show, and notes where that has led. */
export function mayAdvance(workbench: Workbench, at: number, give: (id: CaseId) => void): void {
  const { row } = workbench.state.active;
  if (row === ghostRow) return;
  give(row);
  advance = { from: row, to: workbench.state.active.row, at };
}

export function rateShownCase(workbench: Workbench, value: RatingValue, at: number): void {
  mayAdvance(workbench, at, (id) => rate(workbench, [id], value, { isInPanel: true }));
}

/** A rating that is taken back led nowhere. */
function checkpoint(putBack: () => void): () => void {
  const earlier = advance;
  return () => {
    putBack();
    advance = earlier;
  };
}

/** What named keys do, such as `Escape` or `Shift+Enter`. */
export type KeyActions = Readonly<Record<string, (() => void) | undefined>>;

/** What questions and variants add to a panel's keys. */
export interface MoreKeys extends Omit<KeyPlace, 'advice'> {
  readonly actions: KeyActions;
}

/** The keys of a panel that shows one case: the inspector, or review mode. `own` are its others. */
export function onCaseKey(
  workbench: Workbench,
  event: KeyboardEvent<HTMLElement>,
  own: KeyActions,
  more?: MoreKeys,
): void {
  const panel = event.currentTarget;
  const target = event.target as Element;
  // React also hands it the keys of its menus and dialogs.
  if (!panel.contains(target) || event.defaultPrevented) return;
  if (isTextField(target)) {
    if (event.key !== 'Escape') return;
    const resumed = interrupted;
    panel.focus({ preventScroll: true });
    if (resumed?.from === workbench.state.active.row) workbench.showCase(resumed.to);
    return;
  }
  // The control that has the focus may be gone with the next case.
  const onPanel = (action: (takenBack: AbortSignal) => void) => (takenBack: AbortSignal) => {
    panel.focus({ preventScroll: true });
    action(takenBack);
  };
  const place: KeyPlace = {
    commands: {
      ...more?.commands,
      ...(!pairAsked(workbench) && {
        g: onPanel(() => rateShownCase(workbench, 'good', event.timeStamp)),
        b: onPanel(() => rateShownCase(workbench, 'bad', event.timeStamp)),
        a: onPanel((takenBack) =>
          acceptOutputs(workbench, [workbench.state.active.row], takenBack),
        ),
      }),
      f: () => goToFeedback(workbench, panel, event.timeStamp),
    },
    fieldKey: 'f',
    checkpoint: () => checkpoint((more ?? workbench).checkpoint()),
    field: () => more?.field?.() ?? goToFeedback(workbench, panel, event.timeStamp),
    advice:
      workbench.limitedTo === 'viewer'
        ? 'You can view this dataset, but not rate it.'
        : 'To write feedback, press f first.',
  };
  if (takeKey(event, place) || event.ctrlKey || event.metaKey || event.altKey) return;

  const actions: KeyActions = {
    ArrowUp: () => stepCase(workbench, -1),
    ArrowDown: () => stepCase(workbench, 1),
    ...more?.actions,
    ...own,
    // From a transcript, whose arrows are its own, it first returns to the case.
    ...(target.closest('.transcript') && { Escape: () => undefined }),
  };
  const { key, shiftKey, repeat } = event;
  const action = (shiftKey ? actions[`Shift+${key}`] : undefined) ?? actions[key];
  const isPress = key === 'Enter' && target.matches('button, a, summary');
  if (!action || isPress) return;
  event.preventDefault();
  if (repeat && (key === 'Escape' || key === 'Enter')) return;
  panel.focus({ preventScroll: true });
  action();
}

export function onCaseBlur({ target, currentTarget }: FocusEvent<HTMLElement>): void {
  // A field stays the active element while another window has the focus.
  if (target === feedbackField(currentTarget) && target !== document.activeElement)
    interrupted = undefined;
}

function feedbackField(panel: HTMLElement): HTMLTextAreaElement | null {
  return panel.querySelector('[data-feedback]');
}

/** Right after an advance, feedback is about the case just rated. */
function goToFeedback(
  workbench: Workbench,
  panel: HTMLElement,
  at: number,
): HTMLTextAreaElement | null {
  const isUnread = advance?.to === workbench.state.active.row && at - advance.at < unreadMs;
  interrupted = isUnread ? advance : undefined;
  advance = undefined;
  flushSync(() => interrupted && workbench.showCase(interrupted.from));
  const field = feedbackField(panel);
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
  return field;
}
