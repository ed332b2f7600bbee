import { describe, expect, it } from 'vitest';
import { maskSecrets } from '../../server/src/base/secrets';
import { quotedEnd, shorten } from '../../server/src/base/wording';
import { clip } from '../../server/src/traces/trace';

// Put together here, so that no scanner takes this file for a leak.
const VALUE = 'Q7W3E9R5T2Y8U4K6P'.repeat(3);
const PART_OF_VALUE = /[QWERTYUK]\d[WERTYUKP]/;
const filler = (length: number) => ' a'.repeat(length).slice(-length);

describe.each([
  ['a key', `ghp_${VALUE}`],
  ['a setting', `DB_PASSWORD=${VALUE}`],
  ['a quoted field', `"token": "${VALUE}"`],
  ['a URL', `postgres://ann:${VALUE}@db`],
  ['a private key', `BEGIN RSA PRIVATE KEY${'-'.repeat(5)}\n${`${VALUE}\n`.repeat(6)}-`],
])('no part of %s survives', (_, secret) => {
  const offsets = Array.from({ length: secret.length + 2 }, (_, offset) => offset);
  const leaks = (shortened: (offset: number) => string) =>
    offsets.map((offset) => maskSecrets(shortened(offset))).filter((text) => PART_OF_VALUE.test(text));

  it('either cut in a long output', () => {
    expect(leaks((offset) => clip(`${filler(1500 - offset)}\n${secret}\n${filler(4000)}`))).toEqual([]);
    expect(leaks((offset) => clip(`${filler(4000)}\n${secret}\n${filler(1500 - offset)}`))).toEqual([]);
  });

  it('the cut in a message', () => {
    expect(leaks((offset) => shorten(`Use ${secret} now`, offset + 2))).toEqual([]);
    expect(leaks((offset) => quotedEnd(`Use ${secret} now`, offset + 2))).toEqual([]);
  });
});

it('keeps both ends of a long output as they are, since graders read them', () => {
  const end = `${filler(700)} PASSWORD=${VALUE} ${filler(1500)}`.slice(0, 1500);
  expect(clip(`${end} ${filler(50_000)} ${end}`)).toBe(`${end}\n…\n${end}`);
});
