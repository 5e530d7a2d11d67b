import { currentAnswerBy } from '#core/model/labels/answers';
import { isAnsweredBy, type Ask } from '#core/model/labels/done';
import { ratingQuestion, type AnswerValue } from '#core/model/labels/questions';
import { sidesOf } from '#core/model/labels/sides';
import { asksHere, pairAsked } from '#workbench/editing/asking';
import type { Workbench } from '#workbench/session/workbench';
import { createStore } from 'zustand/vanilla';

/** A question as a panel shows it. In a blind comparison, one about an output has a side. */
export interface Shown extends Ask {
  readonly side?: 'A' | 'B';
}

/** The question that the user went to. It holds while `when` is what `situation` gives. */
export const choiceStore = createStore<{ place?: number; when?: string }>(() => ({}));

/** The questions on screen, from the top. Good and bad have their own buttons and keys. */
export function shownQuestions(workbench: Workbench): Shown[] {
  const { row } = workbench.state.active;
  const asks = asksHere(workbench, row).filter(({ question }) => question !== ratingQuestion);
  const pair = pairAsked(workbench);
  if (!pair) return asks;
  const [a, b] = sidesOf(pair, row, workbench.viewer);
  const ofOutputs = asks.filter(({ question }) => question.about === 'output');
  const about = (variant: string, side: Shown['side']): Shown[] =>
    ofOutputs.filter((ask) => ask.variant === variant).map((ask) => ({ ...ask, side }));
  return [...asks.filter((ask) => !ofOutputs.includes(ask)), ...about(a, 'A'), ...about(b, 'B')];
}

export function ownValue({ viewer }: Workbench, ask: Ask): AnswerValue | undefined {
  return currentAnswerBy(ask.testCase, ask.question, viewer)?.value;
}

/** After an undo it is another, so the keys go back to the question that is open again. */
function situation(workbench: Workbench, shown: readonly Shown[]): string {
  const answers = shown.map((ask) => [
    ask.question.id,
    ask.variant,
    ask.question.kind === 'text' || ownValue(workbench, ask),
  ]);
  return JSON.stringify([workbench.state.active.row, answers]);
}

/** The place of the question that number keys answer: the one gone to, else the first that is open. */
export function currentPlace(workbench: Workbench, shown: readonly Shown[]): number {
  const { place, when } = choiceStore.getState();
  if (place !== undefined && when === situation(workbench, shown)) return place;
  return Math.max(
    0,
    shown.findIndex((ask) => !isAnsweredBy(ask, workbench.viewer)),
  );
}

export function goToQuestion(workbench: Workbench, place: number): void {
  choiceStore.setState({ place, when: situation(workbench, shownQuestions(workbench)) });
}

/** Goes to the next open question, going round, or with none open to the one below. */
export function goOnFrom(workbench: Workbench, place: number): void {
  const shown = shownQuestions(workbench);
  const open = [...shown.slice(place + 1), ...shown.slice(0, place)].find(
    (ask) => !isAnsweredBy(ask, workbench.viewer),
  );
  goToQuestion(workbench, open ? shown.indexOf(open) : Math.min(place + 1, shown.length - 1));
}
