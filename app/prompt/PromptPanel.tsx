import { editPrompt, promptOf } from '#core/commands/prompt';
import { isKept } from '#core/model/variants';
import { keptObjection } from '#core/prompt/readiness';
import { X } from 'lucide-react';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { Button, IconButton } from '../kit/Button';
import { Checkbox } from '../kit/fields';
import { focusSheet } from '../kit/focus';
import { onEscape } from '../kit/keys';
import { UnsharedNote } from '../links/UnsharedNote';
import { ModelPicker } from '../settings/ModelPicker';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { VariantNote } from '../variants/VariantNote';
import { ImportPrompt } from './ImportPrompt';
import { Messages } from './Messages';
import { PromptOptions } from './PromptOptions';
import { PromptPreview } from './PromptPreview';
import { PromptWarnings } from './PromptWarnings';
import './prompt.css';

function PromptFields(): ReactNode {
  const workbench = useWorkbench();
  const prompt = promptOf({
    settings: useView((state) => state.settings),
    columns: useView((state) => state.columns),
    cases: workbench.draft.cases,
  });
  return (
    <>
      <UnsharedNote of="prompt" />
      <ModelPicker
        value={prompt.model || undefined}
        onChange={(model) => workbench.dispatch((draft) => editPrompt(draft, () => ({ model })))}
      />
      <Messages prompt={prompt} />
      <PromptWarnings prompt={prompt} />
      {prompt.messages.length > 1 && (
        <Checkbox
          label="Turn by turn: the model answers each user message"
          checked={prompt.turnByTurn ?? false}
          onChange={(isOn) =>
            workbench.dispatch((draft) =>
              editPrompt(draft, () => ({ turnByTurn: isOn || undefined })),
            )
          }
        />
      )}
      <PromptOptions prompt={prompt} />
      <PromptPreview prompt={prompt} />
      <p className="muted">
        To test your own application instead:{' '}
        <Button small onClick={() => workbench.set({ dialog: { kind: 'request' } })}>
          Use an HTTP request
        </Button>
      </p>
    </>
  );
}

export default function PromptPanel(): ReactNode {
  const workbench = useWorkbench();
  const isFrozen = useView(({ settings }) => isKept(settings));
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => panel.current?.focus(), []);
  const close = (): void => {
    focusSheet();
    workbench.set({ isPromptOpen: false });
  };
  return (
    <section
      ref={panel}
      className="prompt-panel stack"
      aria-label="Prompt"
      tabIndex={-1}
      onKeyDown={onEscape(close)}
    >
      <header className="row">
        <h2 className="spacer">Prompt</h2>
        {!isFrozen && <ImportPrompt />}
        <IconButton icon={X} label="Close the prompt panel" onClick={close} />
      </header>
      <VariantNote />
      {/* Text that is being typed must not follow the cursor into another variant. */}
      {isFrozen ? (
        <p className="muted">{keptObjection}</p>
      ) : (
        <PromptFields key={workbench.variant} />
      )}
    </section>
  );
}
