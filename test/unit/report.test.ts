import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { outline, withoutOverlap } from '../../functions/research/plan/outline.ts';
import { Citations } from '../../functions/research/report/citations.ts';
import { reportMarkdown } from '../../shared/exports/html.ts';
import { lowestConfidence, scoreSections } from '../../shared/report/confidence.ts';
import { atLineStart, blockQuote, inline, link } from '../../shared/report/markdown.ts';
import { forAll, MARKUP, textOf } from '../support/properties.ts';

const tagsOf = (markdown) => new Set([...reportMarkdown.render(markdown).matchAll(/<(\w+)/g)].map(([, tag]) => tag));

describe('text from a page or a model', () => {
  test('stays text in a sentence, and leaves the citation after it intact', () =>
    forAll(
      [textOf(MARKUP)],
      (text) => {
        const markdown = `${atLineStart(inline(`${text}x`))} [9].`;
        const html = reportMarkdown.render(markdown);
        expect(tagsOf(markdown).difference(new Set(['p', 'code', 'a']))).toEqual(new Set());
        expect(html.match(/<a [^>]*>/g)).toEqual(['<a class="citation" href="#source-9">']);
        expect(markdown.replace(/`[^`]*`/g, '')).not.toMatch(/<[^ =]/);
      },
      2_000,
    ));

  test('stays inside its block quotation', () =>
    forAll(
      [textOf(MARKUP)],
      (text) => {
        const markdown = `${blockQuote(`x${text}`)}\n>\n> — Source [9]`;
        expect(tagsOf(markdown).difference(new Set(['blockquote', 'p', 'pre', 'code', 'ul', 'li', 'a']))).toEqual(
          new Set(),
        );
        expect(reportMarkdown.render(markdown).match(/<a [^>]*>/g)).toEqual(['<a class="citation" href="#source-9">']);
      },
      2_000,
    ));

  test('as a title and a file name makes one link, which has no scheme', () =>
    forAll([textOf(MARKUP), textOf([...MARKUP, 'javascript:'])], (title, name) => {
      const targets = [...reportMarkdown.render(link(title, `javascript:${name}`)).matchAll(/<a href="([^"]*)"/g)];
      expect(targets.map(([, href]) => href.includes(':'))).toEqual([false]);
    }));
});

describe('confidence', () => {
  function confidenceOf(labels, { publishers = labels.map((_, index) => `site${index}`), verdict = 'supported' } = {}) {
    const sources = labels.map((label, index) => ({
      number: index + 1,
      label,
      publisher: publishers[index],
      url: `url${index}`,
    }));
    const passages = sources.map(({ number }) => ({ id: `p${number}`, source: number }));
    // The first source is cited twice, and must count once.
    const claims = [...passages, passages[0]].map(({ id }) => ({ section: 'S', passages: [id], verdict }));
    const { word, score } = scoreSections(['S'], { claims, passages, sources })[0].confidence;
    return `${word} ${score}`;
  }

  test.each([
    [['Primary', 'Primary', 'Partial'], {}, 'High 80'],
    [['Primary', 'Secondary'], {}, 'High 90'],
    [['Primary', 'Secondary'], { publishers: ['one', 'one'] }, 'Medium 90'],
    [['Primary', 'Secondary'], { publishers: ['Your documents', 'Your documents'] }, 'High 90'],
    [['Primary', 'Secondary'], { verdict: 'unchecked' }, 'Medium 90'],
    [['Secondary', 'Secondary'], {}, 'Medium 80'],
    [['Secondary', 'Partial', 'Partial'], {}, 'Low 53'],
    [['Primary', 'Partial'], {}, 'Medium 70'],
  ])('of %j with %j is %s', (labels, options, expected) => expect(confidenceOf(labels, options)).toBe(expected));

  test('of the summary takes the lowest word and the lowest score, each on its own', () => {
    expect(
      lowestConfidence([
        { word: 'Medium', score: 100 },
        { word: 'High', score: 85 },
      ]),
    ).toEqual({ word: 'Medium', score: 85 });
  });
});

test('citations run 1, 2, 3 in order of first use, and list each page once however it was spelled', () => {
  const SPELLINGS = [
    'https://site.example/N',
    'http://www.site.example/N/',
    'https://SITE.example:443/N?utm_medium=x#top',
  ];
  const reading = fc.record({ page: fc.integer({ min: 1, max: 6 }), spelling: fc.constantFrom(...SPELLINGS) });
  return forAll([fc.array(reading, { minLength: 1 })], (readings) => {
    const passages = readings.map(({ page, spelling }, index) => ({
      id: `p${index}`,
      location: '',
      snapshot: {
        sha256: `hash${index}`,
        url: spelling.replace('N', page),
        title: '',
        publisher: 'site.example',
        extent: 'full',
      },
    }));
    const citations = new Citations(passages, []);
    const pages = [...new Set(readings.map(({ page }) => page))];
    expect(passages.flatMap(({ id }) => citations.cite([id]))).toEqual(
      readings.map(({ page }) => pages.indexOf(page) + 1),
    );
    expect(citations.sources().map(({ number }) => number)).toEqual(pages.map((_, index) => index + 1));
  });
});

test('whatever the planner proposes, the angles fit the depth and share no heading', () => {
  const STANDARD = ['Background', 'Costs', 'Risks', 'Steps', 'Outlook', 'Pricing'];
  const heading = fc.constantFrom(
    ...STANDARD,
    'COSTS',
    '## Risks',
    'Own',
    'Other',
    'Sources',
    'next steps',
    '',
    'https://a.example/',
  );
  const proposal = fc.record({
    focus: fc.constantFrom(...'abcdefgh', ''),
    headings: fc.array(heading, { maxLength: 5 }),
  });
  return forAll(
    [fc.array(proposal), fc.constantFrom({ fewest: 2, most: 3 }, { fewest: 4, most: 6 })],
    (proposals, range) => {
      const angles = outline(withoutOverlap(proposals, STANDARD), STANDARD, range);
      const sections = angles.flatMap((angle) => angle.sections).sort((left, right) => left.order - right.order);
      const headings = sections.map((section) => section.heading);

      expect(angles.length >= range.fewest && angles.length <= range.most).toBe(true);
      expect(new Set(headings).size).toBe(headings.length);
      expect(headings.filter((name) => !['Own', 'Other'].includes(name))).toEqual(
        STANDARD.filter((name) => headings.includes(name)),
      );
    },
    500,
  );
});
