// A shared dataset is several Yjs documents, since access is granted by document and one message
// cannot hold a large dataset. The server reads only their names.

export const roles = ['viewer', 'rater', 'editor', 'owner'] as const;
export type Role = (typeof roles)[number];

export interface Member {
  readonly id: string;
  readonly name: string;
  /** The id under which a sheet keeps this person's answers. No two members of a dataset share one. */
  readonly rater: string;
  readonly role: Role;
  readonly isRevoked?: boolean;
}

export const mostSharedCases = 100_000;

/** A case is in the page that a hash of its id chooses. */
export const casePages = 16;

export type Part =
  | { readonly kind: 'setup' }
  | { readonly kind: 'cases'; readonly page: number }
  /** Only that member writes it. */
  | { readonly kind: 'answers'; readonly member: string };

export function documentName(dataset: string, part: Part): string {
  if (part.kind === 'setup') return `${dataset}/setup`;
  return `${dataset}/${part.kind}/${part.kind === 'cases' ? part.page : part.member}`;
}

export function partNamed(name: string): { dataset: string; part: Part } | undefined {
  const [, dataset, page, member] =
    /^(\w{1,40})\/(?:setup|cases\/(0|[1-9]\d?)|answers\/(\w{1,40}))$/.exec(name) ?? [];
  if (dataset === undefined || Number(page) >= casePages) return undefined;
  if (member !== undefined) return { dataset, part: { kind: 'answers', member } };
  return { dataset, part: page ? { kind: 'cases', page: Number(page) } : { kind: 'setup' } };
}

export function mayWrite({ id, role, isRevoked }: Member, part: Part): boolean {
  if (isRevoked || role === 'viewer') return false;
  return part.kind === 'answers' ? part.member === id : role !== 'rater';
}

export function mayWriteNamed(member: Member, name: string): boolean {
  const part = partNamed(name)?.part;
  return part !== undefined && mayWrite(member, part);
}
