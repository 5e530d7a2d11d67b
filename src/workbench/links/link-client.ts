import type { Answer, LinkMessage, Question } from '#core/folder/link/messages';
import { newId } from '#core/model/ids';
import { messageOf, Problem } from '#core/model/problem';

interface LinkClientOptions<Report> {
  /** Runs the link, once no other tab does. */
  readonly keep: (signal: AbortSignal) => Promise<never>;
  readonly onReport: (report: Report) => void;
  /** A worker has taken the link over. */
  readonly onReady?: () => void;
  readonly onFailure: (problem: string) => void;
}

/** A tab's end of a link that any one tab may be running. It waits for its own turn to run it. */
export class LinkClient<Request, Report> {
  readonly channel: BroadcastChannel;
  private readonly ended = new AbortController();
  readonly signal = this.ended.signal;
  private readonly waiting = new Map<string, [Question<Request>, (answer: Answer) => void]>();
  /** Why no request can be answered any more. */
  private failure: string | undefined;

  constructor(name: string, { keep, onReport, onReady, onFailure }: LinkClientOptions<Report>) {
    const { signal } = this;
    this.channel = new BroadcastChannel(name);
    this.channel.onmessage = ({ data }: MessageEvent<LinkMessage<Request, Report>>) => {
      if (data.kind === 'ready') {
        for (const [question] of this.waiting.values())
          this.post({ kind: 'question', ...question });
        onReady?.();
      } else if (data.kind === 'report') {
        if (data.answer) this.settle(data.answer);
        onReport(data);
      }
    };
    this.post({ kind: 'hello' });
    navigator.locks
      .request(name, { signal }, () => keep(signal))
      .catch((error: unknown) => {
        if (signal.aborted) return;
        this.fail(messageOf(error));
        onFailure(messageOf(error));
      });
  }

  async ask(request?: Request): Promise<unknown> {
    if (this.failure !== undefined) throw new Problem(this.failure);
    const { reply, failure } = await new Promise<Answer>((settle) => {
      const question = { id: newId(), request };
      this.waiting.set(question.id, [question, settle]);
      this.post({ kind: 'question', ...question });
    });
    if (failure !== undefined) throw new Problem(failure);
    return reply;
  }

  /** @param reason What open and later questions are answered with. */
  end(reason: string): void {
    this.ended.abort();
    this.channel.close();
    this.fail(reason);
  }

  private post(message: LinkMessage<Request, Report>): void {
    this.channel.postMessage(message);
  }

  private settle(answer: Answer): void {
    this.waiting.get(answer.id)?.[1](answer);
    this.waiting.delete(answer.id);
  }

  private fail(failure: string): void {
    this.failure = failure;
    for (const id of [...this.waiting.keys()]) this.settle({ id, failure });
  }
}
