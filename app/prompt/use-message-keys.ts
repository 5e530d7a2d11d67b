import { newId } from '#core/model/ids';
import type { PromptMessage } from '#core/model/prompt';
import { useState } from 'react';
import { useView } from '../sheet/workbench-context';

const textOf = (message: PromptMessage): string =>
  'from' in message ? `from ${message.from}` : `${message.role} ${message.content.trim()}`;

/** Keys go by place, except that a field follows its message when others come or go elsewhere. */
export function useMessageKeys(messages: readonly PromptMessage[]): readonly string[] {
  const edits = useView((state) => state.editsElsewhere);
  const texts = messages.map(textOf);
  const [last, setLast] = useState(() => ({ texts, edits, keys: texts.map(() => newId()) }));
  if (edits === last.edits && JSON.stringify(texts) === JSON.stringify(last.texts))
    return last.keys;
  const isShifted = edits !== last.edits && texts.length !== last.texts.length;
  const unclaimed = [...last.texts];
  const keys = texts.map((text, index) => {
    const at = isShifted ? unclaimed.indexOf(text) : index;
    if (at >= 0) unclaimed[at] = '';
    return last.keys[at] ?? newId();
  });
  setLast({ texts, edits, keys });
  return keys;
}
