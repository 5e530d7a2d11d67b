import { shallow } from 'zustand/vanilla/shallow';
import type { StoreApi } from 'zustand/vanilla';
import type { Frozen } from '#core/evals/model';
import type { RaterId } from '#core/model/dataset';
import type { Rater } from '#core/model/labels/ratings';
import { limitIn, type LimitedRole } from '#core/sharing/link/role';
import type { Sheet } from './sheet';
import type { ViewState } from './state';

/** Who the user is in a sheet, and what they may do there. */
export abstract class SheetUser {
  abstract readonly sheet: Sheet;
  abstract readonly frozen: Frozen | undefined;
  abstract readonly store: StoreApi<ViewState>;
  #rater: Rater | undefined;

  /** Set while the user's role in a shared dataset keeps them from editing it. */
  get limitedTo(): LimitedRole | undefined {
    return limitIn(this.store.getState().share);
  }

  /** Nothing can be run, and neither the prompt nor the criteria can be changed. */
  get isReadOnly(): boolean {
    return this.sheet.isReadOnly || !!this.limitedTo;
  }

  /** Whether the cases, and all else that is not the layout, can be changed. */
  get canEdit(): boolean {
    return !this.frozen && !this.limitedTo;
  }

  get canAnswer(): boolean {
    return !this.frozen && this.limitedTo !== 'viewer';
  }

  /** A member is who the server knows them as, whatever becomes of the browser's profile. */
  get rater(): Rater {
    const { preferences, share } = this.store.getState();
    const { rater } = preferences;
    const now = share
      ? { ...rater, id: share.me.rater, name: share.me.name }
      : { ...rater, id: this.viewer };
    // A view that selects it would render without end if each read gave a new object.
    if (!this.#rater || !shallow(this.#rater, now)) this.#rater = now;
    return this.#rater;
  }

  get viewer(): RaterId {
    const { preferences, share } = this.store.getState();
    const dataset = this.frozen?.datasetId ?? this.sheet.id;
    return share?.me.rater ?? preferences.raterIn?.[dataset] ?? preferences.rater.id;
  }
}
