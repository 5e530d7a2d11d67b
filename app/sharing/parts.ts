// What a shared sheet fetches when it opens, as one file. Each part is given `share`.
export { ShareBanner } from './ShareBanner';
export { OfflineNote, SyncStatus } from './SyncStatus';
