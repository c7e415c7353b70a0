import MarkdownIt from 'markdown-it';

const FRONT_MATTER = /^\s*---[ \t]*\n(?=[\w-]+:)[\s\S]{0,4000}?\n---[ \t]*\n/;

/** The HTML that people format Markdown with. Anything else in angle brackets, such as <bucket-name>, is their text. */
const FORMATTING = `a abbr b blockquote br center code dd del details div dl dt em h[1-6] hr i img ins kbd li ol p picture
  pre s small source span strong sub summary sup table tbody td th thead tr u ul`;
const OTHER_TAG = new RegExp(`<(?!/?(?:${FORMATTING.split(/\s+/).join('|')})[\\s/>]|!--)`, 'g');

const markdown = new MarkdownIt({ html: true });
const withOtherTagsAsText = (tokens: { content: string }[], index: number): string =>
  tokens[index]?.content.replace(OTHER_TAG, '&lt;') ?? '';
markdown.renderer.rules.html_inline = withOtherTagsAsText;
markdown.renderer.rules.html_block = withOtherTagsAsText;

export function markdownToHtml(text: string): string {
  return markdown.render(text.replace(FRONT_MATTER, ''));
}
