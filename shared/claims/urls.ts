import { parse } from 'tldts';
import type { Span } from './text.ts';

/** A run of characters that an address can hold. Chinese and Japanese prose touches an address without a space. */
const TOKEN = /[^\s<>"`|“”„‘’«»…—،\u3000-\u9fff\uff00-\uffef]+/g;
const SCHEME = '[a-z][a-z\\d+]{1,15}://';
const ADDRESS_START = new RegExp(
  String.raw`(?<![a-z\d])${SCHEME}(?=.)|(?<![\w.@/-])(?:www\.(?=\w)|(?<host>[a-z\d][a-z\d.-]{2,252})(?::\d{1,5})?/\w)`,
  'gi',
);
const SCHEME_AND_WWW = /^(?:https?:\/\/)?(?:www\.)?/i;
const TRAILING_PUNCTUATION = ".,;:!?'*_";

/** Tells example.org/page from Node.js/Deno and ASP.NET/Java. */
function isDomain(host: string): boolean {
  const { domain, isIcann } = parse(host);
  return Boolean(domain && isIcann) && !/[A-Z]$/.test(host);
}

/** An address ends at a bracket that it did not open, which keeps /wiki/Mercury_(planet) whole. */
function addressEnd(token: string, start: number): number {
  let depth = 0;
  let end = start;
  for (; end < token.length; end++) {
    const character = token.charAt(end);
    if ('([{'.includes(character)) depth++;
    if (')]}'.includes(character) && --depth < 0) break;
    if (character === '[' && /^\[\d{1,3}\]/.test(token.slice(end, end + 5))) break;
  }
  while (end > start && TRAILING_PUNCTUATION.includes(token.charAt(end - 1))) end--;
  return end;
}

export function findUrlSpans(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: token, index: offset } of text.matchAll(TOKEN)) {
    let end = 0;
    for (const { index: start, groups } of token.matchAll(ADDRESS_START)) {
      if (start < end || (groups?.host && !isDomain(groups.host))) continue;
      end = addressEnd(token, start);
      spans.push({ start: offset + start, end: offset + end });
    }
  }
  return spans;
}

/** Addresses with a scheme, with www. or with a path, as written and without trailing punctuation. */
export function findUrls(text: string): string[] {
  return findUrlSpans(text).map(({ start, end }) => text.slice(start, end));
}

/** One spelling for each address. A path keeps its case, because servers tell cases apart. */
export function urlKey(url: string): string {
  const address = url.replace(SCHEME_AND_WWW, '').replace(/\/(?=$|[?#])/, '');
  return address.replace(/^[^/?#]+/, (host) => host.toLowerCase());
}

/** The keys that a passage supports: its addresses, their pages without query or fragment, and the sites it names. */
export function supportedUrlKeys(passage: string): string[] {
  const pages = findUrls(passage).flatMap((url) => [url, url.split('#')[0] ?? url, url.split(/[?#]/)[0] ?? url]);
  const words = passage.match(/[a-z\d-]+(?:\.[a-z\d-]+)*/gi) ?? [];
  return [...pages, ...words.filter((word) => word.includes('.'))].map(urlKey);
}
