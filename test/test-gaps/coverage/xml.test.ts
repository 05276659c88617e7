import { expect, test } from 'vitest';
import { readXml } from '../../../src/test-gaps/coverage/xml.js';

const FORMS = [
  (number, hits) => `<line number="${number}" hits="${hits}"/>`,
  (number, hits) => `<line number="${number}" hits="${hits}" branch="false" />`,
  (number, hits) => `<line hits="${hits}" number="${number}"/>`,
  (number, hits) => `<line number='${number}' hits='${hits}'/>`,
];

test.each([5, 60])('%i lines say whether they ran, however their attributes are written', (count) => {
  const numbers = Array.from({ length: count }, (_, n) => n + 1);
  const lines = numbers.map((number) => FORMS[number % 4](number, number % 3)).join('\n');
  const [file] = readXml(`<coverage><class filename="a.ts"><lines>${lines}</lines></class></coverage>`);
  expect(file.read().lines).toEqual(new Map(numbers.map((number) => [number, number % 3 > 0])));
});
