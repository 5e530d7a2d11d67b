// What a linked sheet fetches when it opens, as one file.
export { FolderButton, FolderStatus } from './FolderStatus';
export { LinkBanner, StoppedBanner } from './LinkBanner';
