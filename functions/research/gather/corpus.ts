import type { Agent } from '../../../shared/agents/agent.ts';
import { all, mapLimited } from '../../../shared/concurrency.ts';
import { YOUR_DOCUMENTS } from '../../../shared/contracts/evidence.ts';
import { LIMITS, MEGABYTE } from '../../../shared/contracts/limits.ts';
import { DocumentList } from '../../../shared/contracts/research-request.ts';
import { FORMAT } from '../../../shared/contracts/run.ts';
import { BadSetup, InvalidInput, NoEvidence } from '../../../shared/errors.ts';
import { Unreadable } from '../../../shared/evidence/extract/blocks.ts';
import { extract, formatOfName } from '../../../shared/evidence/extract/extract.ts';
import { storeSnapshot } from '../../../shared/evidence/snapshots.ts';
import { urlKey } from '../../../shared/evidence/urls.ts';
import type { Reading } from '../../../shared/evidence/web/page-reader.ts';
import { DOCUMENT_LIST_ARTIFACT } from '../../../shared/storage/layout.ts';
import { keepFree } from '../allowances.ts';
import type { Corpus } from '../records.ts';
import { describeUnread } from './unread.ts';

/** Few at once, since each may be 50 MB. */
const DOCUMENTS_AT_ONCE = 4;
const URLS_AT_ONCE = 10;

async function readDocument(agent: Agent, { name, key }: DocumentList[number]): Promise<Reading> {
  const startedAt = Date.now();
  const title = name.split('/').at(-1) ?? name;
  try {
    const bytes = await agent.ports.objects.get(key);
    if (!bytes) throw new Unreadable('it is no longer in the store');
    const extracted = await extract(formatOfName(name) ?? 'markdown', bytes);
    const origin = { url: name, title, publisher: YOUR_DOCUMENTS, extent: 'full' as const };
    return { source: await storeSnapshot(agent, extracted, { ...origin, action: 'read', startedAt }) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    await agent.record({ action: 'read', outcome: 'failed', summary: `${name}: ${error.message}`, startedAt });
    return { unread: { url: name, title, reason: error.message } };
  }
}

function readDocuments(agent: Agent, documents: DocumentList): Promise<Reading[]> {
  let characters = 0;
  return mapLimited(documents, DOCUMENTS_AT_ONCE, async (document) => {
    const reading = characters > LIMITS.totalTextCharacters ? undefined : await readDocument(agent, document);
    if (reading && 'source' in reading) characters += reading.source.spans.at(-1)?.end ?? 0;
    if (!reading || characters > LIMITS.totalTextCharacters) {
      throw new InvalidInput(
        `The documents hold more than ${LIMITS.totalTextCharacters / MEGABYTE} MB of text. Send fewer.`,
      );
    }
    return reading;
  });
}

async function readUrls(agent: Agent, hasModel: boolean): Promise<Reading[]> {
  const urls = [...new Map(agent.run.request.urls.map((url) => [urlKey(url), url])).values()];
  if (urls.length === 0) return [];

  const { PageReader } = await import('../../../shared/evidence/web/page-reader.ts');
  const secondTry = hasModel && agent.run.request.web ? { keepFreeUsd: keepFree(agent, 'gathering') } : undefined;
  // The domain rules narrow a search. A URL that the user named is wanted whatever they say.
  const reader = new PageReader(agent, { permits: () => true, secondTry });
  return mapLimited(urls, URLS_AT_ONCE, (url) => reader.read({ url, title: url }));
}

/** Reads the user's documents and URLs, and settles whether the run has a model. */
export async function readCorpus(agent: Agent): Promise<Corpus> {
  const [keys, documents] = await all([
    agent.ports.secrets.modelKeys(),
    agent.artifacts.requireJson(DOCUMENT_LIST_ARTIFACT, DocumentList),
  ]);
  const hasModel = Boolean(keys.ANTHROPIC_API_KEY);
  const readings = (await all([readDocuments(agent, documents), readUrls(agent, hasModel)])).flat();
  const sources = readings.flatMap((reading) => ('source' in reading ? [reading.source] : []));
  const unread = readings.flatMap((reading) => ('unread' in reading ? [reading.unread] : []));

  if (sources.length === 0 && !(hasModel && agent.run.request.web)) {
    if (unread.length > 0)
      throw new NoEvidence(`There is no evidence to report on. ${unread.slice(0, 5).map(describeUnread).join(' ')}`);
    if (hasModel) throw new InvalidInput('With the web switched off, a run needs documents or URLs to read.');
    throw new BadSetup(
      'There is nothing to research with. Set ANTHROPIC_API_KEY to search the web, or give documents (--docs) or URLs (--url) for an evidence brief.',
    );
  }
  return { format: FORMAT, mode: hasModel ? 'model' : 'brief', sources, unread };
}
