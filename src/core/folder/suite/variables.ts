// A dataset can come from anyone's file, so only the suite on disk may say which environment
// variable is sent to which host. The sheet writes only the variables that For CI would.
import type { Setup } from '#core/model/dataset';
import { valueIn, withValue } from '#core/model/entries';
import { baseUrlOf, originOf } from '#core/services/addresses';
import { suiteModel, variableFor } from '#core/suite/dataset-calls';
import { outputsOf } from '#core/suite/outputs';
import type { Suite } from '#core/suite/suite';

/** The setup with the variables that `source` has in the same places, or with none. */
export function withVariablesOf<Given extends Setup>(
  setup: Given,
  source: Setup | undefined,
): Given {
  const secret = ['request', 'auth', 'secretEnv'];
  const copied = <Item extends object>(
    item: Item,
    from: object | undefined,
    path: string[],
  ): Item => (valueIn(item, path.slice(0, -1)) ? withValue(item, path, valueIn(from, path)) : item);
  const { models = {}, others = {} } = setup.settings;
  const paths = [
    secret,
    ...Object.keys(others).map((id) => ['others', id, ...secret]),
    ...Object.keys(models).map((name) => ['models', name, 'apiKeyEnv']),
  ];
  return {
    ...setup,
    settings: paths.reduce((each, path) => copied(each, source?.settings, path), setup.settings),
    columns: setup.columns.map((column) => {
      const same = source?.columns.find(({ id }) => id === column.id);
      return copied(column, same, ['retrieval', ...secret]);
    }),
  };
}

/** Each variable that the suite sends somewhere under a name of its own choice. */
function chosenIn(suite: Suite): string[] {
  const sending = (
    variable: string | undefined,
    usual: string | undefined,
    url: string,
  ): string | [] =>
    variable === undefined || variable === usual
      ? []
      : `${variable} sent to ${originOf(url) ?? url}`;
  const requests = [
    ...outputsOf(suite).flatMap(([, { http }]) => http ?? []),
    ...Object.values(suite.columns ?? {}).map(({ request }) => request),
  ];
  return [
    ...Object.values(suite.models ?? {}).flatMap((model) =>
      sending(model.apiKeyEnv, suiteModel(model).apiKeyEnv, baseUrlOf(model)),
    ),
    ...requests.flatMap(({ url, auth }) => sending(auth?.secretEnv, variableFor(url), url)),
  ];
}

export function objectionToVariables(suite: Suite, written?: Suite): string | undefined {
  const allowed = written ? chosenIn(written) : [];
  const added = chosenIn(suite).find((each) => !allowed.includes(each));
  return added && `The sheet cannot have ${added}. Undo this, and make the edit in the suite file.`;
}
