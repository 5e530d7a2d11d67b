import { readList, readLiteral } from '#core/grading/reading/literals';
import { readConversation } from '#core/model/conversation/read';
import { cellOf, type Case } from '#core/model/dataset';
import { exactJson, isObject, parsed } from '#core/model/json-text';
import { someOf } from '#core/model/lists/sequence';
import { counted, formatCount } from '#core/model/wording';
import { evaluationMembers, holdsJson, systemMembers, type LongSource } from '../export-source';
import {
  checkGoldenMapping,
  goldenFieldsOf,
  goldenMapping,
  isConversational,
  type GoldenField,
  type GoldenMapping,
} from './golden-fields';
import { goldenTurns, openingOf } from './golden-turns';
import { compact, membersOf, objectText, stringOf, type Member } from '../json/json-text';
import { quote } from '../table';
import { addedColumns, addedMembers } from '../outline/added-columns';
import { isOwnMetadata, type GoldenLayout } from './read-golden';

export function* writeGolden(source: LongSource, chosen?: GoldenMapping): Generator<string> {
  const names = source.columns.map(({ name }) => name);
  const mapping =
    chosen ??
    goldenMapping(
      names,
      someOf(source.cases, ({ output }) => output),
    );
  checkGoldenMapping(mapping, names);
  const added = addedColumns(source);
  let [place, faults, firstFault] = [0, 0, ''];
  yield '[';
  for (const testCase of source.cases) {
    const onFault = (fault: string): void => {
      if (faults++ === 0)
        firstFault = `case ${formatCount(place + 1)} (${quote(testCase.id)}), ${fault}`;
    };
    yield `${place > 0 ? ',' : ''}\n  ${goldenText(testCase, source, mapping, addedMembers(added, testCase), onFault)}`;
    place++;
  }
  yield '\n]\n';
  if (faults === 0) return;
  source.warn?.(
    `Wrote ${counted(faults, 'golden')} with no turns, since ${mapping.turns ?? ''} holds no conversation there. In ${firstFault}. The text is kept in custom_column_key_values.`,
  );
}

/** The JSON of the two fields that come from the conversation. */
export function conversationValues(
  { id }: Pick<Case, 'id'>,
  scenario: string,
  text: string,
  onFault: (fault: string) => void,
): Partial<Record<GoldenField, string>> {
  const read = readConversation(text);
  if ('fault' in read && text.trim()) onFault(read.fault);
  const opening = 'fault' in read ? undefined : openingOf(read);
  return {
    // Without one, DeepEval would take it for a single-turn golden and refuse the file.
    scenario: JSON.stringify(scenario || (opening ?? `Case ${id}`)),
    turns: 'fault' in read ? 'null' : goldenTurns(text, read),
  };
}

function goldenText(
  testCase: Case,
  source: LongSource,
  mapping: GoldenMapping,
  added: readonly Member[],
  onFault: (fault: string) => void,
): string {
  const cells = new Map(source.columns.map(({ id, name }) => [name, cellOf(testCase, id)]));
  const textFor = (field: GoldenField): string => cells.get(mapping[field] ?? '') ?? '';
  const made = isConversational(mapping)
    ? conversationValues(testCase, textFor('scenario'), textFor('turns'), onFault)
    : {};
  const inexact = new Set<string | undefined>();
  const members: Member[] = [];
  let metadata: Member[] = [];
  const output = testCase.output && JSON.stringify(testCase.output.text);

  for (const field of goldenFieldsOf(mapping)) {
    const name = mapping[field];
    const text = textFor(field);
    const json = name === 'output' ? (output ?? 'null') : (made[field] ?? fieldValue(field, text));
    if (field !== 'additional_metadata') members.push([field, json]);
    else if (json !== 'null') metadata = membersOf(json);
    const readBack = json.startsWith('"') ? stringOf(json) : json === 'null' ? '' : json;
    if (readBack !== text) inexact.add(name);
  }

  const json = source.columns.filter((each) => holdsJson(testCase, each)).map(({ name }) => name);
  const layout = JSON.stringify({
    columns: [...cells.keys()],
    fields: mapping,
    ...(json.length > 0 && { json }),
  } satisfies GoldenLayout);
  metadata.push(...systemMembers(testCase, source.viewer));
  if (output && mapping.actual_output !== 'output') metadata.push(['output', output]);
  const evaluations = evaluationMembers(testCase, source);
  if (evaluations.length > 0) metadata.push(['evaluations', objectText(evaluations)]);
  metadata.push([
    'goldsheet',
    added.length > 0 ? objectText([...membersOf(layout), ...added]) : layout,
  ]);
  // A cell that its field cannot hold exactly travels as a custom column too.
  const mapped = Object.values(mapping);
  const custom = [...cells]
    .filter(([name]) => inexact.has(name) || !mapped.includes(name))
    .map(([name, text]): Member => [name, JSON.stringify(text)]);
  return objectText([
    ...members,
    ['additional_metadata', objectText(metadata)],
    ['custom_column_key_values', custom.length > 0 ? objectText(custom) : 'null'],
  ]);
}

/** The cell as the type that DeepEval demands of the field, or null where it cannot be one. */
export function fieldValue(field: GoldenField, text: string): string {
  if (!text) return field === 'input' ? '""' : 'null';
  switch (field) {
    case 'context':
    case 'retrieval_context':
      return JSON.stringify(readList(text) ?? [text]);
    case 'tools_called':
    case 'expected_tools': {
      const tools = readLiteral(text);
      const valid =
        Array.isArray(tools) &&
        tools.every((tool) => isObject(tool) && typeof tool.name === 'string');
      return valid ? exactJson(tools) : 'null';
    }
    case 'additional_metadata': {
      const value = parsed(text);
      const keys = isObject(value) ? Object.keys(value) : [];
      return keys.length > 0 && !keys.some(isOwnMetadata) ? compact(text) : 'null';
    }
    default:
      return JSON.stringify(text);
  }
}
