/** The last two steps of a suite's path, less a file name that says nothing. */
export function shortPath(suite: string): string {
  const steps = suite.split(/[\\/]/).filter(Boolean);
  if (steps.length > 1 && /^suite\.\w+$/i.test(steps.at(-1) ?? '')) steps.pop();
  return steps.slice(-2).join('/');
}

/** With no branch checked out, a commit's full hash stands for one. */
export function branchName(branch: string): string {
  return /^[\da-f]{40,64}$/.test(branch) ? `commit ${branch.slice(0, 7)}` : branch;
}
