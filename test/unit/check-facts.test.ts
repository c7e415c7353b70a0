import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkFacts, describeMismatch } from '../../shared/claims/check-facts.ts';
import { findUrls } from '../../shared/claims/urls.ts';
import { type ClaimCheckFigures, measureClaimCheck } from '../bench/claims.ts';

const SEEDED = { seed: 1, numRuns: 200 };

describe('checkFacts', () => {
  test.each([
    [['1.5 million', '1,500,000', '1.5M', '1,5 Mio.', '150万', '１５０万', '١٬٥٠٠٬٠٠٠']],
    [['12%', '12 percent', '12 per cent', '12 Prozent', '百分之十二']],
    [['$40', '40 USD', '40 dollars', 'USD40']],
    [['3 March 2026', 'March 3, 2026', '2026-03-03', '3. März 2026', '2026年3月3日']],
    [['five minutes', '5 min', '300 seconds']],
    [['1,000 MW', '1 GW']],
    [['two and a half years', '2.5 years', '30 months']],
    [['A$610 million', '610 million Australian dollars']],
    [['between 3 and 5 million', '3-5 million', '3 million to 5 million']],
    [['-5 °C', '−5°C', 'minus five degrees Celsius']],
    [['"no change"', '“No change,”', '„no change“', '«no change»', '「no change」']],
  ])('takes %j for one another', (spellings) => {
    for (const written of spellings) {
      for (const source of spellings) {
        expect(checkFacts(`It was ${written}`, [`We saw ${source}`]), source).toEqual([]);
      }
    }
  });

  test.each([
    ['about 40 sites', '41 sites'],
    ['more than 1,200 sites', '1,234 sites'],
    ['nearly 2 million', '1.96 million'],
    ['1,234 tonnes', '1.234 Tonnen'],
    ['on 1 February 2024', '01/02/2024'],
    ['on 2 January 2024', '01/02/2024'],
    ['$2.32 billion', '$2,316.4 million'],
    ['from April to June 2024', 'in Q2 2024'],
    ['in the 1980s', 'in 1987'],
    ['in 2023', '令和5年'],
    ['4.25%', '4-1/4 percent'],
    ['about 1 in 5', '21%'],
    ['67% to 84%', '77% (CI, 67 to 84)'],
    ['"[t]he plan … works"', 'The plan, we think, works'],
    ['one of two approaches, and both work', 'Several approaches work'],
    ['it\'s the users\' `"raw"` mode', 'A mode'],
    ['12%', '12 procent'],
    ['in 2024', 'in 9M24'],
    ['7 kelvin', '7 K'],
    ['10 parts per trillion', '10 ppt'],
    ['478,000 tonnes', '478 kilotonnes'],
    ['1.4 million residents', '1,4 miljoen inwoners'],
    ['$4.2 billion', 'In millions\nRevenue | 4,200'],
    ['45 seconds', 'timeout: 45000'],
    ['1,204 seats', '1,\n204 seats'],
    ['340 deaths', 'north,120,340'],
    ['4 countries', 'France, Spain, Italy and Peru signed'],
    ['a fall of 5%', '-5%'],
    ['on 9 May 2021', 'from 3 May 2021 until the 9th'],
    ['on 12 March 2024', 'op 12 maart 2024'],
    ['more than in June 2023', 'more in June 2024 than a year earlier'],
    ['stored in S3', 'stored in a bucket'],
  ])('accepts %s for %s', (sentence, passage) => {
    expect(checkFacts(sentence, [passage])).toEqual([]);
  });

  test.each([
    ['41 sites', '40 sites', 'number', '41'],
    ['40 sites', '41 sites', 'number', '40'],
    ['over 40 sites', '39 sites', 'number', '40'],
    ['about 100 sites', '140 sites', 'number', '100'],
    ['3 sites', 'Many sites.[3]', 'number', '3'],
    ['at 5 °C', 'at -5 °C', 'number', '5 °C'],
    ['$2.31 billion', '$2,316.4 million', 'number', '$2.31 billion'],
    ['$2 billion', '$2.3 billion', 'number', '$2 billion'],
    ['Python 3.1', 'Python 3.12', 'number', '3.1'],
    ['1 in 50', '20% and 1 more', 'number', '50'],
    ['40 in all', '41 in all', 'number', '40'],
    ['in June 2024', 'in Q2 2024', 'date', 'June 2024'],
    ['in the 1970s', 'in 1987', 'date', '1970'],
    ['in 1987', 'in the 1980s', 'date', '1987'],
    ['in 2024', '令和5年', 'date', '2024'],
    ['at 2:03:48', 'at 2:03:47', 'date', '2:03:48'],
    ['on H200', 'on H100', 'number', 'H200'],
    ['in 2.3.2', 'in 2.3.1', 'number', '2.3.2'],
    ['Python 3.10', 'Python 3.1', 'number', '3.10'],
    ['40 MW', '40 MWh', 'unit', '40 MW'],
    ['five minutes', '5 seconds', 'unit', 'five minutes'],
    ['2 million', '2 billion', 'unit', '2 million'],
    ['€40', '$40', 'unit', '€40'],
    ['12%', '12 percentage points', 'unit', '12%'],
    ['after 10 days', 'after 10 minutes, or on try 10', 'unit', '10 days'],
    ['5,000 racks', '5 racks', 'number', '5,000'],
    ['43.7 billion people', '43.7m refugees', 'unit', '43.7 billion'],
    ['€18.4 million', 'Sales (€bn) | 18.4', 'unit', '€18.4 million'],
    ['$40 million', '$40', 'unit', '$40 million'],
    ['$20 a year', '$20 per month', 'unit', '$20'],
    ['on 4 March 2026', '2026-03-03', 'date', '4 March 2026'],
    ['in 2025', 'in 2024', 'date', '2025'],
    ['it is "safe"', 'it is unsafe', 'quotation', 'safe'],
    ['"works … the plan"', 'the plan works', 'quotation', 'works … the plan'],
    ['see example.org/a.', 'https://example.org/ab', 'url', 'example.org/a'],
  ])('rejects %s for %s', (sentence, passage, kind, text) => {
    expect(checkFacts(sentence, [passage])).toEqual([{ kind, text }]);
  });

  test.each([
    ['90 in all', true],
    ['a gap of 10', true],
    ['a product of 2,000', true],
    ['a ratio of 1.25', true],
    ['a share of 80%', true],
    ['a rise of 25%', true],
    ['a rise of 26%', false],
  ])('judges %s as arithmetic on 40 and 50', (result, passes) => {
    const [sentence, passages] = [`It had 40 sites and has 50 sites: ${result}.`, ['40 sites then, 50 sites now']];
    expect(checkFacts(sentence, passages, { calculated: true }).length === 0).toBe(passes);
    expect(checkFacts(sentence, passages)).toHaveLength(1);
  });

  test.each([
    ['The cells kept 97% of their capacity.', false, false],
    ['Each rack holds 40 MWh.', false, false],
    ['Each rack holds 45 kWh.', false, false],
    ['Each rack holds 50 kWh.', false, false],
    ['Rack size | 70 kWh', false, false],
    ['With 5 racks of 40 kWh, it holds 260 kWh.', true, false],
    ['With 5 racks of 40 kWh, it holds 200 kWh.', true, true],
  ])('judges %s among several figures', (sentence, calculated, passes) => {
    const passage =
      'The cells kept 91% of their capacity after 3,000 cycles. Each rack holds 40 kWh. The plant has 5 racks.';
    expect(checkFacts(sentence, [passage], { calculated }).length === 0).toBe(passes);
  });

  test('wants the operands of a calculation in the sentence', () => {
    expect(checkFacts('It has 90 in all.', ['40 here, 50 there'], { calculated: true })).toHaveLength(1);
  });

  test('rejects every fact when nothing is cited', () => {
    expect(checkFacts('On 3 March 2026 "it" cost $4, says www.example.org.', []).map(describeMismatch)).toEqual([
      'the date 3 March 2026 is not in the cited passages',
      'the quotation "it" is not in the cited passages',
      'the number $4 is not in the cited passages',
      'the URL www.example.org is not in the cited passages',
    ]);
  });

  const pieces = ['1', '20', '2026', '.', ',', ' ', '-', '$', '%', 'm', 'MW', '万', 'May', 'five', '"', '…', 'a.org/'];
  const jumble = fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((parts) => parts.join(''));

  test('finds any text faithful to itself', () => {
    fc.assert(
      fc.property(jumble, (text) => checkFacts(text, [text]).length === 0),
      SEEDED,
    );
  });

  test('reports only text that the sentence holds', () => {
    const holdsAll = (sentence: string) => checkFacts(sentence, []).every(({ text }) => sentence.includes(text));
    fc.assert(fc.property(fc.oneof(jumble, fc.string({ unit: 'binary' })), holdsAll), SEEDED);
  });

  test('tells a number from the next in any grouping', () => {
    const locales = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'en-IN', 'ar-EG');
    const property = fc.property(fc.integer({ min: 1, max: 1e9 }), locales, (value, locale) => {
      const passages = [`${value.toLocaleString(locale)} MW`];
      expect(checkFacts(`${value} MW`, passages)).toEqual([]);
      expect(checkFacts(`${value + 1} MW`, passages)).toHaveLength(1);
    });
    fc.assert(property, SEEDED);
  });
});

test.each([
  ['See https://example.org/a, or (www.example.org).', ['https://example.org/a', 'www.example.org']],
  ['At example.org/wiki/Mercury_(planet).', ['example.org/wiki/Mercury_(planet)']],
  ['见https://example.org/a。', ['https://example.org/a']],
  ['Node.js/Deno, km/h, 3.5/5 and example.org', []],
])('findUrls reads %s', (text, urls) => {
  expect(findUrls(text)).toEqual(urls);
});

describe('the measured rates', () => {
  let figures: ClaimCheckFigures;

  beforeAll(() => {
    figures = measureClaimCheck();
  }, 120_000);

  test('at least 99% of planted faults are caught', () => {
    expect(figures.faults.total).toBeGreaterThanOrEqual(2000);
    expect(figures.faults.rate).toBeGreaterThanOrEqual(0.99);
  });

  test('under 2% of respellings and tuned-on paraphrases are rejected', () => {
    expect(figures.respellings.rate).toBeLessThan(0.02);
    expect(figures.tunedOn.total).toBeGreaterThanOrEqual(150);
    expect(figures.tunedOn.rate).toBeLessThan(0.02);
  });

  test('under 2% of held-out paraphrases are rejected', () => {
    expect(figures.heldOut.total).toBeGreaterThanOrEqual(150);
    expect(figures.heldOut.rate).toBeLessThan(0.02);
  });
});
