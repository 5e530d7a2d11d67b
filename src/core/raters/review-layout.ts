import { expectationsOf } from '#core/expected/expectations';
import { inputsOf } from '#core/grading/inputs';
import { holdsConversations } from '#core/model/conversation/columns';
import { columnSourceOf, holdsOutputs, type Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isJsonDocument } from '#core/model/json-text';

/** Where review mode puts the columns. It is the same for every case, so that nothing jumps. */
export interface ReviewLayout {
  /** The conversation that the output answers. */
  readonly chat: Column | undefined;
  /** The input columns. */
  readonly given: readonly Column[];
  /** What else has to be read to judge the output. */
  readonly inputs: readonly Column[];
  readonly expected: readonly Column[];
  /** Labels, numbers and JSON records. */
  readonly others: readonly Column[];
}

const sampleSize = 50;
export const longestShortValue = 60;

export function reviewLayout(draft: Draft): ReviewLayout {
  const { cases, columns, settings } = draft;
  const source = columnSourceOf(settings);
  const repliesFrom = source?.reply && draft.column(source.column);
  const shown = columns.filter(({ id, hidden }) => !hidden && !holdsOutputs(settings, id));
  const given = inputsOf(draft);
  const chats = shown.filter((column) => holdsConversations(column, cases));
  const chat = repliesFrom ?? chats.find((column) => given.includes(column)) ?? chats[0];
  const expected = new Set(expectationsOf(draft).map(({ column }) => column));

  const sample = cases.slice(0, sampleSize);
  const holdsProse = ({ id }: Column): boolean =>
    sample.some(({ cells }) => {
      const text = cells[id] ?? '';
      return text.length > longestShortValue && !isJsonDocument(text);
    });
  // Beside a conversation, a column that is only guessed to be the input is not.
  const isNamed = !chat || !!settings.inputs || !!settings.prompt;
  const isInput = (column: Column): boolean =>
    (isNamed && given.includes(column)) || !!column.retrieval || holdsProse(column);
  // A conversation that another variant's output ends would show that output by name.
  const sources = draft.variants.map((each) => columnSourceOf(each.settings)?.column);
  const rest = shown.filter(
    (column) => column !== chat && !expected.has(column) && !sources.includes(column.id),
  );
  return {
    chat,
    given,
    inputs: rest.filter(isInput),
    expected: shown.filter((column) => column !== chat && expected.has(column)),
    others: rest.filter((column) => !isInput(column)),
  };
}
