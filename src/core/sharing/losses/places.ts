// A path in a shared dataset's documents, and the value there, as people know them.
import type { CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { valueIn } from '#core/model/entries';
import { isObject } from '#core/model/json-text';
import { answerText } from '#core/model/labels/answer-text';
import { titleOf } from '#core/model/names';
import { ratingQuestion, type Answer, type Question } from '#core/model/labels/questions';
import { hasVariants, keyIn, firstVariant, variantWith } from '#core/model/variants';
import { formatCount, quoted } from '#core/model/wording';
import { answerAt, inVariant, storedForm, type Item, type Path } from '../format/fields';
import { ownersOf } from '../reading/surroundings';

export type Place = Item & { readonly path: Path };

export function itemIn(draft: Draft, { kind, id }: Item): object | undefined {
  if (kind === 'settings') return draft.settings;
  if (kind === 'variant') return variantWith(draft.settings, id);
  return kind === 'question'
    ? (valueIn(draft.settings.questions, [id]) as object | undefined)
    : draft[kind](id);
}

function nameOf(draft: Draft, item: Item): string | undefined {
  if (item.kind === 'criterion') return draft.criterion(item.id)?.config.name;
  const found = itemIn(draft, item) as { name: string } | undefined;
  return found && titleOf(found);
}

const fieldNames = new Map(
  Object.entries({
    system: 'system message',
    assignedTo: 'people',
    jsonSchema: 'JSON schema',
    labelledOutputs: 'earlier labelled outputs',
    header: 'name',
  }),
);
const wordsFor = (field: string): string =>
  fieldNames.get(field) ??
  field.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

function partsOfField(draft: Draft, { kind, path }: Place): string[] {
  const { rest } = inVariant(path);
  const [field, key = '', id = ''] = rest;
  if (kind === 'case' && field === 'ratings') return ['rating'];
  if (kind === 'case' && ownersOf(path).some((owner) => owner.kind !== 'variant')) return [];
  if (field === 'models') return [`model ${quoted(key)}`];
  if (field !== 'failureModes') return rest.filter((each) => each !== 'config').map(wordsFor);
  const mode = draft.settings.failureModes?.find((each) => each.id === id);
  return [mode ? `failure mode ${quoted(mode.name)}` : 'failure mode'];
}

/** Such as “Case 3 · expected”. What is deleted is left out. */
export function placeText(draft: Draft, place: Place): string {
  const { kind, id, path } = place;
  const number = kind === 'case' ? draft.caseIds.indexOf(id) + 1 : 0;
  const name = kind === 'case' || kind === 'settings' ? undefined : nameOf(draft, place);
  const owners = ownersOf(path).filter(
    (it) => it.kind !== 'variant' || hasVariants(draft.settings),
  );
  const parts = [
    number > 0 ? `Case ${formatCount(number)}` : name && `${kind} ${quoted(name)}`,
    ...owners.map((owner) => nameOf(draft, owner)),
    ...partsOfField(draft, place),
  ].filter(Boolean);
  const text = parts.join(' · ') || kind;
  // A column's name is the user's, and keeps its case.
  return kind === 'case' && number === 0 ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** The grid's cell, where it has one. The column is a `ColumnKey`. */
export function cellAt({ kind, id, path }: Place): { row: CaseId; column?: string } | undefined {
  if (kind !== 'case') return undefined;
  const { variant = firstVariant, rest } = inVariant(path);
  const [field, key] = rest;
  if (field === 'cells' || field === 'caseAnswers') return { row: id, column: key };
  const own =
    field === 'output'
      ? field
      : field === 'ratings'
        ? ratingQuestion.id
        : field === 'outputAnswers' && key;
  return { row: id, column: own ? keyIn(own, variant) : undefined };
}

function plainText(value: unknown): string {
  if (value === undefined || value === null) return '';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'string') return value;
  const isList = Array.isArray(value) && value.every((each) => typeof each === 'string');
  return isList ? value.join(', ') : JSON.stringify(value, undefined, 2);
}

function messageText(message: unknown): string {
  if (!isObject(message) || typeof message.content !== 'string') return plainText(message);
  return `${plainText(message.role)}: ${message.content}`;
}

/** The value need not be valid. */
export function valueText(draft: Draft, { kind, path }: Place, value: unknown): string {
  const { rest } = inVariant(path);
  if (kind === 'settings' && rest[1] === 'messages' && Array.isArray(value))
    return value.map(messageText).join('\n\n');
  if (kind !== 'case' || !isObject(value)) return plainText(value);
  if (rest[0] === 'output')
    return [value.text, value.toolCalls, value.error].map(plainText).filter(Boolean).join('\n');
  const answer = answerAt(path);
  if (!answer) return plainText(value);
  const question = itemIn(draft, { kind: 'question', id: answer.question });
  const { value: given, feedback } = value as Partial<Answer>;
  const isNamed = question && typeof given === 'string';
  const said = isNamed ? answerText(question as Question, given, draft.settings) : plainText(given);
  return [said, plainText(feedback)].filter(Boolean).join('\n');
}

/** What the sheet has in that place. */
export function presentValue(draft: Draft, place: Place): unknown {
  const item = itemIn(draft, place);
  return item && valueIn(storedForm(place.kind, item), place.path);
}
