import type { OtherPart } from '#core/model/conversation/conversation';
import { isObject, type JsonObject } from '#core/model/json-text';

/** An image or a file. An address is handed to the provider, and never fetched here. */
interface Media {
  readonly mediaType: string;
  /** A string is base64. */
  readonly data: string | Uint8Array | URL;
  readonly filename?: string;
  /** OpenAI's resolution for an image. */
  readonly detail?: string;
}

const holders = [
  'image_url',
  'input_audio',
  'file',
  'source',
  'inlineData',
  'inline_data',
  'fileData',
  'file_data',
];
const places = [
  'url',
  'uri',
  'fileUri',
  'file_uri',
  'file_url',
  'image_url',
  'file_data',
  'data',
  'base64',
  'image',
  'content',
];
const mediaLabel = /^(?:image|audio|video|document|file|blob|uri|application\/.*|text\/.*)$/;

function typeByName(name: string, label: string): string | undefined {
  const extension = /\.(png|gif|webp|pdf)$/i.exec(name)?.[1]?.toLowerCase();
  if (extension) return extension === 'pdf' ? 'application/pdf' : `image/${extension}`;
  return { image: 'image/jpeg', document: 'application/pdf', file: 'application/pdf' }[label];
}

/** Nothing for a part that holds neither data nor an address, such as the id of an uploaded file. */
export function mediaIn({ label, value }: OtherPart): Media | undefined {
  if (!isObject(value) || !mediaLabel.test(label)) return undefined;
  const fields: JsonObject = {
    ...value,
    ...holders.map((key) => value[key] ?? null).find((each) => isObject(each)),
  };
  const text = (...keys: string[]): string | undefined =>
    keys.map((key) => fields[key]).find((each) => typeof each === 'string');
  const place = text(...places) ?? '';
  const named = { filename: text('filename', 'title'), detail: text('detail') };
  const format = text('format');
  const given =
    text('media_type', 'mediaType', 'mimeType', 'mime_type') ?? (format && `${label}/${format}`);

  if (fields.type === 'text')
    return { ...named, mediaType: 'text/plain', data: new TextEncoder().encode(place) };
  const [prefix, inAddress] = /^data:([^;,]+)[^,]*;base64,/.exec(place) ?? [];
  if (prefix && inAddress)
    return { ...named, mediaType: inAddress, data: place.slice(prefix.length) };
  const address =
    /^(?:https?|gs):/i.test(place) && URL.canParse(place) ? new URL(place) : undefined;
  if (address) {
    const mediaType = given ?? typeByName(address.pathname, label);
    return mediaType ? { ...named, mediaType, data: address } : undefined;
  }
  return given && /^[\w+/=\s-]+$/.test(place)
    ? { ...named, mediaType: given, data: place }
    : undefined;
}
