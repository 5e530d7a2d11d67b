import { partsWhen } from '../sheet/parts-when';

/** A dataset that is not shared neither shows nor fetches any of this. */
export const WhenShared = partsWhen('share', 'The team’s status', () => import('./parts'));
