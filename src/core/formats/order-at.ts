const digits = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

/** The key that `ordersBetween` gives this place in a new list: a0 to az, b00 to bzz, and so on. */
export function orderAt(place: number): string {
  let [rest, length] = [place, 1];
  for (let count = digits.length; rest >= count; count *= digits.length, length++) rest -= count;
  let key = '';
  for (; key.length < length; rest = Math.floor(rest / digits.length))
    key = digits.charAt(rest % digits.length) + key;
  return String.fromCharCode(0x60 + length) + key;
}
