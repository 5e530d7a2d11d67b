const landmark = /<(\/?)(?:think|thinking|reasoning)>|\{(?=\s*["'“}])|\[(?=\s*["{\]])/gi;
const thoughtEnd = /<\/(?:think|thinking|reasoning)>/gi;
const token = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{}"]/gs;

type Scanned = { readonly values: readonly unknown[] } | { readonly fault: string };

type Read = { readonly value: unknown; readonly end: number } | { readonly fault: string };

function matchFrom(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

/** Models often leave line breaks unescaped inside strings, where they can mean only one thing. */
function parsed(source: string): unknown {
  const escape = (space: string): string => JSON.stringify(space).slice(1, -1);
  const mended = (whole: string, quoted?: string, colon = ''): string =>
    quoted ? quoted.replace(/[\n\r\t]/g, escape) + colon : whole;
  return JSON.parse(source.replace(token, mended));
}

/** The object or list that opens at `start`. */
function valueAt(text: string, start: number): Read {
  const open: Set<string>[] = [];
  let end = start;
  do {
    const found = matchFrom(token, text, end);
    if (!found || found[0] === '"') return { fault: 'its JSON is incomplete' };
    const [whole, key = '', colon] = found;
    end = found.index + whole.length;
    if (whole === '{' || whole === '[') open.push(new Set());
    else if (whole === '}' || whole === ']') open.pop();
    else if (colon && open.at(-1)?.has(key)) return { fault: `it gives ${key} twice` };
    else if (colon) open.at(-1)?.add(key);
  } while (open.length > 0);
  try {
    return { value: parsed(text.slice(start, end)), end };
  } catch {
    return { fault: 'its JSON is not valid' };
  }
}

/**
 * The outermost JSON objects and lists that follow a model's thinking. Nothing is salvaged from
 * broken JSON: what looks like an answer inside it may be a quotation of the text being judged.
 */
export function scanReply(text: string): Scanned {
  let values: unknown[] = [];
  let position = 0;
  for (let found; (found = matchFrom(landmark, text, position));) {
    const isTag = found[1] !== undefined;
    const read = isTag ? { fault: 'it ends while still thinking' } : valueAt(text, found.index);
    if ('value' in read) {
      values.push(read.value);
      position = read.end;
      continue;
    }
    // Some chat templates open the thought themselves, so all before a closing tag is thinking.
    const closing = matchFrom(thoughtEnd, text, found.index);
    if (!closing) return read;
    values = [];
    position = closing.index + closing[0].length;
  }
  return { values };
}
