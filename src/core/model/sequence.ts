/** A list that may be too long to hold, so that each pass reads it anew. An array is one. */
export interface Sequence<Item> extends Iterable<Item> {
  readonly length: number;
}
