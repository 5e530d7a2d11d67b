import { editPrompt, promptOf, withReplay } from '#core/commands/prompt';
import { holdsConversations } from '#core/model/conversation/columns';
import type { Message, Prompt, PromptMessage, Replay } from '#core/model/prompt';
import { replayedColumns } from '#core/prompt/prompt';
import { ArrowUp, MessagesSquare, Plus, Trash2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Button, IconButton } from '../kit/Button';
import { SelectField } from '../kit/fields';
import { useAutosavedText } from '../sheet/use-autosaved-text';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { TemplateField } from './TemplateField';
import { useMessageKeys } from './use-message-keys';

type Rearrange = (change: (messages: readonly PromptMessage[]) => PromptMessage[]) => void;

interface FieldProps<Kind> {
  readonly message: Kind;
  readonly index: number;
  readonly rearrange: Rearrange;
}

interface WrittenProps extends Omit<FieldProps<Message>, 'rearrange'> {
  readonly count: number;
}

function WrittenField({ message, index, count }: WrittenProps): ReactNode {
  const workbench = useWorkbench();
  /** By the time that the text is stored, messages may have come or gone elsewhere. */
  const placeIn = (messages: readonly PromptMessage[], typed: string): number =>
    messages.length === count
      ? index
      : messages.findIndex(
          (each) =>
            'content' in each &&
            each.role === message.role &&
            [message.content.trim(), typed.trim()].includes(each.content.trim()),
        );
  const text = useAutosavedText(
    message.content,
    (draft, content) =>
      editPrompt(draft, ({ messages }) => {
        const [at, written] = [placeIn(messages, content), { ...message, content }];
        return {
          messages: at < 0 ? messages.toSpliced(index, 0, written) : messages.with(at, written),
        };
      }),
    { isMessageGone: (typed) => placeIn(promptOf(workbench.draft).messages, typed) < 0 },
  );
  const label = `${message.role === 'user' ? 'User' : 'Assistant'} message ${index + 1}`;
  return (
    <TemplateField label={label} rows={3} placeholder="Type {{ to insert a column" {...text} />
  );
}

function ReplayField({ message: { from }, index, rearrange }: FieldProps<Replay>): ReactNode {
  const names = useView((state) => state.columns).map(({ name }) => name);
  const isMissing = !names.includes(from);
  return (
    <SelectField
      label={`Message ${index + 1}: the conversation in`}
      hint="Replayed up to its last user message."
      error={isMissing ? `There is no column “${from}”. Choose another.` : undefined}
      value={from}
      options={(isMissing ? [from, ...names] : names).map((value) => ({ value, label: value }))}
      onChange={(name) => rearrange((all) => all.with(index, { from: name }))}
    />
  );
}

function MessageActions({ message, index, rearrange }: FieldProps<PromptMessage>): ReactNode {
  const moveUp = (): void =>
    rearrange((all) => all.toSpliced(index, 1).toSpliced(index - 1, 0, all[index] ?? message));
  return (
    <span className="prompt-message-actions">
      {index > 0 && (
        <IconButton icon={ArrowUp} label={`Move message ${index + 1} up`} onClick={moveUp} />
      )}
      <IconButton
        icon={Trash2}
        label={`Delete message ${index + 1}`}
        onClick={() => rearrange((all) => all.toSpliced(index, 1))}
      />
    </span>
  );
}

export function Messages({ prompt }: { prompt: Prompt }): ReactNode {
  const workbench = useWorkbench();
  const columns = useView((state) => state.columns);
  const { cases } = workbench.draft;
  const chats = useMemo(
    () => columns.filter((column) => holdsConversations(column, cases)),
    [columns, cases],
  );
  const keys = useMessageKeys(prompt.messages);
  const replayed = replayedColumns(prompt);
  const system = useAutosavedText(prompt.system ?? '', (draft, text) =>
    editPrompt(draft, () => ({ system: text || undefined })),
  );
  const rearrange: Rearrange = (change) =>
    workbench.dispatch((draft) =>
      editPrompt(draft, ({ messages }) => ({ messages: change(messages) })),
    );
  return (
    <>
      <TemplateField
        label="System prompt"
        rows={4}
        placeholder={
          replayed.length > 0
            ? 'Write one to replace the recorded system prompt'
            : 'What the model should do with each case'
        }
        {...system}
      />
      {prompt.messages.map((message, index) => (
        <div key={keys[index]} className="prompt-message">
          {'from' in message ? (
            <ReplayField message={message} index={index} rearrange={rearrange} />
          ) : (
            <WrittenField message={message} index={index} count={keys.length} />
          )}
          {prompt.messages.length > 1 && (
            <MessageActions message={message} index={index} rearrange={rearrange} />
          )}
        </div>
      ))}
      <div className="row wrapping">
        {chats
          .filter(({ name }) => !replayed.includes(name))
          .map(({ id, name }) => (
            <Button
              key={id}
              small
              icon={MessagesSquare}
              onClick={() =>
                workbench.dispatch((draft) => editPrompt(draft, (now) => withReplay(now, name)))
              }
            >
              Add the conversation in {name}
            </Button>
          ))}
        {(['user', 'assistant'] as const).map((role) => (
          <Button
            key={role}
            small
            icon={Plus}
            onClick={() => rearrange((all) => [...all, { role, content: '' }])}
          >
            Add {role} message
          </Button>
        ))}
      </div>
    </>
  );
}
