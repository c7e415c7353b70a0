import { type Passage, YOUR_DOCUMENTS } from '../../../shared/contracts/evidence.ts';
import type { Label, Ledger, ListedSource } from '../../../shared/contracts/ledger.ts';
import { LOCATION_SEPARATOR } from '../../../shared/evidence/passages.ts';
import { urlKey } from '../../../shared/evidence/urls.ts';

const MOST_PLACES_IN_TITLE = 4;

export function placeOf({ location, snapshot }: Passage): string {
  const last = location.split(LOCATION_SEPARATOR).at(-1) ?? '';
  if (!last || last === snapshot.title) return '';
  return /^p\. \d+$/.test(last) ? last : `§ ${last}`;
}

/** A document is listed once, so its title says which pages or headings were cited. */
function titleOf([first, ...others]: [Passage, ...Passage[]]): string {
  const inOrder = [first, ...others].sort((left, right) => left.start - right.start);
  const places = [...new Set(inOrder.map(placeOf).filter(Boolean))];
  const { title, publisher } = first.snapshot;
  if (publisher !== YOUR_DOCUMENTS || places.length === 0) return title;
  const more = places.length - MOST_PLACES_IN_TITLE;
  return `${title}, ${places.slice(0, MOST_PLACES_IN_TITLE).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

/** Numbers sources in the order in which they are first cited. One page has one number, however it was reached. */
export class Citations {
  readonly #passages: Map<string, Passage>;
  readonly #primary: Set<string>;
  readonly #numbers = new Map<string, number>();
  readonly #cited = new Map<string, Passage & { source: number }>();

  constructor(passages: Passage[], primary: string[]) {
    this.#passages = new Map(passages.map((passage) => [passage.id, passage]));
    this.#primary = new Set(primary);
  }

  passage(id: string): Passage {
    const passage = this.#passages.get(id);
    if (!passage) throw new Error(`A claim cites passage ${id}, which no specialist retrieved.`);
    return passage;
  }

  cite(passageIds: string[]): number[] {
    const numbers = passageIds.map((id) => {
      const passage = this.passage(id);
      const source = this.#numberOf(passage) ?? new Set(this.#numbers.values()).size + 1;
      for (const key of keysOf(passage)) this.#numbers.set(key, this.#numbers.get(key) ?? source);
      this.#cited.set(id, { ...passage, source: this.#cited.get(id)?.source ?? source });
      return this.#cited.get(id)?.source ?? source;
    });
    return [...new Set(numbers)].sort((left, right) => left - right);
  }

  citedPassages(): Ledger['passages'] {
    return [...this.#cited.values()];
  }

  sources(): ListedSource[] {
    const bySource = Map.groupBy(this.#cited.values(), ({ source }) => source);
    return [...bySource].flatMap(([number, [first, ...others]]) => {
      if (!first) return [];
      const { url, publisher } = first.snapshot;
      return [
        {
          number,
          url,
          publisher,
          title: titleOf([first, ...others]),
          label: this.#labelOf(number, [first, ...others]),
        },
      ];
    });
  }

  #numberOf(passage: Passage): number | undefined {
    return keysOf(passage)
      .map((key) => this.#numbers.get(key))
      .find((number) => number !== undefined);
  }

  /** The model proposes Primary; what was really retrieved caps it. */
  #labelOf(number: number, cited: Passage[]): Label {
    if (cited.every(({ snapshot }) => snapshot.extent === 'excerpt')) return 'Partial';
    const isProposed = [...this.#primary].some((id) => this.#numberOf(this.passage(id)) === number);
    return isProposed ? 'Primary' : 'Secondary';
  }
}

/** The same address is the same source, and so is the same text at another address. */
function keysOf({ snapshot }: Passage): string[] {
  return [urlKey(snapshot.url), snapshot.sha256];
}
