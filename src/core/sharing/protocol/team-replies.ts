// Another program can come to answer at a team server's address, such as on a port of localhost.
import { z } from 'zod';
import { roles, type Member, type Role } from '../documents';

export interface SharedDataset {
  readonly id: string;
  readonly name: string;
  readonly dataVersion: number;
  readonly isSeeded: boolean;
}

export interface Membership {
  readonly dataset: SharedDataset;
  readonly member: Member;
}

/** An owner of the server also sees the datasets that they have not entered. */
export type Listed = Pick<Membership, 'dataset'> & Partial<Membership>;

export interface Joined {
  /** To use from now on. */
  readonly token: string;
  /** Absent for the owner's link. */
  readonly membership?: Membership;
}

/** What a link leads to. */
export interface LinkPreview {
  readonly role: Role;
  /** Absent for the owner's link. */
  readonly dataset?: SharedDataset;
  /** The caller, if they are a member already. Only they are told of a link that has ended. */
  readonly member?: Member;
  readonly isEnded?: boolean;
}

export interface InviteSummary {
  readonly id: string;
  readonly role: Role;
  /** In milliseconds since 1970. */
  readonly createdAt: number;
  readonly isRevoked: boolean;
  /** Whoever first joins by it becomes this rater. */
  readonly rater?: string;
}

interface Replies {
  preview: LinkPreview;
  joined: Joined;
  listed: Listed[];
  membership: Membership;
  members: Member[];
  invites: InviteSummary[];
  newInvite: InviteSummary & { link: string };
}

/** A function, so that a page which only reads links does not load zod. */
export function replySchemas(): { [Name in keyof Replies]: z.ZodType<Replies[Name]> } {
  const [text, role] = [z.string(), z.enum(roles)];
  const dataset = z.object({
    id: text,
    name: text,
    dataVersion: z.number(),
    isSeeded: z.boolean(),
  });
  const member = z.object({ id: text, name: text, rater: text, role, isRevoked: z.boolean() });
  const membership = z.object({ dataset, member });
  const invite = z.object({
    id: text,
    role,
    createdAt: z.number(),
    isRevoked: z.boolean(),
    rater: text.optional(),
  });
  return {
    preview: membership.partial().extend({ role, isEnded: z.boolean().optional() }),
    joined: z.object({ token: text, membership: membership.optional() }),
    listed: z.array(membership.partial({ member: true })),
    membership,
    members: z.array(member),
    invites: z.array(invite),
    newInvite: invite.extend({ link: text }),
  };
}
