import { comparable } from '#core/model/conversation/as-text';
import { answerAt, inVariant } from '#core/sharing/format/fields';
import { valueText, type Place } from '#core/sharing/losses/places';
import { holdsOutputs } from '#core/model/dataset';
import type { Workbench } from '#workbench/session/workbench';
import { notify, notifyFailure } from '#workbench/session/notices';
import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { TextDiff } from '../evals/TextDiff';
import { Button } from '../kit/Button';
import { useWorkbench } from '../sheet/workbench-context';

const longestShown = 20_000;
/** Two shorter texts are easier to compare as they are. */
const shortestMarked = 80;

/** “Label first” leaves the data and one's own answers on show. */
function isHidden({ labelFirst, viewer, sheet }: Workbench, { kind, path }: Place): boolean {
  if (!labelFirst) return false;
  const [field, column = ''] = inVariant(path).rest;
  if (kind !== 'case') return field !== 'guidelines';
  if (field !== 'cells') return answerAt(path)?.rater !== viewer;
  return labelFirst === 'expected' && holdsOutputs(sheet.draft.settings, column);
}

interface Props {
  readonly place: Place;
  readonly value: unknown;
}

interface LostValueProps extends Props {
  readonly name: string;
  /** Follows the name. */
  readonly detail?: ReactNode;
  /** A value to show the differences from. */
  readonly against?: unknown;
}

export function LostValue({ place, value, name, detail, against }: LostValueProps): ReactNode {
  const workbench = useWorkbench();
  const textOf = (each: unknown): string => valueText(workbench.sheet.draft, place, each);
  const [before, after] = comparable(textOf(against ?? value), textOf(value)).map((text) =>
    text.length > longestShown ? `${text.slice(0, longestShown)}…` : text,
  ) as [string, string];
  const absence = isHidden(workbench, place) ? 'Hidden while you label first' : !after && 'Empty';
  return (
    <>
      <span className="lost-author">
        <bdi>{name}</bdi>
        {detail && <span className="muted"> · {detail}</span>}
      </span>
      {/* A long text scrolls, which a keyboard must be able to do. */}
      <div className="text-diff" dir="auto" role="group" aria-label={name} tabIndex={0}>
        {absence ? (
          <em className="muted">{absence}</em>
        ) : (
          <TextDiff before={after.length < shortestMarked ? after : before} after={after} />
        )}
      </div>
    </>
  );
}

export function CopyValue({ place, value }: Props): ReactNode {
  const workbench = useWorkbench();
  const text = valueText(workbench.sheet.draft, place, value);
  if (!text || isHidden(workbench, place)) return null;
  const copy = (): void =>
    void navigator.clipboard.writeText(text).then(() => notify({ text: 'Copied.' }), notifyFailure);
  return (
    <Button small icon={Copy} onClick={copy}>
      Copy
    </Button>
  );
}
