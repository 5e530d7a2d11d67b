import {
  isCollection,
  isMap,
  isPair,
  isSeq,
  visit,
  type Alias,
  type Pair,
  type YAMLMap,
} from 'yaml';
import { entriesOf, type Entries, type Entry } from './entries';
import { keysIn, Parsed, type Place } from './parsed';
import { replacements } from './replace';
import { columnOf, itemsOf, keyOf, rangeOf, reindented, type Collection } from './source';
import { hasLines, keyText, styleOf, type Style } from './spelling';
import {
  childOf,
  childrenOf,
  isFields,
  isSame,
  woven,
  type Fields,
  type Path,
  type Step,
  type Value,
} from './values';

/**
 * For a wanted list or map whose entries have moved, the index or the key that each one had. Any
 * other map keeps the order that it is written in.
 */
export type Origins = ReadonlyMap<Value, readonly (Step | undefined)[]>;

/**
 * Changes a suite's YAML or JSON by splicing its source. The `yaml` package would keep the comments
 * of a changed document, but not its spacing, its wrapping or its line ends.
 */
export class YamlEditor {
  private parsed: Parsed;
  private readonly style: Style;
  private readonly mark: string;
  private readonly addedEnd: string;

  constructor(original: string) {
    this.mark = original.startsWith('\uFEFF') ? '\uFEFF' : '';
    this.addedEnd = original.endsWith('\n') ? '' : (/\r?\n/.exec(original)?.[0] ?? '\n');
    this.parsed = new Parsed(original.slice(this.mark.length) + this.addedEnd);
    this.style = styleOf(this.parsed.text, this.parsed.document);
  }

  get value(): Fields {
    return this.parsed.valueOf(this.parsed.document.contents) as Fields;
  }

  get text(): string {
    const { text } = this.parsed;
    const bare = text.replace(/\r?\n$/, '');
    // The line end may be the last character of a block scalar.
    const staysBare = this.addedEnd && !/\n\s*$/.test(bare);
    return this.mark + (staysBare ? bare : text);
  }

  /**
   * Makes the text say `wanted`. It goes from top to bottom, so by the time it comes to an alias the
   * anchor has its new value, and the alias is written out only if that is not the wanted one.
   */
  mend(wanted: Value, origins: Origins = new Map(), path: Path = []): void {
    const node = this.parsed.nodeAt(path);
    const hasMoves = (value: Value): boolean =>
      origins.has(value) || childrenOf(value).some(([, each]) => hasMoves(each));
    const isAsWanted = isSame(this.parsed.valueOf(node), wanted);
    if (isAsWanted && !(isCollection(node) && hasMoves(wanted))) return;

    const isAlike = isMap(node) ? isFields(wanted) : isSeq(node) && Array.isArray(wanted);
    const canArrange =
      isAlike && childrenOf(wanted).length > 0 && (node as Collection).items.length > 0;
    if (!canArrange) return isAsWanted ? undefined : this.replace(path, wanted);
    this.arrange(path, wanted, origins.get(wanted));
    const arranged = this.parsed.nodeAt(path);
    const steps = isMap(arranged) ? keysIn(arranged) : childrenOf(wanted).map(([step]) => step);
    for (const step of steps) {
      const child = childOf(wanted, step);
      if (child !== undefined) this.mend(child, origins, [...path, step]);
    }
  }

  /** Exchanges the values of two keys, with their comments, where the text's layout allows. */
  swap(a: Path, b: Path): void {
    this.unfold(b.slice(0, -1));
    const [first, second] = [this.movable(a), this.movable(b)];
    if (!first || !second || !first.place.parent.flow !== !second.place.parent.flow) return;
    let { text } = this.parsed;
    for (const [path, from] of [
      [a, second],
      [b, first],
    ] as const) {
      const to = this.movable(path, new Parsed(text));
      if (!to) return;
      const moved = (lines: string): string =>
        reindented(`\n${lines}`, from.indent, to.indent).slice(1);
      const { lead, body, trail } = from.entry;
      const entry = {
        lead: moved(`${lead}.`).slice(0, -1),
        body: to.key + reindented(body.slice(from.key.length), from.indent, to.indent),
        trail: reindented(trail, from.indent, to.indent),
      };
      text = to.entries.rewrite(
        to.entries.list.map((each, at) => [at === to.place.index ? entry : each, at]),
      );
    }
    this.take(text);
  }

  private movable(
    path: Path,
    parsed = this.parsed,
  ): { place: Place; entries: Entries; entry: Entry; indent: string; key: string } | undefined {
    const place = parsed.placeAt(path);
    if (!place) return undefined;
    const entries = entriesOf(parsed.text, place.parent, this.style.eol);
    const { indent, list } = entries;
    if (indent === undefined) return undefined;
    const key = parsed.text.slice(place.start, place.opened);
    return { place, entries, entry: list[place.index] as Entry, indent, key };
  }

  /** Removes, renames, moves and adds entries. An added one is null until it is mended. */
  private arrange(
    path: Path,
    wanted: Value,
    origins: readonly (Step | undefined)[] | undefined,
  ): void {
    const { text } = this.parsed;
    const collection = this.parsed.nodeAt(path) as Collection;
    const entries = entriesOf(text, collection, this.style.eol);
    const items = itemsOf(text, collection);
    const plan = isMap(collection)
      ? this.planKeys(collection, wanted as Fields, origins)
      : childrenOf(wanted).map(([step], at) => {
          const was = (origins ? origins[at] : at) as number | undefined;
          return { step, was: was !== undefined && was < items.length ? was : undefined };
        });
    const keys = keysIn(collection);
    const arranged = plan.map(({ step, was }): [Entry, number | undefined] => {
      const [entry, item] = was === undefined ? [] : [entries.list[was], items[was]];
      const key = typeof step === 'string' && keyText(step, this.style, item?.key);
      if (!entry || !item)
        return [entries.create(key ? `${key}: null` : collection.flow ? 'null' : '- null'), was];
      if (!key || !item.key || keys[was as number] === step) return [entry, was];
      const [from, to] = rangeOf(item.key);
      return [
        { ...entry, body: text.slice(item.start, from) + key + text.slice(to, item.end) },
        was,
      ];
    });
    const isUnchanged =
      arranged.length === items.length && arranged.every(([each], at) => each === entries.list[at]);
    if (!isUnchanged) this.take(entries.rewrite(arranged));
  }

  /** The keys to write, each with the place that it had. What a merge key brings is not written. */
  private planKeys(
    map: YAMLMap,
    wanted: Fields,
    origins: readonly (Step | undefined)[] | undefined,
  ): { step: string; was: number | undefined }[] {
    const own = keysIn(map);
    const merge = wanted.has('<<') ? -1 : own.indexOf('<<');
    const sources = merge < 0 ? [] : [this.parsed.valueOf(map.items[merge]?.value)].flat();
    const inherited = new Map(sources.toReversed().flatMap(childrenOf));
    // No key can take away what a merge key brings.
    const keepsMerge =
      inherited.size > 0 && [...inherited.keys()].every((it) => wanted.has(it as string));
    const plan = [...wanted].flatMap(([step, value], at) => {
      const was = own.indexOf((origins ? origins[at] : step) as string);
      if (was < 0 && keepsMerge && isSame(inherited.get(step), value)) return [];
      return { step, was: was < 0 ? undefined : was };
    });
    const heir = !keepsMerge && merge >= 0 && plan.find(({ was }) => was === undefined);
    if (heir) heir.was = merge;
    const inPlace = own.flatMap((_, at) => plan.find(({ was }) => was === at) ?? []);
    const ordered = origins ? plan : woven(inPlace, plan);
    if (!keepsMerge) return ordered;
    const previous = ordered.findLastIndex(({ was }) => was !== undefined && was < merge);
    return ordered.toSpliced(previous + 1, 0, { step: '<<', was: merge });
  }

  private replace(path: Path, value: Value): void {
    if (hasLines(value)) this.unfold(path.slice(0, -1));
    const place = this.parsed.placeAt(path);
    for (const text of place ? replacements(this.parsed.text, place, value, this.style) : []) {
      const parsed = withoutLostAliases(new Parsed(text));
      if (!parsed.isValid || !isSame(parsed.valueOf(parsed.nodeAt(path)), value)) continue;
      this.parsed = parsed;
      return;
    }
  }

  /** Gives each entry of a flow collection a line of its own, which a block scalar needs. */
  private unfold(path: Path): void {
    if (path.length === 0 || !this.parsed.placeAt(path)) return;
    this.unfold(path.slice(0, -1));
    const { text } = this.parsed;
    const { node, parent, start, opened, end } = this.parsed.placeAt(path) as Place;
    if (parent.flow || !isCollection(node) || !node.flow) return;
    const { eol, step } = this.style;
    const items = itemsOf(text, node);
    const between = items.map((each, at) => text.slice(items[at - 1]?.end ?? opened, each.start));
    const comments = [...between, text.slice(items.at(-1)?.end, end)].map(
      (gap) => gap.match(/#.*/g) ?? [],
    );
    const beside = /^.*/.exec(text.slice(end))?.[0] ?? '';
    const isCompact = isSeq(parent) && !node.anchor && comments[0]?.length === 0;
    const indent = eol + ' '.repeat(columnOf(text, start)) + (isSeq(parent) ? '  ' : step);
    const lines = items.map((each, at) => {
      const own = (comments[at + 1] ?? []).map((comment) => ` ${comment}`).join('');
      const line = (isSeq(node) ? '- ' : '') + text.slice(each.start, each.end) + own;
      return isCompact && at === 0 ? ` ${line}${beside}` : indent + line;
    });
    const head = [node.anchor && `&${node.anchor}`, ...(comments[0] ?? [])].filter(Boolean);
    const unfolded = new Parsed(
      text.slice(0, opened) +
        (isCompact ? '' : head.map((each) => ` ${each}`).join('') + beside) +
        lines.join('') +
        text.slice(end + beside.length),
    );
    if (unfolded.isValid && isSame(unfolded.valueOf(unfolded.document.contents), this.value))
      this.parsed = unfolded;
  }

  /** A splice that breaks the text is dropped, and the caller finds that it does not say enough. */
  private take(text: string): void {
    const parsed = withoutLostAliases(new Parsed(text));
    if (parsed.isValid) this.parsed = parsed;
  }
}

/** An alias whose anchor has gone, or now comes after it, is null until it is mended. */
function withoutLostAliases(parsed: Parsed): Parsed {
  const lost: [Alias, Pair | undefined][] = [];
  visit(parsed.document, {
    Alias(_, alias, within) {
      if (alias.resolve(parsed.document)) return;
      lost.push([
        alias,
        within
          .slice(-2)
          .filter(isPair)
          .find((pair) => keyOf(pair) === '<<'),
      ]);
    },
  });
  let { text } = parsed;
  for (const [alias, merge] of lost.toReversed()) {
    const [from, to] = rangeOf(alias);
    text = text.slice(0, from) + (merge ? '{}' : 'null') + text.slice(to);
  }
  return lost.length > 0 ? new Parsed(text) : parsed;
}
