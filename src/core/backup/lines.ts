const newline = 10;
const bytesPerRead = 2 ** 20;

/** Each line's bytes, undecoded, so that a damaged one can be named by its number. */
export async function* linesOf(
  file: Blob,
  onProgress?: (bytes: number) => void,
): AsyncGenerator<Uint8Array> {
  let lineStart = 0;
  const read = async (from: number, to: number): Promise<Uint8Array> =>
    new Uint8Array(await file.slice(from, to).arrayBuffer());
  for (let offset = 0; offset < file.size; offset += bytesPerRead) {
    onProgress?.(offset);
    const chunk = await read(offset, offset + bytesPerRead);
    for (let end = chunk.indexOf(newline); end >= 0; end = chunk.indexOf(newline, end + 1)) {
      yield lineStart < offset
        ? await read(lineStart, offset + end)
        : chunk.subarray(lineStart - offset, end);
      lineStart = offset + end + 1;
    }
  }
  if (lineStart < file.size) yield await read(lineStart, file.size);
}
