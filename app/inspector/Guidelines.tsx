import { changeSetting } from '#core/commands/settings';
import { Pencil, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, IconButton } from '../kit/Button';
import { useAutosavedText } from '../sheet/use-autosaved-text';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { LazyMarkdown } from './LazyMarkdown';
import { Section } from './Section';

export function Guidelines(): ReactNode {
  const stored = useView((state) => state.settings.guidelines ?? '');
  const field = useAutosavedText(stored, (draft, text) =>
    changeSetting(draft, 'guidelines', text.trim() === '' ? undefined : text),
  );
  const [isWriting, setWriting] = useState(false);
  const { canEdit } = useWorkbench();
  if (!stored && !isWriting) {
    return (
      canEdit && (
        <Button
          look="quiet"
          small
          icon={Plus}
          className="add-guidelines muted"
          onClick={() => setWriting(true)}
        >
          Add rating guidelines
        </Button>
      )
    );
  }
  if (!isWriting) {
    const edit = canEdit && (
      <IconButton icon={Pencil} label="Edit the guidelines" onClick={() => setWriting(true)} />
    );
    return (
      <Section title="Guidelines" aside={edit}>
        <div className="inspector-card guidelines">
          <LazyMarkdown text={stored} plain={<p className="verbatim">{stored}</p>} />
        </div>
      </Section>
    );
  }
  return (
    <Section title="Guidelines">
      <textarea
        className="input guidelines"
        aria-label="Rating guidelines"
        placeholder="What makes an output good or bad here? This shows with every case."
        dir="auto"
        autoFocus
        {...field}
        onBlur={() => {
          field.onBlur();
          setWriting(false);
        }}
      />
    </Section>
  );
}
