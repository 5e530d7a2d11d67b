import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { gzipSync, strFromU8, strToU8 } from 'fflate';
import { z } from 'zod';
import { gunzip } from '#core/formats/bytes/unpack';
import { messageOf, Problem } from '#core/model/problem';
import { TeamRefusal, type TeamApi } from '../protocol/team-api';

type Bytes = Uint8Array<ArrayBuffer>;
type BlobApi = Pick<TeamApi, 'putBlob' | 'getBlob'>;

export const blobHash = z.string().regex(/^[\da-f]{64}$/);
const partList = z.array(blobHash).max(64);
const listStart = '['.charCodeAt(0);

/** Asking again will not help. Its message ends a sentence that names what was to be read. */
export class UnreadableBlob extends Problem {}

/** Values that never change, kept on the server as compressed JSON and known by their hashes. */
export class Blobs {
  /** @param partBytes Well below the server's limit. More is sent in parts, and a list of them. */
  constructor(
    private readonly api: BlobApi,
    private readonly dataset: string,
    private readonly partBytes = 8 * 2 ** 20,
  ) {}

  /** Resolves to its hash once the server has stored it. An equal value has the same hash. */
  async put(value: unknown): Promise<string> {
    const packed = gzipSync(strToU8(JSON.stringify(value)), { mtime: 0, level: 3 });
    if (packed.length <= this.partBytes) return this.upload(packed);
    const parts: string[] = [];
    for (let at = 0; at < packed.length; at += this.partBytes)
      parts.push(await this.upload(packed.subarray(at, at + this.partBytes)));
    return this.upload(strToU8(JSON.stringify(parts)));
  }

  /** The value as it was put, which the schema only checks. Throws `UnreadableBlob` or a refusal. */
  async get<Value>(hash: string, schema: z.ZodType<Value>): Promise<Value> {
    try {
      const packed = await this.joined(await this.download(hash));
      const value: unknown = JSON.parse(strFromU8(await gunzip(packed)));
      const [issue] = schema.safeParse(value).error?.issues ?? [];
      if (issue) throw new Error([issue.path.join('.'), issue.message].filter(Boolean).join(': '));
      return value as Value;
    } catch (error) {
      if (!(error instanceof TeamRefusal))
        throw new UnreadableBlob(`the team server’s copy is damaged (${messageOf(error)})`);
      if (error.reason !== 'gone') throw error;
      throw new UnreadableBlob('the team server has no copy');
    }
  }

  private async upload(content: Bytes): Promise<string> {
    const hash = bytesToHex(sha256(content));
    await this.api.putBlob(this.dataset, hash, content);
    return hash;
  }

  private async download(hash: string): Promise<Bytes> {
    const content = await this.api.getBlob(this.dataset, hash);
    if (bytesToHex(sha256(content)) !== hash) throw new Error('its checksum is wrong');
    return content;
  }

  private async joined(content: Bytes): Promise<Bytes> {
    if (content[0] !== listStart) return content;
    const parts: Bytes[] = [];
    for (const hash of partList.parse(JSON.parse(strFromU8(content))))
      parts.push(await this.download(hash));
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  }
}
