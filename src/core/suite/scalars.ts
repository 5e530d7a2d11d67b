import { isMap, isNode, isScalar, isSeq, visit, type Document } from 'yaml';
import { criterionTypeNames, descriptorOf } from '#core/grading/descriptors';

/**
 * YAML reads an unquoted 007 as 7 and 2.50 as 2.5. Where a suite wants text, this puts back the
 * characters that were typed.
 */
export function keepTypedText(document: Document): void {
  const outputs = [['output'], ...keysOf(document, 'variants').map((key) => ['variants', key])];
  keysOf(document, 'variants').forEach(asTyped);
  for (const path of [['name'], ['outputName'], ...outputs.map((each) => [...each, 'column'])])
    asTyped(document.getIn(path, true));
  for (const path of [...textsOfCalls(document, outputs), ...textsOfQuestions(document)]) {
    const node = document.getIn(path, true);
    if (isNode(node)) visit(node, { Scalar: (_, scalar) => asTyped(scalar) });
  }
  for (const output of outputs) {
    const messages = document.getIn([...output, 'prompt', 'messages']);
    for (const message of isSeq(messages) ? messages.items.filter(isMap) : [])
      asTyped(message.get('from', true));
  }
  const criteria = document.get('criteria');
  for (const criterion of isSeq(criteria) ? criteria.items.filter(isMap) : []) {
    for (const path of [['name'], ['pattern'], ['against'], ['expected', 'column']]) {
      asTyped(criterion.getIn(path, true));
    }
    const expected = criterion.get('expected', true);
    const value: unknown = isMap(expected) ? expected.get('value', true) : expected;
    for (const each of isSeq(value) ? value.items : [value]) {
      if (losesText(each, criterion.get('type'))) asTyped(each);
    }
  }
}

export function keysOf(document: Document, section: string): unknown[] {
  const map = document.get(section);
  return isMap(map) ? map.items.map(({ key }) => key) : [];
}

/** Arguments, parameters and headers, as in `[app, --top, 5]`. */
function textsOfCalls(document: Document, outputs: readonly unknown[][]): unknown[][] {
  const retrievals = keysOf(document, 'columns').map((name) => ['columns', name, 'request']);
  return [
    ...outputs.map((output) => [...output, 'command']),
    ...[...outputs.map((output) => [...output, 'http']), ...retrievals].flatMap((request) => [
      [...request, 'query'],
      [...request, 'headers'],
    ]),
  ];
}

/** As in `options: [1, 2, true]`. */
function textsOfQuestions(document: Document): unknown[][] {
  const questions = document.get('questions');
  const fields = ['name', 'guidance', 'low', 'high', 'options', 'columns', 'between'];
  const indexes = isSeq(questions) ? [...questions.items.keys()] : [];
  return indexes.flatMap((index) => fields.map((field) => ['questions', index, field]));
}

function losesText(node: unknown, criterionType: unknown): boolean {
  if (!isScalar(node) || String(node.value) === node.source) return false;
  const type = criterionTypeNames.find((name) => name === criterionType);
  const expects = type && descriptorOf({ type }).expects;
  if (expects === 'json') return false;
  // As a quantity 2.50 is 2.5, but a long whole number has lost digits.
  return expects !== 'number' || /^-?\d+$/.test(node.source ?? '');
}

function asTyped(node: unknown): void {
  if (isScalar(node) && ['number', 'boolean'].includes(typeof node.value)) node.value = node.source;
}
