import type { Case, VariantId } from '#core/model/dataset';
import { FirstFew } from '#core/model/lists/first-few';
import { caseIn } from '#core/model/variants';
import { counted } from '#core/model/wording';
import { watchPrompt, watchRequest, type Watch } from '#core/prompt/warnings';
import { needsOutput, produces, type Source } from '#core/run/produce';

export interface NamedSource extends Source {
  readonly name: string;
  readonly variant: VariantId;
}

interface Surveyed {
  readonly source: Source;
  readonly others: readonly NamedSource[];
  /** Of the others. */
  readonly graded: readonly NamedSource[];
  readonly criteria: number;
  readonly repeat: number;
  /** The outputs are in a column, so no row is too blank to have one. */
  readonly isRecorded: boolean;
}

/** One variant, with the outputs and verdicts that each of its cases takes. */
interface Lane {
  readonly source: Source;
  readonly other?: NamedSource;
  readonly watch?: Watch<string>;
  readonly outputs: number;
  readonly verdicts: number;
}

function watchOf({ prompt, request, columns }: Source): Watch<string> | undefined {
  if (request) return watchRequest(request, columns);
  if (!prompt) return undefined;
  const { see, warnings } = watchPrompt(prompt, columns);
  return {
    see,
    warnings: () =>
      warnings().map(({ text, sentAsText }) =>
        sentAsText ? `${text} To replay it, put { from: ${sentAsText} } among the messages.` : text,
      ),
  };
}

/** How much work the cases are, and what must be said of them before a call is paid for. */
export class Survey {
  readonly totals = { outputs: 0, verdicts: 0 };
  private readonly blank = new FirstFew();
  private readonly lanes: readonly Lane[];

  constructor(private readonly run: Surveyed) {
    const laneOf = (source: Source, other?: NamedSource): Lane => ({
      source,
      other,
      watch: watchOf(source),
      outputs: produces(source) ? run.repeat : 0,
      verdicts: !other || run.graded.includes(other) ? run.repeat * run.criteria : 0,
    });
    this.lanes = [laneOf(run.source), ...run.others.map((each) => laneOf(each, each))];
  }

  see(testCase: Case): void {
    if (!this.run.isRecorded && !needsOutput(this.run.source, testCase))
      this.blank.add(testCase.id);
    for (const { source, other, watch, outputs, verdicts } of this.lanes) {
      watch?.see(testCase);
      const own = other ? caseIn(testCase, other.variant) : testCase;
      if (!own.output && !needsOutput(source, own)) continue;
      this.totals.outputs += outputs;
      this.totals.verdicts += verdicts;
    }
  }

  get notices(): string[] {
    const { count, listed } = this.blank;
    if (count === 0) return [];
    return [`Skipped ${counted(count, 'blank row')}: ${listed}. To run one, mark it as must-pass.`];
  }

  /** Why a pass may mean less than it seems to. */
  get cautions(): string[] {
    return this.lanes.flatMap(({ other, watch }) =>
      (watch?.warnings() ?? []).map((text) => (other ? `${other.name}: ${text}` : text)),
    );
  }
}
