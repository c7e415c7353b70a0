import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { routeByRules } from '../../shared/routing/route.ts';
import { readPrompts } from '../bench/routing/prompts.ts';
import { measureRouting } from '../bench/routing.ts';
import { forAll, textOf } from '../support/properties.ts';

const CONFIDENT = {
  research: [
    'research build tools',
    "research why users don't upgrade",
    "don't build it, just compare the existing ones",
    'is sodium-ion cheaper than LFP?',
    'is coffee bad for you?',
    'how do teams design and build a compiler?',
    'Hi, could you please look into tidal power?',
    'researching tidal power',
    'reserach tidal power',
    'EU battery regulation 2027',
    'Make a list of the best CRM tools',
    'Can I have a dog in a rented flat?',
    'Is it safe to eat raw eggs?',
    'Warum steigen die Mieten?',
    'Pourquoi les loyers augmentent-ils ?',
    '¿Por qué suben los alquileres?',
  ],
  spec: [
    'build a research tool',
    'create a research and development portal',
    'design a portal for a researcher',
    "don't research this, just design the app",
    'dont research this just design the app',
    "I've researched it, now plan it",
    'can you design a booking app?',
    "I'm planning to build a booking app",
    'desgin a booking app',
    'I want an app that finds and compares fares',
    'we need a way to share rotas',
    'a habit tracker with offline sync',
    'Could we have a dashboard that shows churn?',
    'What about an app that tracks plants?',
    'How about a CLI that renames photos?',
    'Search engine for our wiki',
    'Make a peer-to-peer lending app',
    'Entwickle eine App für Termine',
    'Développe une application de rendez-vous',
    'Crea una aplicación de citas',
  ],
  ask: [
    'research auth methods and build a login page',
    'Build a login page. First, research auth methods.',
    'design a login page after researching auth methods',
  ],
  none: [
    '',
    ' app ',
    '?????',
    'how are you?',
    'how old are you',
    'thanks for the report',
    'happy holidays everyone',
    'fix this typo',
    'run the tests',
  ],
};

const UNSURE = [
  'research',
  'authentication',
  'plan my wedding',
  'how do I build an app?',
  'Is it done yet?',
  'Why is it slow?',
  'Develop a go-to-market strategy',
  'Build a list of CRM vendors',
  'What about the other one?',
  '钠离子电池便宜吗',
];

describe('routeByRules', () => {
  for (const [route, texts] of Object.entries(CONFIDENT)) {
    it.each(texts)(`gives ${route} for %j`, (text) => {
      expect(routeByRules(text)).toMatchObject({ route, confident: true });
    });
  }

  it.each(UNSURE)('cannot tell for %j', (text) => {
    expect(routeByRules(text)).toMatchObject({ route: 'ask', confident: false });
  });

  it('goes by the opening of a long file', () => {
    const body = 'Members often forget their slot. '.repeat(300);
    expect(routeByRules(`Design a booking app.\n\n${body}Research the rivals.`).route).toBe('spec');
    expect(routeByRules(`Why do gyms lose members?\n\n${body}Build an app.`).route).toBe('research');
  });

  it.each(['a', ' ', 'please ', 'just ', 'and ', 'a, ', '. ', 'we have ', 'turn into a ', 'ﷺ'])(
    'is quick on 20,000 characters of %j',
    (piece) => {
      const text = `x ${piece.repeat(20_000)}`.slice(0, 20_000);
      const started = performance.now();
      routeByRules(`${text}x`);
      expect(performance.now() - started).toBeLessThan(1000);
    },
  );

  it('is unsure only with ask, always gives a reason, and ignores padding', async () => {
    const fragments = ['research ', 'build ', 'an app ', "don't ", 'and ', 'why ', 'thanks ', ', ', '? ', '\n'];
    await forAll([fc.oneof(textOf(fragments), fc.string({ unit: 'binary' }))], (text) => {
      const routing = routeByRules(text);
      expect(routing.confident || routing.route === 'ask').toBe(true);
      expect(routing.reason).toMatch(/^it [a-z ]+$/);
      expect(routeByRules(`  ${text}\n`)).toEqual(routing);
    });
  });
});

describe('the routing benchmark', () => {
  it.each(['tuning', 'heldOut'])('meets the goals on the %s set', (name) => {
    const figures = measureRouting()[name];
    expect(figures.prompts).toBeGreaterThanOrEqual(150);
    expect(figures.rightRate).toBeGreaterThanOrEqual(0.75);
    expect(figures.wrongStartRate).toBeLessThan(0.05);
  });

  it('shares no prompt between the sets', () => {
    const tuned = new Set(readPrompts('tuning').map(({ text }) => text));
    expect(readPrompts('held-out').filter(({ text }) => tuned.has(text))).toEqual([]);
  });
});
