import { database } from './database';
import { createDataset } from './datasets';
import { loadDataset } from './journal';
import { allVerdicts } from './verdicts';

export async function duplicateDataset(id: string, name: string): Promise<string> {
  const { content } = (await loadDataset(id)).draft;
  return createDataset(
    { ...content, settings: { ...content.settings, name } },
    { verdicts: await allVerdicts(id), results: (await database.summaries.get(id))?.results },
  );
}
