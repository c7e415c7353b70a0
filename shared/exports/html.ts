import MarkdownIt from 'markdown-it';

const STYLE = `
:root { color-scheme: light dark; }
body { font: 1.05rem/1.6 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.2rem; line-height: 1.25; }
blockquote { margin: 1rem 0; padding-inline-start: 1rem; border-inline-start: 3px solid #8886; }
pre { overflow-x: auto; padding: .75rem; background: #8881; }
code { font-size: .9em; overflow-wrap: anywhere; }
table { border-collapse: collapse; display: block; overflow-x: auto; }
th, td { border: 1px solid #8886; padding: .35rem .6rem; text-align: start; vertical-align: top; }
p, li, h2, td { unicode-bidi: plaintext; }
a.citation { font-size: .8em; vertical-align: super; line-height: 0; text-decoration: none; }
li:has(:target) { background: #fc03; }
`;

/** Raw HTML is off, and each of our citations is a token of its own. An escaped one from a source stays text. */
export const reportMarkdown = new MarkdownIt({ html: false }).disable('image');

reportMarkdown.inline.ruler.before('link', 'citation', (state, silent) => {
  const [marker, number] = state.src.slice(state.pos, state.pos + 8).match(/^\[(\d+)\](?!\()/) ?? [];
  // In silent mode the parser is measuring a link's label, where a citation cannot stand.
  if (!marker || !number || silent) return false;
  const token = state.push('citation', '', 0);
  token.content = number;
  token.info = state.pos === 0 && /^\[\d+\] \[/.test(state.src) ? 'source' : '';
  state.pos += marker.length;
  return true;
});

reportMarkdown.renderer.rules.citation = (tokens, index): string => {
  const { content: number, info } = tokens[index] ?? {};
  if (info === 'source') return `<span id="source-${number}">[${number}]</span>`;
  return `<a class="citation" href="#source-${number}">[${number}]</a>`;
};

/** One file that loads nothing from anywhere. */
export function toHtml(report: string, title: string): string {
  return `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${reportMarkdown.utils.escapeHtml(title)}</title>
<style>${STYLE}</style>
<main>
${reportMarkdown.render(report)}</main>
`;
}
