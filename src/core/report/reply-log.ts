import type { Output } from '#core/model/dataset';
import { listOf, type List } from '#core/model/lists/list';

export type ReplyMeasures = Pick<
  Output,
  'modelName' | 'latencyMs' | 'inputTokens' | 'outputTokens'
>;

const pageSize = 1024;
const [model, latency, input, output, width] = [0, 1, 2, 3, 4];

const given = (figure: number): number | undefined => (Number.isNaN(figure) ? undefined : figure);

/** What each of the judges' replies took, at 32 bytes a reply. */
export class ReplyLog {
  private length = 0;
  private readonly models: (string | undefined)[] = [];
  private readonly pages: Float64Array[] = [];

  push({ modelName, latencyMs = NaN, inputTokens = NaN, outputTokens = NaN }: ReplyMeasures): void {
    if (!this.models.includes(modelName)) this.models.push(modelName);
    const row = this.length++ % pageSize;
    if (row === 0) this.pages.push(new Float64Array(pageSize * width));
    const figures = [this.models.indexOf(modelName), latencyMs, inputTokens, outputTokens];
    this.pages.at(-1)?.set(figures, row * width);
  }

  get asArrived(): List<ReplyMeasures> {
    return listOf(this.length, (place) => this.replyAt(place));
  }

  /** In a fixed order, so that the sum of costs rounds alike however the replies arrived. */
  get bySize(): List<ReplyMeasures> {
    const tokens = (place: number, field: number): number => this.figure(place, field) || 0;
    const nameAt = (place: number): string => String(this.models[this.figure(place, model)]);
    const places = Uint32Array.from({ length: this.length }, (_, place) => place).sort(
      (a, b) =>
        tokens(a, input) - tokens(b, input) ||
        tokens(a, output) - tokens(b, output) ||
        (nameAt(a) < nameAt(b) ? -1 : 1),
    );
    return listOf(this.length, (at) => this.replyAt(places[at] as number));
  }

  private figure(place: number, field: number): number {
    return this.pages[Math.floor(place / pageSize)]?.[(place % pageSize) * width + field] as number;
  }

  private replyAt(place: number): ReplyMeasures {
    return {
      modelName: this.models[this.figure(place, model)],
      latencyMs: given(this.figure(place, latency)),
      inputTokens: given(this.figure(place, input)),
      outputTokens: given(this.figure(place, output)),
    };
  }
}
