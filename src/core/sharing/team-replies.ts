// Another program can come to answer at a team server's address, such as on a port of localhost.
import { z } from 'zod';
import { roles, type Member } from './documents';
import type { InviteSummary, Joined, LinkPreview, Listed, Membership } from './team-api';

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
  const invite = z.object({ id: text, role, createdAt: z.number(), isRevoked: z.boolean() });
  return {
    preview: membership
      .partial()
      .extend({ role, names: z.array(text), isEnded: z.boolean().optional() }),
    joined: z.object({ token: text, membership: membership.optional() }),
    listed: z.array(membership.partial({ member: true })),
    membership,
    members: z.array(member),
    invites: z.array(invite),
    newInvite: invite.extend({ link: text }),
  };
}
