import { callsInPlaceOfText } from '#core/model/conversation/reply';
import { cellOf, columnSourceOf, type Case } from '#core/model/dataset';
import { whyOutdated } from '#core/prompt/origin';
import { describeOutput } from '#core/prompt/usage';
import { useState, type ReactNode } from 'react';
import { useViews } from '../conversation/use-views';
import { Button } from '../kit/Button';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { OutputText } from './OutputText';
import { Section } from './Section';

export function OutputSection({ testCase }: { readonly testCase: Case }): ReactNode {
  const { id, output } = testCase;
  const workbench = useWorkbench();
  const outdated = useView(() => whyOutdated(testCase, workbench.draft));
  const models = useView((state) => state.settings.models);
  const [isRaw, setRaw] = useState(false);
  const source = useView(({ settings }) => columnSourceOf(settings));
  const views = useViews(!!source?.reply || !!output?.toolCalls?.length);
  const isOnlyCalls = !!output && !!callsInPlaceOfText(output);
  const aside = output && (
    <>
      {outdated && <span className="inspector-flag">Out of date</span>}
      {views && source?.reply && (
        <views.OutputCaseButton
          id={id}
          column={source.column}
          output={output}
          cell={cellOf(testCase, source.column)}
        />
      )}
      <Button look="quiet" small aria-pressed={isRaw} onClick={() => setRaw(!isRaw)}>
        Raw
      </Button>
    </>
  );
  return (
    <Section title="Output" aside={aside}>
      {output && views && !isRaw && <views.ReplySteps key={`${id} steps`} testCase={testCase} />}
      {!output ? (
        <p className="muted">
          No output yet.
          {!workbench.limitedTo && ' Press Output, or choose “Use as outputs” in a column’s menu.'}
        </p>
      ) : output.error !== undefined ? (
        <p className="inspector-output failed">No output was made: {output.error}</p>
      ) : (
        (isRaw || !isOnlyCalls) && (
          <OutputText key={`${id} ${workbench.variant}`} text={output.text} isRaw={isRaw} />
        )
      )}
      {isRaw && output?.toolCalls && !isOnlyCalls && (
        <p className="verbatim mono">
          {output.toolCalls.map((call) => `${call.name}(${call.arguments})`).join('\n')}
        </p>
      )}
      {output?.earlierTurns && (
        <details>
          <summary>Earlier answers</summary>
          {output.earlierTurns.map((text, index) => (
            <OutputText key={`${id} ${index}`} text={text} isRaw={isRaw} />
          ))}
        </details>
      )}
      {output?.latencyMs !== undefined && (
        <p className="field-note">{describeOutput(output, models)}</p>
      )}
      {outdated && <p className="muted">{outdated}</p>}
    </Section>
  );
}
