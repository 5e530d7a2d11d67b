import { isMap, isScalar, isSeq, type Document } from 'yaml';

/**
 * YAML reads an unquoted 007 as 7 and 2.50 as 2.5. Where a suite wants text, this puts back the
 * characters that were typed.
 */
export function keepTypedText(document: Document): void {
  for (const path of [['name'], ['output', 'column']]) asTyped(document.getIn(path, true));
  const criteria = document.get('criteria');
  for (const criterion of isSeq(criteria) ? criteria.items.filter(isMap) : []) {
    for (const path of [['name'], ['pattern'], ['expected', 'column']]) {
      asTyped(criterion.getIn(path, true));
    }
    const expected = criterion.get('expected', true);
    const value: unknown = isMap(expected) ? expected.get('value', true) : expected;
    for (const each of isSeq(value) ? value.items : [value]) {
      if (losesText(each, criterion.get('type'))) asTyped(each);
    }
  }
}

function losesText(node: unknown, criterionType: unknown): boolean {
  if (!isScalar(node) || String(node.value) === node.source) return false;
  if (criterionType === 'json-match') return false;
  // As a quantity 2.50 is 2.5, but a long whole number has lost digits.
  return criterionType !== 'number' || /^-?\d+$/.test(node.source ?? '');
}

function asTyped(node: unknown): void {
  if (isScalar(node) && ['number', 'boolean'].includes(typeof node.value)) node.value = node.source;
}
