import { z } from 'zod';
import type { ResearchOptions } from '../../contracts/research-request.ts';
import { dayOf } from '../extract/blocks.ts';
import type { Hit } from './hit.ts';

export type SearchFilters = Pick<ResearchOptions, 'allowDomains' | 'blockDomains' | 'since' | 'until'>;

export type SearchService = {
  name: string;
  baseUrl: string;
  keyName?: 'BRAVE_API_KEY' | 'TAVILY_API_KEY';
  /** What a 401 or 403 from this service means. */
  whenRefused: string;
  request: (query: string, filters: SearchFilters, key: string) => ServiceRequest;
  reply: z.ZodType<Hit[]>;
};

type ServiceRequest = {
  path: string;
  query?: Record<string, string>;
  json?: unknown;
  headers?: Record<string, string>;
};

const RESULTS = 10;
/** More `site:` operators than this would crowd out the query. Code filters the results in any case. */
const MOST_SITE_OPERATORS = 3;

function withSites(query: string, { allowDomains }: SearchFilters): string {
  const sites = allowDomains.map((domain) => `site:${domain}`).join(' OR ');
  return allowDomains.length > MOST_SITE_OPERATORS || sites.length > 140 ? query : `${query} ${sites}`.trim();
}

const Text = z.string().nullish();
const Result = z.object({ url: z.string(), title: z.string() });

function hit({ url, title }: z.infer<typeof Result>, snippet?: string | null, date?: string | null): Hit {
  return { url, title, snippet: snippet || undefined, published: dayOf(date) };
}

const searxng: SearchService = {
  name: 'SearXNG',
  baseUrl: '',
  whenRefused: 'Add json to search.formats in its settings.yml.',
  // In SearXNG a word that starts with ! or : switches engine or language, and !! redirects.
  request: (query, filters) => ({
    path: 'search',
    query: { q: withSites(query.replace(/(^|\s)[!:]+/g, '$1'), filters), format: 'json' },
  }),
  reply: z
    .object({ results: z.array(Result.extend({ content: Text, publishedDate: Text })) })
    .transform(({ results }) => results.map((result) => hit(result, result.content, result.publishedDate))),
};

const brave: SearchService = {
  name: 'Brave Search',
  baseUrl: 'https://api.search.brave.com',
  keyName: 'BRAVE_API_KEY',
  whenRefused: 'Check BRAVE_API_KEY.',
  request: (query, filters, key) => {
    const range = `${filters.since ?? '1990-01-01'}to${filters.until ?? new Date().toISOString().slice(0, 10)}`;
    return {
      path: 'res/v1/web/search',
      headers: { 'x-subscription-token': key },
      query: {
        q: withSites(query, filters),
        count: String(RESULTS),
        text_decorations: 'false',
        ...((filters.since || filters.until) && { freshness: range }),
      },
    };
  },
  reply: z
    .object({ web: z.object({ results: z.array(Result.extend({ description: Text, page_age: Text })) }).nullish() })
    .transform(({ web }) => (web?.results ?? []).map((result) => hit(result, result.description, result.page_age))),
};

const tavily: SearchService = {
  name: 'Tavily',
  baseUrl: 'https://api.tavily.com',
  keyName: 'TAVILY_API_KEY',
  whenRefused: 'Check TAVILY_API_KEY.',
  request: (query, filters, key) => ({
    path: 'search',
    headers: { authorization: `Bearer ${key}` },
    json: {
      query,
      search_depth: 'basic',
      max_results: RESULTS,
      include_domains: filters.allowDomains,
      exclude_domains: filters.blockDomains,
      start_date: filters.since,
      end_date: filters.until,
    },
  }),
  reply: z
    .object({ results: z.array(Result.extend({ content: Text, published_date: Text })) })
    .transform(({ results }) => results.map((result) => hit(result, result.content, result.published_date))),
};

export const SEARCH_SERVICES = { searxng, brave, tavily };
