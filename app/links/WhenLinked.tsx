import { partsWhen } from '../sheet/parts-when';

/** A dataset that is not linked to a folder neither shows nor fetches any of this. */
export const WhenLinked = partsWhen('link', 'The folder’s status', () => import('./parts'));
