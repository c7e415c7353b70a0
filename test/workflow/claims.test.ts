import { describe, expect, test } from 'vitest';
import { cite, headingOf, tagsIn, verdicts } from '../support/research-cast.ts';
import { sectionOf, served } from '../support/world.ts';

const LAB = {
  name: 'lab.md',
  text:
    '# Lab results\n\nThe cells kept 91% of their capacity after 3,000 cycles, but only at room temperature. ' +
    'Each rack holds 40 kWh. The plant has 5 racks.',
};
const TRUE = 'The cells kept 91 percent of their capacity after 3000 cycles.';

/** One document, and one section with the given text. Every other section finds nothing. */
async function reportOn(section, script = {}) {
  const writer = (call) => (headingOf(call) === 'Background' ? section : 'GAP: Nothing was found.');
  const made = await served({ script: { writer, answer: () => 'GAP: Too little was found.', ...script } });
  const run = await made.api.research({ web: false, documents: [LAB] });
  return { ...made, run, background: run.report && sectionOf(run.report, 'Background') };
}

/** A judge that has one problem, with claims that hold these words. */
function objectsTo(words, problem) {
  return { checker: (call) => verdicts(call, ({ text }) => (text.includes(words) ? problem : undefined)) };
}

const passesAll = {
  checker: (call) => ({
    json: { problems: [], supported: tagsIn(call.user, 'claim').map(({ n }) => Number(n)), noFact: [], primary: [] },
  }),
};

describe('the claim check', () => {
  test.each([
    ['a changed number', 'The cells kept 97% of their capacity [p1].', '97'],
    ['a changed unit', 'Each rack holds 40 MWh [p1].', 'MWh'],
    ['an invented quotation', 'The lab called them "the best cells ever made" [p1].', 'best cells'],
    ['an invented URL', 'See [the study](https://made-up.example/study) for more [p1].', 'made-up'],
    ['an invented citation', 'The cells are made in Sweden [p42].', 'Sweden'],
    ['a fact with no citation', 'The cells are made in Sweden.', 'Sweden'],
  ])('removes %s, even when the judge passes everything', async (_, fault, trace) => {
    const { run } = await reportOn(`${cite(TRUE, 'p1')} ${fault}`, passesAll);
    expect(run.report).toContain('after 3000 cycles [1].');
    expect(run.report).not.toContain(trace);
    expect(run.ledger.removed).toContainEqual(
      expect.objectContaining({ text: expect.stringContaining(trace), verdict: 'unsupported' }),
    );
  });

  test('repairs a claim once, and a fresh call judges the repair', async () => {
    const problem = { verdict: 'contradicted', rewrite: 'Each rack holds 40 kWh [p1].' };
    const { run, background, calls } = await reportOn('Each rack holds 45 kWh [p1].', objectsTo('45 kWh', problem));

    expect(background).toContain('Each rack holds 40 kWh [1].');
    expect(run.ledger.claims).toContainEqual(
      expect.objectContaining({ verdict: 'supported', repairedFrom: 'Each rack holds 45 kWh.' }),
    );
    expect(run.report).toMatch(
      /\*Claims: \d+ supported, 0 qualified, 0 unchecked; 1 of these repaired; 0 removed as contradicted/,
    );
    const judged = calls('checker').flatMap(({ user }) => tagsIn(user, 'claim'));
    expect(judged.find(({ text }) => text.includes('45 kWh')).code_check).toContain('45');
    expect(judged.filter(({ text }) => text.includes('40 kWh'))).not.toEqual([]);
  });

  test.each([
    ['the code check', 'The racks hold 50 kWh [p1].'],
    ['the judge', 'The racks are somewhat fireproof [p1].'],
  ])('removes a claim whose repair fails %s', async (_, rewrite) => {
    const { run } = await reportOn(
      `${cite(TRUE, 'p1')} The racks are fireproof [p1].`,
      objectsTo('fireproof', { verdict: 'contradicted', rewrite }),
    );
    expect(run.report).not.toMatch(/fireproof|50 kWh/);
    expect(run.report).toMatch(/[1-9] removed as contradicted/);
  });

  test('keeps a true figure together with its caveat', async () => {
    const rewrite = 'The cells kept 91% of their capacity after 3,000 cycles, at room temperature only [p1].';
    const { run, background } = await reportOn(
      cite(TRUE, 'p1'),
      objectsTo('91 percent', { verdict: 'qualified', rewrite }),
    );
    expect(background).toContain('91% of their capacity after 3,000 cycles, at room temperature only [1].');
    expect(run.ledger.claims.find(({ section }) => section === 'Background').verdict).toBe('qualified');
  });

  test("a caveat that cannot be written in is printed in the checker's words, in the summary too", async () => {
    const judged = new Set();
    const once = ({ text }) =>
      text.includes('91 percent') && !judged.has(text) && judged.add(text)
        ? { verdict: 'qualified', reason: 'room temperature only' }
        : undefined;
    const { run } = await reportOn(cite(TRUE, 'p1'), { checker: (call) => verdicts(call, once) });
    expect(run.report.match(/3000 cycles \*\(caveat: room temperature only\)\* \[1\]/g)).toHaveLength(2);
  });

  test('gaps and advice may hold figures of their own, and a lead-in goes with its list', async () => {
    const section = `${cite(TRUE, 'p1')}\n\nIt has two merits:\n- Each rack holds 45 kWh [p1].\nGAP: No prices for 2019 were found.`;
    const { run } = await reportOn(section, { nextSteps: () => '- Get at least 3 quotes within 14 days.' });
    expect(run.report).toMatch(/No prices for 2019[\s\S]*3 quotes within 14 days/);
    expect(run.report).not.toContain('merits');
  });

  test('a section that loses every claim is a named gap', async () => {
    const texts = { Background: cite(TRUE, 'p1'), Outlook: 'Each rack holds 45 kWh [p1].' };
    const { run } = await reportOn('', { writer: (call) => texts[headingOf(call)] ?? 'GAP: Nothing.' });
    expect(run.warnings).toContain('The section "Outlook" was left out, because none of its claims passed the check.');
  });

  test('shows both sides where sources disagree', async () => {
    const field = { name: 'field.md', text: '# Field results\n\nIn the field the cells kept 78% of their capacity.' };
    const idOf = (call, words) => tagsIn(call.user, 'passage').find(({ text }) => text.includes(words)).id;
    const bothSides = (call) =>
      cite('The lab measured 91% of capacity, but the field showed 78%.', idOf(call, '91%'), idOf(call, '78%'));
    const { api } = await served({
      script: {
        writer: (call) =>
          headingOf(call) === 'Background' ? cite(TRUE, idOf(call, '91%')) : 'GAP: Nothing was found.',
        checker: (call) =>
          verdicts(call, ({ text }) =>
            text.includes('91 percent') && call.user.includes('In the field')
              ? { verdict: 'qualified', rewrite: bothSides(call) }
              : undefined,
          ),
      },
    });
    const run = await api.research({ web: false, documents: [LAB, field] });
    expect(sectionOf(run.report, 'Background')).toContain(
      'The lab measured 91% of capacity, but the field showed 78% [1][2].',
    );
  });

  test('a checker that stays rate limited leaves claims unchecked, not refuted, and a resume checks them', async () => {
    const { run, background, api, script, calls } = await reportOn(`${cite(TRUE, 'p1')} Each rack holds 99 kWh [p1].`, {
      checker: () => ({ status: 429 }),
    });
    expect(run.status).toBe('partial');
    expect(background).toContain('after 3000 cycles *(unchecked)* [1].');
    expect(run.report).not.toContain('99 kWh');
    expect(sectionOf(run.report, 'Limits of This Report')).toContain('checked by code alone');

    script.checker = undefined;
    const written = calls('writer').length;
    const resumed = await api.resume(run.id);
    expect(sectionOf(resumed.report, 'Background')).toContain('after 3000 cycles [1].');
    expect(calls('writer')).toHaveLength(written);
  });

  test('the summary adds no fact that the sections lack, even a true one', async () => {
    const { run } = await reportOn(cite(TRUE, 'p1'), {
      summary: () => `${cite(TRUE, 'p1')} Each rack holds 40 kWh [p1].`,
    });
    expect(sectionOf(run.report, 'Executive Summary')).toContain('3000 cycles');
    expect(run.report).not.toContain('40 kWh');
  });

  test('a finding that is removed takes with it the summary sentence that rested on it', async () => {
    const script = {
      summary: () => 'Buyers need not fear a blaze [p2].',
      ...objectsTo('fireproof', { verdict: 'unsupported' }),
    };
    const { run } = await reportOn(`${cite(TRUE, 'p1')} The racks are fireproof [p1].`, script);
    expect(run.report).not.toMatch(/fireproof|blaze/);
    expect(sectionOf(run.report, 'Executive Summary')).toContain('3000 cycles');
  });

  test('arithmetic and inference are marked as ours, and wrong arithmetic goes', async () => {
    const { background, run } = await reportOn(
      'With 5 racks of 40 kWh, the plant holds 200 kWh [p1][calc]. With 5 racks of 40 kWh, it holds 260 kWh [p1][calc]. ' +
        'Cold sites may fare worse [p1][inference].',
    );
    expect(background).toContain(
      'holds 200 kWh *(our calculation)* [1]. Cold sites may fare worse *(our inference)* [1].',
    );
    expect(sectionOf(run.report, 'Executive Summary')).toContain('200 kWh *(our calculation)*');
  });

  test('a table keeps its sound rows, each with its citation', async () => {
    const { background } = await reportOn(
      '| Measure | Result |\n|---|---|\n| Capacity kept | 91% [p1] |\n| Rack size | 70 kWh [p1] |',
    );
    expect(background).toContain('| Measure | Result |\n| --- | --- |\n| Capacity kept | 91% [1] |\n');
    expect(background).not.toContain('70');
  });

  test('when no claim survives there is no report', async () => {
    const { run } = await reportOn('Each rack holds 45 kWh [p1].');
    expect(run).toMatchObject({ status: 'failed', error: { name: 'NoEvidence' } });
  });

  test('the same sentence from two specialists is printed once', async () => {
    const { run } = await reportOn('', { writer: () => cite(TRUE, 'p1') });
    expect(run.ledger.sections.map(({ heading }) => heading)).toEqual(['Background']);
  });

  test('the ledger leads from a claim to its passage, snapshot, address, time and hash', async () => {
    const { run, api } = await reportOn(cite(TRUE, 'p1'));
    const passage = run.ledger.passages.find(({ id }) => id === run.ledger.claims[0].passages[0]);
    expect(passage.snapshot).toMatchObject({ url: 'lab.md', retrievedAt: expect.stringMatching(/Z$/) });
    expect(
      (await api.artifact(run.id, `evidence/${passage.snapshot.sha256}.txt`)).slice(passage.start, passage.end),
    ).toContain('91%');
  });
});
