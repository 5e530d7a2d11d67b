import { slugOf } from '#core/ci-export/ci-files';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Banner } from '../kit/Banner';
import { useView, useWorkbench } from '../sheet/workbench-context';

/** What the zip for CI would overwrite, for a dataset that is in a repository already. */
export function ReplacedNote(): ReactNode {
  const workbench = useWorkbench();
  const isLinked = useView(({ link }) => link !== undefined);
  if (isLinked) {
    return (
      <Banner label="Already in a repository">
        The zip is a copy in evals/{slugOf(workbench.draft.settings.name)}. It replaces what is
        there, and will not follow the sheet as the linked folder does.
      </Banner>
    );
  }
  const update = (): void => workbench.set({ dialog: { kind: 'update' } });
  return (
    <Banner
      label="Already in a repository"
      actions={
        workbench.canEdit && (
          <Button small onClick={update}>
            Update from a suite first
          </Button>
        )
      }
    >
      Unzipping replaces the repository’s suite and cases, so changes made there are lost.
    </Banner>
  );
}
