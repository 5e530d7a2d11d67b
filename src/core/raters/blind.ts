import { splitReasoning } from '#core/grading/reading/reasoning';
import type { Turn } from '#core/model/conversation/conversation';
import { conversationIn } from '#core/model/conversation/read';
import { callsInPlaceOfText, settingOf } from '#core/model/conversation/reply';
import { cellOf, type CaseId, type Column, type Output, type RaterId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { Preference } from '#core/model/labels/questions';
import { sidesOf } from '#core/model/labels/sides';
import type { ReviewLayout } from './review-layout';

/** An output, less all that would tell how it was made: reasoning, tools' results and measures. */
interface BlindSide {
  /** The turns that only this side has, then its tool calls. */
  readonly turns: readonly Turn[];
  readonly earlierTexts: readonly string[];
  /** Unset where the calls are all of it. */
  readonly text: string | undefined;
}

interface BlindCase {
  /** The conversation as far as both sides have it alike. */
  readonly shared: readonly Turn[];
  readonly sides: readonly BlindSide[];
  /** Whether the column repeats an output, and so would put a name on it. */
  readonly tells: (column: Column) => boolean;
}

/** A shorter output, such as a label, turns up inside other text by chance. */
const shortestQuote = 20;

const withoutReasoning = (text: string): string => splitReasoning(text).answer;

function sideOf(output: Output, own: readonly Turn[]): BlindSide {
  const parts = (output.toolCalls ?? []).map(({ name, arguments: given }) => ({
    kind: 'call' as const,
    name,
    arguments: given,
  }));
  return {
    turns: parts.length > 0 ? [...own, { role: 'assistant', parts, path: [] }] : own,
    earlierTexts: (output.earlierTurns ?? []).map(withoutReasoning),
    text: callsInPlaceOfText(output) ? undefined : withoutReasoning(output.text),
  };
}

/** What a rater may see of a case whose two outputs are there, with A first. */
export function blindCase(
  draft: Draft,
  id: CaseId,
  pair: Preference,
  rater: RaterId,
  layoutOf: (draft: Draft) => ReviewLayout,
): BlindCase | undefined {
  const [a, b] = sidesOf(pair, id, rater).map((variant) => {
    const testCase = draft.of(variant).case(id);
    const output = testCase?.output;
    if (!testCase || !output || output.error !== undefined) return undefined;
    const { chat } = layoutOf(draft.of(variant));
    const conversation = chat && conversationIn(cellOf(testCase, chat.id));
    return { testCase, output, before: conversation ? settingOf(conversation, output).before : [] };
  });
  if (!a || !b) return undefined;
  const gist = (turn?: Turn): string => JSON.stringify([turn?.role, turn?.parts]);
  // A system prompt that only one side has is what the variant is.
  const isSeen = (turn: Turn): boolean =>
    turn.role !== 'system' ||
    [a, b].every(({ before }) => before.some((each) => gist(each) === gist(turn)));
  const [ofA, ofB] = [a.before.filter(isSeen), b.before.filter(isSeen)];
  const parting = ofA.findIndex((turn, place) => gist(turn) !== gist(ofB[place]));
  const shared = parting < 0 ? ofA : ofA.slice(0, parting);
  const texts = [a, b].map(({ output }) => output.text.trim());
  return {
    shared,
    sides: [sideOf(a.output, ofA.slice(shared.length)), sideOf(b.output, ofB.slice(shared.length))],
    tells(column) {
      const cell = cellOf(a.testCase, column.id).trim();
      return texts.some((text) =>
        text.length < shortestQuote ? cell === text : cell.includes(text),
      );
    },
  };
}
