/**
 * Parquet values as JSON text. hyparquet would round decimals to doubles and times to
 * milliseconds, and reorder a map's keys, so it is asked for what is stored (`withBareTypes`).
 */
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { compact } from '../json/json-text';
import { parsed } from '#core/model/json-text';

type Write = (value: unknown) => string;

interface Watcher {
  /** Counts the text, since a small file can repeat a long value without end. */
  readonly spend: (length: number) => void;
  readonly onUnreadable: () => void;
}

const readRightly = /^(?:UTF8|STRING|U?INT_\d+|INTEGER|FLOAT16|UUID)$/;
const typeOf = (element: SchemaElement): string =>
  element.logical_type?.type ?? element.converted_type ?? element.type ?? '';

export function withBareTypes(schema: readonly SchemaElement[]): SchemaElement[] {
  return schema.map((element) =>
    readRightly.test(typeOf(element))
      ? element
      : { ...element, logical_type: undefined, converted_type: undefined },
  );
}

export function writerOf(node: SchemaTree, watcher: Watcher): Write {
  const write = itemWriter(node, watcher);
  return node.element.repetition_type === 'REPEATED' ? each(write) : write;
}

const each =
  (write: Write, [open, close] = '[]'): Write =>
  (items) =>
    `${open}${(items as unknown[]).map(write).join(',')}${close}`;

const fieldOf = (struct: unknown, { element }: SchemaTree): unknown =>
  (struct as Record<string, unknown>)[element.name];

function itemWriter(node: SchemaTree, watcher: Watcher): Write {
  if (node.children.length > 0) {
    const write = groupWriter(node, watcher);
    return (value) => (value === null || value === undefined ? 'null' : write(value));
  }
  return (value) => {
    const json = value === null || value === undefined ? 'null' : leafJson(value, node.element);
    if (json === undefined) watcher.onUnreadable();
    watcher.spend(json?.length ?? 0);
    return json ?? 'null';
  };
}

function groupWriter({ element, children }: SchemaTree, watcher: Watcher): Write {
  const type = typeOf(element);
  const repeated = children[0] as SchemaTree;
  const [first, second] = repeated.children;
  if (type === 'VARIANT') return () => (watcher.onUnreadable(), 'null');
  if (type === 'LIST') {
    // Older writers repeat the item itself, without a wrapper around it.
    const isWrapped = first && !second && !/^array$|_tuple$/.test(repeated.element.name);
    const write = isWrapped ? writerOf(first, watcher) : itemWriter(repeated, watcher);
    const writeAll = each(isWrapped ? (item) => write(fieldOf(item, first)) : write);
    return (list) => writeAll(fieldOf(list, repeated));
  }
  if (type.startsWith('MAP') && first && second) {
    const [writeKey, writeValue] = [writerOf(first, watcher), writerOf(second, watcher)];
    const writeAll = each((entry) => {
      const key = writeKey(fieldOf(entry, first));
      return `${key.startsWith('"') ? key : JSON.stringify(key)}:${writeValue(fieldOf(entry, second))}`;
    }, '{}');
    return (map) => writeAll(fieldOf(map, repeated));
  }
  const fields = children.map((child): Write => {
    const [key, write] = [JSON.stringify(child.element.name), writerOf(child, watcher)];
    return (struct) => (watcher.spend(key.length), `${key}:${write(fieldOf(struct, child))}`);
  });
  return (struct) => `{${fields.map((write) => write(struct)).join(',')}}`;
}

const digitsOfUnit = { MILLIS: 3, MICROS: 6, NANOS: 9 };

/** Nothing, for a value that is not text and has no spelling as text. */
function leafJson(value: unknown, element: SchemaElement): string | undefined {
  if (typeof value === 'string') return JSON.stringify(value);
  const type = typeOf(element);
  const logical = element.logical_type;
  if (type === 'DECIMAL') {
    const scale = logical?.type === 'DECIMAL' ? logical.scale : element.scale;
    return decimal(integerOf(value), scale ?? 0);
  }
  if (type === 'DATE') return `"${instant(integerOf(value) * 86_400n, 0).split('T')[0]}"`;
  if (type === 'INT96') return `"${instant(integerOf(value), 9)}"`;
  if (type.startsWith('TIME')) {
    const { unit, isAdjustedToUTC } =
      logical && 'unit' in logical
        ? logical
        : { unit: type.endsWith('MILLIS') ? 'MILLIS' : 'MICROS', isAdjustedToUTC: true };
    const text = instant(integerOf(value), digitsOfUnit[unit as keyof typeof digitsOfUnit]);
    if (!type.startsWith('TIMESTAMP')) return `"${text.split('T')[1]}"`;
    return `"${text}${isAdjustedToUTC ? 'Z' : ''}"`;
  }
  if (value instanceof Uint8Array) {
    const text = /^(?:\w*BYTE_ARRAY|ENUM|JSON)$/.test(type) ? textIn(value) : undefined;
    if (text === undefined) return undefined;
    return type === 'JSON' && parsed(text) !== undefined ? compact(text) : JSON.stringify(text);
  }
  if (typeof value === 'number') return numberJson(value, type === 'FLOAT');
  return typeof value === 'bigint' || typeof value === 'boolean' ? String(value) : undefined;
}

export const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Older writers mark no text as text. */
function textIn(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : strictUtf8.decode(bytes);
  } catch {
    return undefined;
  }
}

function numberJson(value: number, isSingle: boolean): string {
  if (Number.isNaN(value)) return 'null';
  if (!Number.isFinite(value)) return `"${value}"`;
  // A 32-bit 0.1 is 0.10000000149011612 as a double.
  for (let digits = 1; isSingle && digits < 10; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(value);
}

function integerOf(value: unknown): bigint {
  if (!(value instanceof Uint8Array)) return BigInt(value as number | bigint);
  const unsigned = value.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return BigInt.asIntN(value.length * 8, unsigned);
}

function decimal(units: bigint, scale: number): string {
  if (units < 0n) return `-${decimal(-units, scale)}`;
  const digits = String(units).padStart(scale + 1, '0');
  return scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits;
}

/** `ticks` since 1970, of which 10 to the `digits` make a second. */
function instant(ticks: bigint, digits: number): string {
  const perSecond = 10n ** BigInt(digits);
  const part = ((ticks % perSecond) + perSecond) % perSecond;
  const whole = new Date(Number((ticks - part) / perSecond) * 1000).toISOString();
  const fraction = `.${String(part).padStart(digits, '0')}`.replace(/\.?0*$/, '');
  return whole.slice(0, -'.000Z'.length) + fraction;
}
