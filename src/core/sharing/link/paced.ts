/**
 * Gives a function that lets a changing value through at most once in `everyMs`, and meanwhile
 * returns the last one. `onDue` is the time to ask again.
 */
export function paced<Value>(everyMs: number, onDue: () => void): (value: Value) => Value {
  let last: Value;
  let isWaiting = false;
  return (value) => {
    if (isWaiting || value === last) return last;
    isWaiting = true;
    setTimeout(() => {
      isWaiting = false;
      onDue();
    }, everyMs);
    return (last = value);
  };
}
