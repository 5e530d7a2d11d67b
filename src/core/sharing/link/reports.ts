import { isSame } from '#core/model/entries';
import { paced } from './paced';
import type { LinkState } from './status';

/** Each report of it is a frame in every tab, and twenty cursors never rest. */
const presenceEveryMs = 200;
/** Nor do twenty people's edits, between any two of which the link is synced. */
const syncedEveryMs = { least: 250, most: 1000 };

/** Picks what the tabs need to hear of a link's state, and leaves out what they have heard. */
export class Reports {
  private told: Partial<LinkState> = {};
  private presence: LinkState['presence'] = [];
  private wasJustSynced = false;
  private wasHeldBack = false;
  private pauseMs = syncedEveryMs.least;
  private readonly pacedPresence: (presence: LinkState['presence']) => LinkState['presence'];

  /** @param onDue Something that was kept back can now be told. */
  constructor(private readonly onDue: () => void) {
    this.pacedPresence = paced(presenceEveryMs, onDue);
  }

  /** The next news is the whole state. */
  forget(): void {
    this.told = {};
  }

  /** @param tabs This browser's. A tab has no use for its own presence. */
  newsIn(state: LinkState, tabs: readonly string[]): Partial<LinkState> {
    const { told } = this;
    const others = state.presence.filter(({ tab }) => tabs.length > 1 || tab !== tabs[0]);
    if (!isSame(others, this.presence)) this.presence = others;
    const phase = this.phaseFor(state);
    // A tab reads the position only to see whether "Synced" holds for it too.
    const position = phase === 'synced' ? state.position : told.position;
    this.told = { ...state, phase, position, presence: this.pacedPresence(this.presence) };
    return Object.fromEntries(
      Object.entries(this.told).filter(([key, now]) => now !== told[key as never]),
    );
  }

  /** "Synced" may begin late, but ends at once. */
  private phaseFor({ phase }: LinkState): LinkState['phase'] {
    if (phase !== 'synced' || this.told.phase === 'synced') return phase;
    if (this.wasJustSynced && this.told.phase === 'syncing') {
      this.wasHeldBack = true;
      return 'syncing';
    }
    // The pause grows for as long as the edits keep coming.
    const { least, most } = syncedEveryMs;
    this.pauseMs = this.wasHeldBack ? Math.min(2 * this.pauseMs, most) : least;
    this.wasHeldBack = false;
    this.wasJustSynced = true;
    setTimeout(() => {
      this.wasJustSynced = false;
      this.onDue();
    }, this.pauseMs);
    return phase;
  }
}
