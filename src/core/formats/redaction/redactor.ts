import { findInText } from './find';
import { withoutOverlaps, type Context, type Finding } from './finding';
import { spliced, splicesIn, type Splice } from './json-texts';
import { KnownValues } from './known-values';
import {
  kinds,
  noteTaken,
  placeholderFor,
  placeholdersIn,
  type Example,
  type Kind,
  type RedactionChoice,
  type Taken,
  type Tally,
} from './placeholders';

export interface Place {
  /** The header of its column, or the name of its field. */
  readonly label: string;
  readonly line?: number;
  /** A regular expression or a script, in which brackets must be escaped. */
  readonly isCode?: boolean;
  /** It only quotes the file, as a notice does, so it is not counted. */
  readonly isQuote?: boolean;
}

export type Replace = (text: string, place: Place) => string;

/** Makes a copy of something, with each of its texts put through `replace`. */
type Walk<Result> = (replace: Replace) => Result;

const mostExamples = 3;
const contextLength = 24;

type Excerpt = Pick<Example, 'before' | 'original' | 'after'>;

/** It stops short of the values beside it, which would look as if they stayed. */
function excerpt(text: string, found: readonly Finding[], index: number): Excerpt {
  const { start, end } = found[index] as Finding;
  const from = Math.max(found[index - 1]?.end ?? 0, start - contextLength);
  const to = Math.min(found[index + 1]?.start ?? text.length, end + contextLength);
  return {
    before: (from > 0 ? '…' : '') + text.slice(from, start),
    original: text.slice(start, end).replace(/^(.{48}).+/su, '$1…'),
    after: text.slice(end, to) + (to < text.length ? '…' : ''),
  };
}

interface Replaced {
  readonly placeholders: Map<string, string>;
  readonly examples: Example[];
  places: number;
}

/** Gives each value in one file its placeholder. Which is which lasts only as long as this object. */
export class Redactor {
  readonly onProgress?: (percent: number) => void;
  private readonly choice: RedactionChoice;
  private readonly known = new KnownValues();
  private readonly nothingKnown = new KnownValues();
  private readonly taken: Taken;
  private readonly replaced = new Map<Kind, Replaced>();

  constructor(choice: RedactionChoice = {}, onProgress?: (percent: number) => void) {
    this.onProgress = onProgress;
    this.choice = choice;
    this.taken = { ...choice.taken };
  }

  /** Every part of a file is learnt before any is replaced. */
  learn(walk: Walk<unknown>): void {
    walk((text, place) => {
      if (place.isQuote) return text;
      noteTaken(text, this.taken);
      this.rewrite(text, place, (inner, context) => {
        for (const finding of findInText(inner, context, this.nothingKnown, place.isCode))
          this.known.add(finding);
        return [];
      });
      return text;
    });
  }

  readonly replace: Replace = (text, place) =>
    this.rewrite(text, place, (inner, context) => {
      const found = withoutOverlaps([
        ...findInText(inner, context, this.known, place.isCode),
        ...this.clashesIn(inner, place),
      ]);
      return found.flatMap((finding, index) => {
        const { kind, value } = this.known.recall(finding.value) ?? finding;
        const placeholder = this.placeholderOf(kind, value, place, () =>
          excerpt(inner, found, index),
        );
        if (this.choice.kept?.includes(kind)) return [];
        const written = place.isCode ? placeholder.replace(/[[\]]/g, '\\$&') : placeholder;
        return { start: finding.start, end: finding.end, text: written };
      });
    });

  /** Of the kinds that were found. */
  tallies(): Tally[] {
    return kinds.flatMap((kind) => {
      const { placeholders, places = 0, examples = [] } = this.replaced.get(kind) ?? {};
      return placeholders ? { kind, values: placeholders.size, places, examples } : [];
    });
  }

  private rewrite(
    text: string,
    { label, isCode }: Place,
    find: (text: string, context: Context) => Splice[],
  ): string {
    return spliced(text, isCode ? find(text, { label }) : splicesIn(text, { label }, find));
  }

  /** The file's own placeholders, where the dataset already uses them for something else. */
  private clashesIn(text: string, { isCode }: Place): Finding[] {
    const { taken } = this.choice;
    if (!taken || isCode) return [];
    return placeholdersIn(text)
      .filter(({ kind, number }) => number <= (taken[kind] ?? 0))
      .map(({ start, end, kind, number }) => ({
        start,
        end,
        kind,
        value: placeholderFor(kind, number),
      }));
  }

  private placeholderOf(kind: Kind, value: string, place: Place, quote: () => Excerpt): string {
    const all: Replaced = this.replaced.get(kind) ?? {
      placeholders: new Map(),
      examples: [],
      places: 0,
    };
    const given = all.placeholders.get(value);
    if (place.isQuote) return given ?? `[${kind.toUpperCase()}]`;
    this.replaced.set(kind, all);
    all.places++;
    if (given) return given;
    const placeholder = placeholderFor(kind, (this.taken[kind] = (this.taken[kind] ?? 0) + 1));
    all.placeholders.set(value, placeholder);
    if (all.examples.length < mostExamples) {
      const where = [place.line && `line ${place.line}`, place.label].filter(Boolean).join(', ');
      all.examples.push({ ...quote(), place: where, placeholder });
    }
    return placeholder;
  }
}
