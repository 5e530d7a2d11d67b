import type { Eval, Run, Version } from '#core/evals/model';
import { describeSource } from '#core/evals/versions';
import { atPresentAddresses } from '#core/services/connections';
import { annotateVersion } from '#workbench/runs/evals';
import { Ellipsis, Pencil, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../kit/Button';
import { DataTable } from '../kit/DataTable';
import { Menu, MenuItem } from '../kit/Menu';
import { TimeAgo } from '../kit/TimeAgo';
import { useCredentials } from '../settings/use-connections';
import { NoteField } from './NoteField';
import { Rate } from './Rate';
import { useCanEdit } from './team';
import { TextDiff } from './TextDiff';

const columns = ['Version', 'Change', 'Hypothesis', 'Result', 'Decision', { unseen: 'Actions' }];

interface VersionLogProps {
  readonly theEval: Eval;
  readonly runs: readonly Run[];
  readonly onRun: (version: Version) => void;
  readonly onEdit: (from: Version) => void;
}

function VersionRow({
  theEval,
  runs,
  onRun,
  onEdit,
  version,
}: VersionLogProps & { version: Version }): ReactNode {
  const { number, hypothesis = '', result = '', decision = '' } = version;
  const canEdit = useCanEdit();
  const models = atPresentAddresses(theEval.models, useCredentials()?.connections ?? []);
  const textOf = ({ source, columnNames }: Version): string =>
    describeSource(source, columnNames, models);
  const previous = theEval.versions.findLast((each) => each.number < number) ?? version;
  const figures = runs.find((run) => run.version === number && run.figures)?.figures;
  const note = (field: 'hypothesis' | 'result') => (text: string) =>
    annotateVersion(theEval, version, { [field]: text });
  return (
    <tr>
      <th scope="row" className="unbroken">
        v{number}
        <p className="field-note">
          <TimeAgo time={version.createdAt} />
        </p>
      </th>
      <td>
        <div
          className="text-diff"
          tabIndex={0}
          role="group"
          aria-label={`Changes in version ${number}`}
        >
          <TextDiff before={textOf(previous)} after={textOf(version)} />
        </div>
      </td>
      <td>
        <NoteField
          label={`Hypothesis of version ${number}`}
          placeholder="What should it improve?"
          stored={hypothesis}
          onSave={note('hypothesis')}
        />
      </td>
      <td>
        {figures ? <Rate figures={figures.all} /> : <span className="muted">Not run</span>}
        <NoteField
          label={`Result of version ${number}`}
          placeholder="What happened?"
          stored={result}
          onSave={note('result')}
        />
      </td>
      <td>
        <select
          className="input"
          aria-label={`Decision on version ${number}`}
          value={decision}
          disabled={!canEdit}
          onChange={({ target }) =>
            annotateVersion(theEval, version, {
              decision: (target.value || undefined) as Version['decision'],
            })
          }
        >
          <option value="">Undecided</option>
          <option value="kept">Kept</option>
          <option value="discarded">Discarded</option>
        </select>
      </td>
      <td>
        {canEdit && (
          <Menu
            align="end"
            trigger={<IconButton icon={Ellipsis} label={`Actions for version ${number}`} />}
          >
            <MenuItem icon={Play} onSelect={() => onRun(version)}>
              Run this version
            </MenuItem>
            <MenuItem icon={Pencil} onSelect={() => onEdit(version)}>
              Start a new version from it
            </MenuItem>
          </Menu>
        )}
      </td>
    </tr>
  );
}

export function VersionLog(props: VersionLogProps): ReactNode {
  return (
    <section className="stack" aria-label="Log">
      <h2>Log</h2>
      <DataTable label="Versions" className="version-log" columns={columns}>
        {props.theEval.versions.toReversed().map((version) => (
          <VersionRow key={version.id ?? version.number} {...props} version={version} />
        ))}
      </DataTable>
    </section>
  );
}
