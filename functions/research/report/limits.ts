import { findUrls } from '../../../shared/claims/urls.ts';
import type { UnreadSource } from '../../../shared/contracts/evidence.ts';
import type { Ledger } from '../../../shared/contracts/ledger.ts';
import type { ResearchOptions } from '../../../shared/contracts/research-request.ts';
import { cleanUrl, isPermitted, isWebUrl, publisherOf, urlKey } from '../../../shared/evidence/urls.ts';
import { atLineStart, escapeMarkup, inline, link } from '../../../shared/report/markdown.ts';
import { count } from '../../../shared/text.ts';
import { isClaim } from '../check/checked.ts';
import { ANSWER_HEADINGS } from '../plan/headings.ts';
import type { Research } from './collect.ts';
import type { Content } from './content.ts';

/** Of the pages that a search found or another AI named, the first few are the promising ones. */
const MOST_LEADS = 6;

function unreadLine({ title, url, reason }: UnreadSource): string {
  return `Not read: ${link(title, url)} [Unverified]; ${inline(reason)}.`;
}

function aiCited({ opinions }: Research, request: ResearchOptions): { url: string; line: string }[] {
  return opinions.flatMap(({ name, text }) => {
    const urls = findUrls(text).filter((url) => url.length < 300 && isWebUrl(url) && isPermitted(url, request));
    return urls
      .map(cleanUrl)
      .map((url) => ({ url, line: `Named by ${name}, not read: ${link(publisherOf(url), url)} [AI-Cited].` }));
  });
}

function leads(research: Research, request: ResearchOptions): string[] {
  const seen = new Set(research.drafts.flatMap(({ passages }) => passages.map(({ snapshot }) => urlKey(snapshot.url))));
  const fresh = (candidates: { url: string; line: string }[]): string[] =>
    candidates
      .filter(({ url }) => !seen.has(urlKey(url)) && seen.add(urlKey(url)))
      .slice(0, MOST_LEADS)
      .map(({ line }) => line);
  return [
    ...fresh(research.unread.map((source) => ({ url: source.url, line: unreadLine(source) }))),
    ...fresh(aiCited(research, request)),
  ];
}

function notFound({ sections }: Content): string[] {
  return sections.flatMap(({ heading, statements, removed }) => {
    const gaps = statements.filter(({ kind }) => kind === 'gap').map(({ text }) => inline(text));
    if (gaps.length > 0) return [`${escapeMarkup(heading)}: ${gaps.join(' ')}`];
    const isEmpty =
      removed.length === 0 && !statements.some(isClaim) && !Object.values(ANSWER_HEADINGS).includes(heading);
    return isEmpty ? [`${escapeMarkup(heading)}: nothing was written for this section.`] : [];
  });
}

function undated({ since, until }: ResearchOptions, { passages }: Ledger): string[] {
  const pages = passages.filter(({ snapshot }) => isWebUrl(snapshot.url) && !snapshot.published);
  const amount = new Set(pages.map(({ source }) => source)).size;
  return (since || until) && amount > 0
    ? [`The date range could not be applied to ${count(amount, 'source')} with no date.`]
    : [];
}

/** What the reader must know that the report lacks, as Markdown list items. */
export function limitsOf(request: ResearchOptions, research: Research, content: Content, ledger: Ledger): string[] {
  const { missingWords, unread } = research.plan;
  const lines = [
    ...[...research.shortfalls, ...content.shortfalls].map(inline),
    ...notFound(content),
    ...(missingWords.length > 0 ? [`No document mentions: ${inline(missingWords.slice(0, 10).join(', '))}.`] : []),
    ...undated(request, ledger),
    ...[...research.skippedAis, ...content.warnings].map(inline),
    ...unread.map(unreadLine),
    ...(ledger.cited ? leads(research, request) : []),
  ];
  return [...new Set(lines)].map((line) => `- ${atLineStart(line)}`);
}
