import { lastUserTurn, textOf } from '#core/model/conversation/conversation';
import { conversationIn } from '#core/model/conversation/read';
import { dimensionsOf } from '#core/coverage/dimensions';
import { objectOf } from '#core/grading/asking';
import { fenceFor } from '#core/grading/fence';
import { clipped } from '#core/grading/grader';
import { categoricalColumns, valueCounts } from '#core/model/categories';
import {
  cellOf,
  holdsOutputs,
  hasData,
  type Case,
  type Cells,
  type Column,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { JsonSchema, PromptMessage } from '#core/model/prompt';
import { isBlankMessage } from '#core/prompt/prompt';
import type { ChatRequest } from '#core/services/services';

export interface Brief {
  /** A name in the dataset's `models`. */
  readonly model: string;
  readonly count: number;
  readonly focus: string;
  readonly language: string;
  /** Values that every case gets, as for a gap in the coverage map. */
  readonly fixed?: Cells;
}

/** What a model is told of a dataset. It is worked out once, and holds no holdout case. */
interface Digest {
  readonly columns: readonly Column[];
  readonly application: string;
  readonly columnNotes: string;
  readonly latest: string;
  readonly leastCovered: string;
}

const most = { latest: 8, cell: 400, values: 20, combinations: 8, scenarios: 120, prompt: 8000 };

export function generatedColumns({
  columns,
  settings,
}: Pick<Draft, 'columns' | 'settings'>): Column[] {
  return columns.filter(({ id, retrieval }) => !retrieval && !holdsOutputs(settings, id));
}

export function objectionToGenerating(draft: Draft): string | undefined {
  const { prompt } = draft.settings;
  if (!prompt || (!prompt.system?.trim() && prompt.messages.every(isBlankMessage))) {
    return 'Write the prompt first: cases are generated for what it does.';
  }
  return generatedColumns(draft).length === 0 ? 'Add a column to generate text for.' : undefined;
}

function valuesIn(cases: readonly Case[], { id }: Column): string[] {
  return valueCounts(cases, id)
    .map(({ value }) => value)
    .filter(Boolean)
    .slice(0, most.values)
    .map((value) => clipped(value, most.cell));
}

function leastCovered(cases: readonly Case[], dimensions: readonly Column[]): string[] {
  const combinations = dimensions.reduce<string[][]>(
    (partial, column) =>
      partial.flatMap((values) => valuesIn(cases, column).map((value) => [...values, value])),
    [[]],
  );
  const counts = new Map(combinations.map((values) => [JSON.stringify(values), 0]));
  for (const testCase of cases) {
    const key = JSON.stringify(dimensions.map(({ id }) => cellOf(testCase, id)));
    const count = counts.get(key);
    if (count !== undefined) counts.set(key, count + 1);
  }
  return combinations
    .filter((values) => values.length > 0)
    .map((values) => ({ values, count: counts.get(JSON.stringify(values)) ?? 0 }))
    .sort((a, b) => a.count - b.count)
    .slice(0, most.combinations)
    .map(
      ({ values, count }) =>
        `${dimensions.map(({ name }, at) => `${name}=${values[at] ?? ''}`).join(', ')}: ${count}`,
    );
}

/** A conversation cut short would teach the model to write broken JSON. */
function shortened(cell: string): string {
  const conversation = conversationIn(cell);
  const turn = conversation && lastUserTurn(conversation);
  if (!turn) return clipped(cell, most.cell);
  return JSON.stringify([{ role: 'user', content: clipped(textOf(turn), most.cell) }]);
}

function asExample(cells: Cells, columns: readonly Column[]): string {
  return JSON.stringify(
    Object.fromEntries(columns.map(({ id, name }) => [name, shortened(cells[id] ?? '')])),
  );
}

function asLine(message: PromptMessage): string {
  return 'from' in message
    ? `the conversation so far: {{ ${message.from} }}, a JSON list of {"role", "content"} messages that ends with one of the user`
    : `${message.role}: ${message.content}`;
}

export function digestOf(draft: Draft): Digest {
  const columns = generatedColumns(draft);
  const cases = draft.cases.filter((each) => !each.holdout && hasData(each));
  const categorical = categoricalColumns(cases, columns);
  const { system, messages = [] } = draft.settings.prompt ?? {};
  const turns = [...(system ? [`system: ${system}`] : []), ...messages.map(asLine)];
  const note = (column: Column): string =>
    categorical.includes(column)
      ? `${column.name}: so far one of ${JSON.stringify(valuesIn(cases, column))}`
      : column.name;
  return {
    columns,
    application: clipped(turns.join('\n'), most.prompt),
    columnNotes: columns.map(note).join('\n'),
    latest: cases
      .slice(-most.latest)
      .map(({ cells }) => asExample(cells, columns))
      .join('\n'),
    leastCovered: leastCovered(cases, dimensionsOf(draft).slice(0, 2)).join('\n'),
  };
}

function replySchema(columns: readonly Column[], count: number): JsonSchema {
  const cells = objectOf(Object.fromEntries(columns.map(({ name }) => [name, { type: 'string' }])));
  return objectOf({
    cases: {
      type: 'array',
      description: `${count} cases`,
      items: objectOf({ scenario: { type: 'string' }, cells }),
    },
  });
}

const instructions = `You write test cases for an application that is built on a language model. A case has one text for each column. Columns that the application's prompt names in {{ }} are its input; the others label the case or hold the right answer, and must be correct for that input.
Where instructions disagree, the focus comes first, then the conventions of the existing cases, then the language.
Continue the existing formats of ids, dates and codes, and never reuse an id. Make every case a different situation from the existing cases and from the scenarios already written. Favour the least covered combinations.
Answer with JSON only: {"cases": [{"scenario": "the situation in a few words", "cells": {"column name": "text"}}]}`;

interface Progress {
  /** Of every case generated in this sitting. */
  readonly scenarios: readonly string[];
  /** The cases of this batch so far, which come after the dataset's latest. */
  readonly accepted: readonly Cells[];
}

export function generationRequest(
  digest: Digest,
  brief: Brief,
  { scenarios, accepted }: Progress,
  count: number,
): ChatRequest {
  const { columns } = digest;
  const latest = [digest.latest, ...accepted.slice(-3).map((cells) => asExample(cells, columns))];
  const sections = Object.entries({
    'application-prompt': digest.application,
    columns: digest.columnNotes,
    'latest-cases': latest.filter(Boolean).join('\n'),
    'least-covered-combinations': brief.fixed ? '' : digest.leastCovered,
    'values-every-case-must-have': brief.fixed
      ? asExample(
          brief.fixed,
          columns.filter(({ id }) => brief.fixed?.[id]),
        )
      : '',
    'scenarios-already-written': scenarios.slice(-most.scenarios).join('\n'),
  }).filter(([, text]) => text !== '');
  const fence = fenceFor(sections.map(([, text]) => text));
  const content = [
    ...sections.map(([name, text]) => fence.around(name, text)),
    brief.focus && `Focus: ${brief.focus}`,
    brief.language && `Language: ${brief.language}`,
    `Write ${count} new ${count === 1 ? 'case' : 'cases'}.`,
  ];
  return {
    model: brief.model,
    system: `${instructions}\n${fence.notice}`,
    messages: [{ role: 'user', content: content.filter(Boolean).join('\n\n') }],
    jsonSchema: replySchema(columns, count),
  };
}

export function isIdColumn({ name }: Column): boolean {
  return /(^|_)id$/.test(name);
}

/** The function gives, for each new case, the ids that the dataset or an earlier new case has. */
export function repeatedIdFinder(draft: Draft): (added: readonly Cells[]) => Cells[] {
  const keys = generatedColumns(draft)
    .filter(isIdColumn)
    .flatMap(({ id: column, name }) => {
      const ids = draft.cases.map(({ cells }) => cells[column]?.trim()).filter(Boolean);
      const taken = new Set(ids);
      // Many cases may share a `customer_id`. A few repeats are slips, such as a duplicated case.
      return name === 'id' || taken.size >= ids.length * 0.8 ? [{ column, taken }] : [];
    });
  return (added) => {
    const repeated = added.map((): Record<string, string> => ({}));
    for (const { column, taken } of keys) {
      const ids = added.map((cells) => cells[column]?.trim());
      for (const [index, found] of repeated.entries()) {
        const id = ids[index];
        if (id && (taken.has(id) || ids.indexOf(id) < index)) found[column] = id;
      }
    }
    return repeated;
  };
}
