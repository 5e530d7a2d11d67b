import { objectionToVariantName } from '#core/commands/variants';
import { holdsConversations } from '#core/model/conversation/columns';
import { columnSourceOf, type ColumnId, type ColumnSource } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { limits } from '#core/model/limits';
import { modelNamed } from '#core/model/models';
import { titleOf } from '#core/model/names';
import { foldedName, variantsOf } from '#core/model/variants';
import { nextRunSource } from '#core/prompt/origin';
import type { Copy } from '#core/variants/adding';
import { freeVariantName, likelyNextColumn, presentName } from '#core/variants/naming';
import { addVariantFrom } from '#workbench/runs/variant-actions';
import { useMemo, useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { RadioGroup, SelectField, TextField } from '../kit/fields';
import { ModelPicker } from '../settings/ModelPicker';
import { useView, useWorkbench } from '../sheet/workbench-context';

type Kind = Copy['source']['kind'];

const kinds: { value: Kind; label: string }[] = [
  { value: 'prompt', label: 'A prompt and a model' },
  { value: 'request', label: 'An HTTP request' },
  { value: 'column', label: 'A column of recorded outputs' },
];

/** The column is read the way the copied variant reads its own, if it holds the same kind of text. */
function sourceFor(draft: Draft, column: ColumnId): ColumnSource {
  const { jsonPath, empty } = columnSourceOf(draft.settings) ?? {};
  const source = { kind: 'column', column, ...(empty && { empty }) } as const;
  const isChat = holdsConversations({ id: column }, draft.cases);
  const first = draft.cases.find(({ cells }) => cells[column])?.cells[column] ?? '';
  if (jsonPath && /^\s*[[{]/.test(first)) return { ...source, jsonPath };
  return isChat ? { ...source, reply: 'last' } : source;
}

export default function VariantDialog({ onClose }: { onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const { draft } = workbench;
  const settings = useView((state) => state.settings);
  const [kind, setKind] = useState<Kind>(
    columnSourceOf(settings)
      ? 'column'
      : nextRunSource(settings) === 'request'
        ? 'request'
        : 'prompt',
  );
  const [column, setColumn] = useState(likelyNextColumn(draft)?.id ?? '');
  const [model, setModel] = useState(settings.prompt?.model ?? '');
  const [typedName, setName] = useState<string>();
  const [ownName, setOwnName] = useState(() => presentName(draft));
  const fromColumn = useMemo(() => sourceFor(draft, column), [draft, column]);

  const isFirstUnnamed = !settings.variants;
  const wanted = {
    column: draft.columnTitle(column),
    prompt: modelNamed(settings.models, model)?.model,
    request: settings.request ? undefined : 'request',
  }[kind];
  const name = typedName ?? freeVariantName(draft, wanted ?? ownName, ownName.trim());
  const firstName = isFirstUnnamed ? ownName : undefined;
  const ownObjection = objectionToVariantName(draft, ownName, draft.variant);
  const objection =
    foldedName(name) === foldedName(ownName)
      ? 'The two variants need different names.'
      : objectionToVariantName(draft, name);
  const isFull = variantsOf(settings).length >= limits.variants;
  const isReady = !objection && !ownObjection && !isFull && (kind !== 'column' || column !== '');
  const add = (): void => {
    if (!isReady) return;
    onClose();
    const source = kind === 'column' ? fromColumn : { kind };
    void addVariantFrom(workbench, { name, firstName, source, model });
  };
  return (
    <Dialog
      title="Add a variant"
      description={`It starts as a copy of ${isFirstUnnamed ? 'the present source' : `“${ownName}”`}, and gets its own outputs, verdicts and ratings under the same criteria.`}
      onClose={onClose}
      onSubmit={add}
      footer={<SubmitButton disabled={!isReady}>Add variant</SubmitButton>}
    >
      {isFull && (
        <Failure
          label="Cannot add"
          message={`A dataset holds at most ${limits.variants} variants. Delete one first.`}
        />
      )}
      <RadioGroup label="Outputs from" value={kind} options={kinds} onChange={setKind} />
      {kind === 'column' && (
        <SelectField
          label="Column"
          value={column}
          options={draft.columns.map((each) => ({ value: each.id, label: titleOf(each) }))}
          onChange={setColumn}
        />
      )}
      {kind === 'prompt' && <ModelPicker value={model || undefined} onChange={setModel} />}
      <TextField label="Name" value={name} error={objection} onChange={setName} />
      {isFirstUnnamed && (
        <TextField
          label="Call the present outputs"
          value={ownName}
          error={ownObjection}
          onChange={setOwnName}
        />
      )}
    </Dialog>
  );
}
