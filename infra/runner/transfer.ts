export async function download(url: string): Promise<Buffer> {
  const response = await fetch(url);
  // The URL is a credential, so it stays out of the message.
  if (!response.ok) throw new Error(`A download failed with ${response.status}.`);
  return Buffer.from(await response.arrayBuffer());
}

export async function upload(url: string, body: Buffer): Promise<void> {
  const response = await fetch(url, { method: 'PUT', body });
  if (!response.ok) throw new Error(`An upload failed with ${response.status}.`);
}
