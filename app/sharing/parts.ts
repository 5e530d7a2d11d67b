// What a shared sheet fetches when it opens, as one file. Each part is given `share`.
export { ShareBanner } from './ShareBanner';
export { OfflineNote, SyncStatus } from './SyncStatus';
export { LastChange } from './LastChange';
export { LostEditsButton } from './LostEditsButton';
export { OthersCursors } from './OthersCursors';
export { BlindNote, RoleTools } from './RoleTools';
export { AlsoOnThisCase, WhoIsHere } from './WhoIsHere';
export { KeyBanner } from './KeyBanner';
export { TeamJobs } from './TeamJobs';
