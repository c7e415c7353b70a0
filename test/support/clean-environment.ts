// No key or account of the developer's may reach a test, even through an SDK's own defaults.
for (const name of Object.keys(process.env)) {
  if (/^(ANTHROPIC|AWS|OPENAI|GEMINI|GROK|GOOGLE|BRAVE|TAVILY|SLACK|LEGWORK)_/.test(name)) delete process.env[name];
}
process.env.AWS_EC2_METADATA_DISABLED = 'true';
process.env.CDK_DISABLE_CLI_TELEMETRY = 'true';
