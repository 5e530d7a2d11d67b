// How a `FolderServer` crosses HTTP. A call posts its arguments as a JSON list.
import { Problem } from '#core/model/problem';
import { FolderChanged, FolderOffline } from './protocol';

/** The paths are relative to the app. */
export const folderNames = {
  /** Says whether a folder is served. The app ships a no, which is what a static host serves. */
  marker: 'folder.json',
  /** Followed by the method's name. */
  endpoint: 'folder/',
  /** Marks a call, and holds the `ReplyKind` of its reply. */
  header: 'x-goldsheet-folder',
} as const;

/** The most specific comes first. The reply's body is the message. */
export const refusals = [
  ['changed', FolderChanged],
  ['offline', FolderOffline],
  ['problem', Problem],
] as const;

export type ReplyKind = 'json' | 'bytes' | 'nothing' | (typeof refusals)[number][0];
