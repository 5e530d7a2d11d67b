export const exitCodes = { done: 0, gateFailed: 1, couldNotRun: 2 } as const;
