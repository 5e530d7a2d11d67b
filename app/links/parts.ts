// What a linked sheet fetches when it opens, as one file.
import '../sheet/bars/crowded-title-bar.css';

export { ChangeCount } from '../gate/ChangeCount';
export { GateChip } from '../gate/GateChip';
export { FolderButton, FolderStatus } from './FolderStatus';
export { LinkBanner, StoppedBanner } from './LinkBanner';
