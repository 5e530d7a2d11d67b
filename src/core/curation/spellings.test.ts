import { expect, test } from 'vitest';
import { findSpellings } from './spellings';

test('case and spacing make a variant; accents and split numbers do not', () => {
  const values = ['log in ', 'log in ', 'Login', 'log\u00a0in', 'STRASSE', 'Straße', 'Straße'];
  const others = ['si', 'sí', '1 2', '12', '', ' '];
  const groups = findSpellings([...values, ...others].map((value) => ['same', value]));
  expect(
    groups.map(({ place, spellings }) => [place, ...spellings.map(({ value }) => value)]),
  ).toEqual([
    [1, 'Login', 'log in ', 'log\u00a0in'],
    [1, 'Straße', 'STRASSE'],
  ]);
});
