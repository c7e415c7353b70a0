export function taskTemplate(topic = '<!-- your question -->'): string {
  return `# Research: ${topic}

**Geography:** global

**Depth**
- [x] Moderate   (2 or 3 specialists)
- [ ] Deep   (4 to 6 specialists, and a second round of search)

**Search Strategy**
- [x] Scout first   (recommended)
- [ ] Direct dive

**Goal**
- [x] Understand
- [ ] Compare
- [ ] Market
- [ ] Implement
- [ ] Decide

**Sources**
- [x] Cited in report
- [ ] No citations needed

**AI Sources**
- [x] Claude   (always)
- [ ] ChatGPT   (needs OPENAI_API_KEY)
- [ ] Gemini   (needs GEMINI_API_KEY)
- [ ] Grok   (needs GROK_API_KEY)

**Output**
- [x] Append to task file   (always)
- [ ] Also export to Google Doc
- [ ] Also export to HTML
- [ ] Also export to Word

**Documents**
<!-- Optional: a list of files, folders and URLs to read. Only Claude sees them. -->

## Additional Context
<!-- Optional: who is asking and why. It shapes the searches, and any other AI that you tick reads it too. -->
`;
}
