import { TeamRefusal } from '#core/sharing/protocol/team-api';

interface Rate {
  readonly burst: number;
  readonly perSecond: number;
}

const megabyte = 2 ** 20;

/** The largest file that the app imports, 200 MB, makes pages of about 13 MB. */
export const teamLimits = {
  /** One WebSocket message, or one blob. */
  messageBytes: 64 * megabyte,
  presenceBytes: 4096,
  datasetBytes: 2048 * megabyte,
  datasets: 200,
  // Of one dataset. Every member, even a revoked one, has a document that all the others open.
  members: 200,
  invites: 200,
  sockets: 1000,
  // Of one member.
  memberSockets: 10,
  connects: { burst: 60, perSecond: 0.5 },
  messages: { burst: 5000, perSecond: 200 },
  uploadBytes: { burst: 512 * megabyte, perSecond: 4 * megabyte },
  downloadBytes: { burst: 512 * megabyte, perSecond: 16 * megabyte },
  // From one address.
  requests: { burst: 5000, perSecond: 200 },
  failedJoins: { burst: 20, perSecond: 0.1 },
};
export type TeamLimits = typeof teamLimits;

/** A token bucket for each key. */
class Allowance {
  private readonly used = new Map<string, { amount: number; at: number }>();

  constructor(
    private readonly rate: Rate,
    private readonly what: string,
  ) {}

  /** Throws if the amount is not left. */
  check(key: string, amount = 1): void {
    if (this.usedBy(key) + amount <= this.rate.burst) return;
    throw new TeamRefusal('busy', `Too many ${this.what} in a short time. Wait a moment.`);
  }

  spend(key: string, amount = 1): void {
    this.check(key, amount);
    this.used.set(key, { amount: this.usedBy(key) + amount, at: performance.now() });
  }

  forgetIdle(): void {
    for (const key of this.used.keys()) if (this.usedBy(key) === 0) this.used.delete(key);
  }

  private usedBy(key: string): number {
    const { amount = 0, at = 0 } = this.used.get(key) ?? {};
    return Math.max(0, amount - ((performance.now() - at) / 1000) * this.rate.perSecond);
  }
}

export type Allowances = Record<
  'connects' | 'messages' | 'uploadBytes' | 'downloadBytes' | 'requests' | 'failedJoins',
  Allowance
>;

export function allowancesFor(limits: TeamLimits): Allowances {
  return {
    connects: new Allowance(limits.connects, 'connections'),
    messages: new Allowance(limits.messages, 'changes'),
    uploadBytes: new Allowance(limits.uploadBytes, 'large changes'),
    downloadBytes: new Allowance(limits.downloadBytes, 'large downloads'),
    requests: new Allowance(limits.requests, 'requests'),
    failedJoins: new Allowance(limits.failedJoins, 'attempts to join'),
  };
}
