import type { Column, Criterion, JudgeVersion } from '#core/model/dataset';
import type { CriterionConfig } from '../criterion';
import { prepareInputs } from './verdict-keys';

const versionsKept = 50;

/** A judge's versions from the oldest, with `config` among them. A rule that comes back is no new one. */
export function versionsOf(
  criterion: Criterion,
  columns: readonly Column[],
  config: CriterionConfig = criterion.config,
): { versions: readonly JudgeVersion[]; current?: JudgeVersion } {
  const keyOf = (each: CriterionConfig): string =>
    prepareInputs({ ...criterion, config: each }, columns).key;
  const versions = [...(criterion.versions ?? [])];
  let current: JudgeVersion | undefined;
  for (const each of new Set([criterion.config, config])) {
    if (each.type !== 'judge') continue;
    const [key, last] = [keyOf(each), versions.at(-1)?.number];
    const from = current?.number ?? last;
    current = versions.find((version) => keyOf(version.config) === key);
    if (!current) versions.push((current = { number: (last ?? 0) + 1, from, config: each }));
  }
  return { versions: versions.slice(-versionsKept), current };
}
