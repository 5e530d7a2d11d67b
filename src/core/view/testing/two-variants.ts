import { setColumnsHidden } from '#core/commands/columns';
import { copyColumnToOutputs } from '#core/commands/outputs';
import { type NewQuestion } from '#core/commands/questions';
import { saveQuestion } from '#core/commands/testing/at-once';
import { addVariant, renameVariant } from '#core/commands/variants';
import { draftOf } from '#core/coverage/testing/draft';
import type { Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { UndoHistory } from '#core/model/edits/undo';

const rows = [
  { country: 'Perú', gold: 'Lima', a: 'Lima', b: 'Lima' },
  { country: '日本', gold: '東京', a: '京都', b: '東京' },
  { country: 'Norge', gold: 'Oslo', a: 'Bergen', b: 'Tromsø' },
  { country: 'Chile', gold: 'Santiago', a: 'Santiago', b: 'Valparaíso' },
];

/**
 * Four cases, with the variants "small" and "large", the criterion "Right", and the questions "Tone"
 * and "Note" about an output and "Region" about the case.
 */
export function twoVariants() {
  const right = { name: 'Right', expected: { column: 'gold' } };
  const small = draftOf(['country', 'gold', 'a', 'b'], rows, [right]);
  const history = new UndoHistory();
  const perform = <Made extends Edit>(on: Draft, command: (draft: Draft) => Made): Made => {
    const edit = small.editIn(on.variant, command);
    history.perform(small, edit);
    return edit;
  };
  const ask = (question: NewQuestion) =>
    perform(small, (it) => saveQuestion(it, question)).question;
  const large = small.of(perform(small, (it) => addVariant(it, 'large')).variant.id);
  perform(small, (it) => renameVariant(it, 'small'));
  perform(small, (it) => copyColumnToOutputs(it, { kind: 'column', column: 'a' }));
  perform(large, (it) => copyColumnToOutputs(it, { kind: 'column', column: 'b' }));
  perform(small, (it) => setColumnsHidden(it.columns.slice(2), true));
  const tone = ask({ name: 'Tone', about: 'output', kind: 'scale', min: 1, max: 5 });
  const note = ask({ name: 'Note', about: 'output', kind: 'text' });
  const region = ask({
    name: 'Region',
    about: 'case',
    columns: ['country'],
    kind: 'choice',
    options: ['Europe', 'Asia', 'América'],
  });
  return { small, large, history, perform, ask, tone, note, region };
}
