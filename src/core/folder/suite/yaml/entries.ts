// A collection's source, taken apart so that its entries can be moved with their comments.
import {
  columnOf,
  indentAt,
  itemsOf,
  lineStart,
  nextLine,
  rangeOf,
  type Collection,
  type Item,
} from './source';

export interface Entry {
  /** The lines of comment just above it, and its indentation. */
  readonly lead: string;
  readonly body: string;
  /** The rest of its line but for a comma, and any comments that are indented under it. */
  readonly trail: string;
}

export interface Entries {
  readonly list: readonly Entry[];
  /** That of every entry, if each has lines of its own. */
  readonly indent?: string;
  /** An entry with no comments. */
  create(body: string): Entry;
  /** The whole text with these entries. Each names the one that it was, unless it is new. */
  rewrite(wanted: readonly (readonly [Entry, number | undefined])[]): string;
}

const isComment = (line: string): boolean => /^[ \t]*#/.test(line);

export function entriesOf(text: string, collection: Collection, eol: string): Entries {
  const items = itemsOf(text, collection);
  const standsAlone = ({ start, end }: Item): boolean =>
    text.slice(lineStart(text, start), start).trim() === '' &&
    /^[ \t]*,?[ \t]*(?:#.*)?\r?\n$/.test(text.slice(end, nextLine(text, end)));
  const hasLines = !collection.flow || (items.length > 0 && items.every(standsAlone));
  return hasLines ? onLines(text, items, !!collection.flow, eol) : inline(text, items, collection);
}

function onLines(given: string, items: readonly Item[], isFlow: boolean, eol: string): Entries {
  const first = items[0] as Item;
  const top = lineStart(given, first.start);
  // The dash of `- name: …` is taken off the first line, and put back on whichever is first then.
  const dash = given.slice(top, first.start).trim() && given.slice(top, first.start);
  const text = given.slice(0, top) + ' '.repeat(dash.length) + given.slice(top + dash.length);
  const indent = indentAt(text, first.start);
  const lineAt = (at: number): string => text.slice(at, nextLine(text, at));

  // What is above the first key of all is about the file.
  let floor = dash || /^(?:[ \t]*(?:#.*|---.*|%.*)?\r?\n)*$/.test(text.slice(0, top)) ? top : 0;
  const spans = items.map((item) => {
    let from = lineStart(text, item.start);
    while (from > floor && isComment(lineAt(lineStart(text, from - 1))))
      from = lineStart(text, from - 1);
    let to = nextLine(text, item.end);
    while (isComment(lineAt(to)) && indentAt(text, to).length > columnOf(text, item.start))
      to = nextLine(text, to);
    floor = to;
    return { ...item, from, to };
  });
  const comma = /^[ \t]*,/;
  const list = spans.map(({ from, start, end, to }) => ({
    lead: text.slice(from, start),
    body: text.slice(start, end),
    trail: isFlow ? text.slice(end, to).replace(comma, '') : text.slice(end, to),
  }));
  const gaps = spans.map(({ from }, at) => text.slice(spans[at - 1]?.to ?? from, from));
  const last = spans.at(-1) as (typeof spans)[number];
  const endsInComma = comma.test(text.slice(last.end, last.to));

  return {
    list,
    indent,
    create: (body) => ({ lead: indent, body, trail: eol }),
    rewrite(wanted) {
      const { before, left } = gapsFor(
        gaps,
        wanted.map(([, was]) => was),
        eol,
      );
      const lines = wanted.map(([{ lead, body, trail }], at) => {
        const separator = isFlow && (endsInComma || at < wanted.length - 1) ? ',' : '';
        const start = at === 0 && dash ? lead.slice(0, -dash.length) + dash : lead;
        return (before[at] ?? '') + start + body + separator + trail;
      });
      return text.slice(0, spans[0]?.from) + lines.join('') + left + text.slice(last.to);
    },
  };
}

/**
 * Blank lines, and comments that stand apart, belong to no entry and stay where they are. This
 * gives what goes before each wanted entry, and what is left after the last.
 */
function gapsFor(
  gaps: readonly string[],
  origins: readonly (number | undefined)[],
  eol: string,
): { before: string[]; left: string } {
  const slots: string[] = [];
  let pending = '';
  for (const [at, gap] of gaps.entries()) {
    if (gap.trim()) pending = pending.trim() ? pending.replace(/(?<=\n)\s*$/, '') + gap : gap;
    else if (!pending && slots.length > 0) pending = gap;
    if (!origins.includes(at)) continue;
    slots.push(slots.length === 0 ? pending.replace(/^\s*\n/, '') : pending);
    pending = '';
  }
  const isSpaced = gaps.length > 1 && gaps.slice(1).every(Boolean);
  const before = origins.map((was, at) => {
    const gap = was === undefined ? '' : (slots.shift() ?? '');
    return gap || (isSpaced && at > 0 ? eol : '');
  });
  return { before, left: pending.trim() && pending.replace(/(?<=\n)\s*$/, '') };
}

function inline(text: string, items: readonly Item[], collection: Collection): Entries {
  const [open, close] = rangeOf(collection);
  const list = items.map(({ start, end }, at) => ({
    lead: '',
    body: text.slice(start, end),
    trail: text
      .slice(end, items[at + 1]?.start ?? close - 1)
      .replace(/^\s*,/, (gap) => gap.slice(0, -1)),
  }));
  const hasComment = ({ trail }: Entry): boolean => trail.includes('#');
  const last = list.at(-1);
  const usual = list.slice(0, -1).find((each) => !hasComment(each))?.trail ?? ' ';
  const closing = last && (hasComment(last) ? last.trail.replace(/^[^]*#.*/, '') : last.trail);
  return {
    list,
    create: (body) => ({ lead: '', body, trail: usual }),
    rewrite(wanted) {
      const parts = wanted.map(([entry, was], at) => {
        const isLast = at === wanted.length - 1;
        const keepsTrail = hasComment(entry) || (!isLast && was !== list.length - 1);
        const trail = keepsTrail ? entry.trail : isLast ? (closing ?? '') : usual;
        return entry.body + (isLast ? '' : ',') + trail;
      });
      return text.slice(0, items[0]?.start ?? open + 1) + parts.join('') + text.slice(close - 1);
    },
  };
}
