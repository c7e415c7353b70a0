import normalizeUrl from 'normalize-url';
import { getDomain } from 'tldts';

const TRACKING = [/^utm_/i, /^(fbclid|gclid|msclkid|mc_cid|mc_eid|ref_src|igshid|srsltid)$/i];

export function isWebUrl(url: string): boolean {
  const parsed = URL.parse(url);
  return parsed !== null && /^https?:$/.test(parsed.protocol) && !parsed.username && !parsed.password;
}

/** The same for every spelling of one page's address. */
export function urlKey(url: string): string {
  if (!isWebUrl(url)) return url;
  return normalizeUrl(url, {
    stripProtocol: true,
    stripHash: true,
    removeQueryParameters: TRACKING,
    removeDirectoryIndex: [/^index\.(html?|php)$/],
  });
}

/** The address as a report prints it: as it was fetched, less the fragment and tracking parameters. */
export function cleanUrl(url: string): string {
  const parsed = new URL(url);
  parsed.hash = '';
  for (const name of [...parsed.searchParams.keys()]) {
    if (TRACKING.some((pattern) => pattern.test(name))) parsed.searchParams.delete(name);
  }
  return parsed.href;
}

/** The registered domain. A page can call itself anything, and two names on one domain are not independent. */
export function publisherOf(url: string): string {
  return getDomain(url, { allowPrivateDomains: true }) ?? new URL(url).hostname;
}

export type DomainRules = { allowDomains: string[]; blockDomains: string[] };

export function isPermitted(url: string, { allowDomains, blockDomains }: DomainRules): boolean {
  const host = new URL(url).hostname.replace(/\.$/, '');
  const covers = (domain: string): boolean => host === domain || host.endsWith(`.${domain}`);
  return !blockDomains.some(covers) && (allowDomains.length === 0 || allowDomains.some(covers));
}
