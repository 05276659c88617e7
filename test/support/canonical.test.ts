import { expect, test } from 'vitest';
import { canonical } from '../../src/support/canonical.js';

// Digests and codes are made from this form, so it is as fixed as a stored format.
test.each([
  ['{"b": 1, "a": 2, "B": 3, "10": 4, "9": 5}', '{"9":5,"10":4,"B":3,"a":2,"b":1}'],
  ['{"a": null, "b": " ", "c": [null, ""], "d": {}, "e": false}', '{"c":["",""],"d":{},"e":false}'],
  ['{"z": 1, "__proto__": {"a": 1}, "constructor": 2}', '{"__proto__":{"a":1},"constructor":2,"z":1}'],
  ['[" e\\u0301\\r\\nx\\r", "\\u212b", "\\u00e9"]', '["\u00e9\\nx","\u00c5","\u00e9"]'],
])('%s is %s', (json, expected) => {
  expect(canonical(JSON.parse(json))).toBe(expected);
});
