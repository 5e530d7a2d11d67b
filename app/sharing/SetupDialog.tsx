import { describeSource, fieldLines, sourceOf } from '#core/evals/versions';
import { columnNamesOf } from '#core/model/names';
import { hasVariants, settingsIn, variantsOf } from '#core/model/variants';
import type { ReactNode } from 'react';
import { Dialog } from '../kit/Dialog';
import { useView } from '../sheet/workbench-context';

function Part({ title, text }: { readonly title: string; readonly text: string }): ReactNode {
  return (
    <section className="inspector-card" aria-label={title}>
      <strong>{title}</strong>
      <p className="verbatim">{text}</p>
    </section>
  );
}

/** What makes and grades the outputs, for a member who cannot open the forms that edit it. */
export default function SetupDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const settings = useView((state) => state.settings);
  const names = columnNamesOf(useView((state) => state.columns));
  const criteria = useView((state) => state.criteria);
  return (
    <Dialog
      title="Prompt and criteria"
      description="Only editors can change these."
      width={720}
      onClose={onClose}
    >
      {/* It has no controls, and the keyboard must be able to scroll it. */}
      <div className="stack" role="group" aria-label="Definitions" tabIndex={0}>
        {variantsOf(settings).map(({ id, name }) => (
          <Part
            key={id}
            title={hasVariants(settings) ? `Variant ${name}` : 'Outputs'}
            text={describeSource(sourceOf(settingsIn(settings, id)), names, settings.models ?? {})}
          />
        ))}
        {criteria.map(({ id, config: { name, ...definition } }) => (
          <Part key={id} title={`Criterion ${name}`} text={fieldLines(definition).join('\n')} />
        ))}
      </div>
    </Dialog>
  );
}
