import type { Role } from '#core/sharing/documents';
import { limits } from '../sharing/role-words';

export const roleNames: Record<Role, string> = {
  owner: 'Owner',
  editor: 'Can edit',
  rater: limits.rater.name,
  viewer: limits.viewer.name,
};

/** Completes "You can …". */
export const roleRights: Record<Role, string> = {
  owner: 'share datasets on this team server, and open every dataset that is shared there',
  editor: 'edit, rate and run everything',
  rater: 'give ratings, feedback and answers, but not edit',
  viewer: 'read and export, but not edit or rate',
};

export const hostOf = (server: string): string => server.replace(/^https?:\/\//, '');
