import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseStatements } from '../../functions/research/write/statements.ts';
import { forAll, MARKUP, textOf } from '../support/properties.ts';

const EVIDENCE = ['a', 'b', 'c'].map((id) => ({ id }));
const read = (markdown) => parseStatements(markdown, EVIDENCE).map(({ text, cites }) => [text, cites.join('')]);

test.each([
  [
    'One [p1]. Two [p2][p3].',
    [
      ['One.', 'a'],
      ['Two.', 'bc'],
    ],
  ],
  [
    'One.[p1] Two. [p2, p3]',
    [
      ['One.', 'a'],
      ['Two.', 'bc'],
    ],
  ],
  [
    'Some [p1], others [p2]. All [p1-p3].',
    [
      ['Some, others.', 'ab'],
      ['All.', 'abc'],
    ],
  ],
  ['Approx. 1.5 Mio. in the U.S. [p1] and more [p2].', [['Approx. 1.5 Mio. in the U.S. and more.', 'ab']]],
  [
    'Uncited. Cited [p1]. Trailing.',
    [
      ['Uncited. Cited.', 'a'],
      ['Trailing.', ''],
    ],
  ],
  [
    '价格下降了[p1]。产量上升了[p2]。',
    [
      ['价格下降了。', 'a'],
      ['产量上升了。', 'b'],
    ],
  ],
  ['Latency (p95) fell, see `list[0]` [7][p1].', [['Latency (p95) fell, see `list[0]`.', 'a']]],
  [
    'It lies in [0, 1], says Smith [2019] (p50, p95) [P1].',
    [['It lies in [0, 1], says Smith [2019] (p50, p95).', 'a']],
  ],
  [
    'It is *closed* (p2). It rose [^p1][calc: 81 - 62].',
    [
      ['It is closed.', 'b'],
      ['It rose.', 'a'],
    ],
  ],
  [
    'कीमत गिरी [p1]। उत्पादन बढ़ा [p2]।',
    [
      ['कीमत गिरी।', 'a'],
      ['उत्पादन बढ़ा।', 'b'],
    ],
  ],
  ['## A heading\n\n1. **Bold** point [p9].', [['Bold point.', 'unknown']]],
])('splits %j into statements', (markdown, expected) => expect(read(markdown)).toEqual(expected));

test('keeps paragraphs, items, tables and gaps apart', () => {
  const markdown = 'A [p1].\nB [p1].\n\n- C [p1]\n- D [p1]\n\n| X | Y |\n|:-:|-|\n| E | F [p2] |\n**GAP:** No price.';
  expect(
    parseStatements(markdown, EVIDENCE)
      .map(({ kind, block }) => `${kind} ${block}`)
      .join(),
  ).toBe('sentence 1,sentence 1,item 2,item 3,header 4,row 4,gap 5');
});

test('every cited sentence comes back whole, with its own citations', () => {
  const sentence = fc.record({
    words: fc.array(fc.constantFrom('cells', 'e.g.', '3.5', 'U.S.', 'cost', '(new)'), { maxLength: 6 }),
    cites: fc.uniqueArray(fc.integer({ min: 1, max: 3 }), { minLength: 1 }),
  });
  return forAll([fc.array(sentence, { maxLength: 8 })], (sentences) => {
    const body = ({ words }) => ['The', ...words, 'end'].join(' ');
    const markdown = sentences
      .map((one) => `${body(one)} ${one.cites.map((number) => `[p${number}]`).join('')}.`)
      .join(' ');
    expect(read(markdown)).toEqual(
      sentences.map((one) => [`${body(one)}.`, one.cites.map((number) => 'abc'[number - 1]).join('')]),
    );
  });
});

test('whatever the model writes, each statement is one line that cites known passages or the unknown one', () =>
  forAll(
    [textOf([...MARKUP, '[p1]', '[p77]', '[calc]', '. ', 'GAP:'])],
    (markdown) => {
      for (const { text, cites } of parseStatements(markdown, EVIDENCE)) {
        expect(text).not.toContain('\n');
        expect(cites.filter((id) => !['a', 'b', 'c', 'unknown'].includes(id))).toEqual([]);
      }
    },
    1_000,
  ));
