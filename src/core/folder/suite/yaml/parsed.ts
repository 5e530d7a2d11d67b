import { isCollection, isMap, isNode, parseDocument, type Document, type Node } from 'yaml';
import { keepTypedText } from '#core/suite/scalars';
import { itemsOf, keyOf, type Collection, type Item } from './source';
import { valueFrom, type Path, type Value } from './values';

/** An entry, with the collection that it is written in. */
export interface Place extends Item {
  readonly parent: Collection;
  readonly index: number;
}

/** A suite's text with what it says. The text ends in a line end, and has no byte order mark. */
export class Parsed {
  readonly document: Document;

  constructor(readonly text: string) {
    this.document = parseDocument(text, { merge: true, keepSourceTokens: true });
    keepTypedText(this.document);
  }

  get isValid(): boolean {
    return this.document.errors.length + this.document.warnings.length === 0;
  }

  /** Unset for what is not written there itself, but comes through an alias. */
  placeAt(path: Path): Place | undefined {
    const parent = this.nodeAt(path.slice(0, -1));
    if (!isCollection(parent) || path.length === 0) return undefined;
    const step = path.at(-1);
    const index = isMap(parent) ? keysIn(parent).indexOf(step as string) : (step as number);
    const item = itemsOf(this.text, parent)[index];
    return item && { ...item, parent, index };
  }

  nodeAt(path: Path): Node | undefined {
    const node = path.length === 0 ? this.document.contents : this.placeAt(path)?.node;
    return isNode(node) ? node : undefined;
  }

  valueOf(node: unknown): Value {
    return valueFrom(isNode(node) ? node.toJS(this.document, { mapAsMap: true }) : null);
  }
}

export function keysIn(collection: Collection): string[] {
  return isMap(collection) ? collection.items.map(keyOf) : [];
}
