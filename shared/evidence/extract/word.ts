import { unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { LIMITS, megabytes } from '../../contracts/limits.ts';
import { type Extracted, Unreadable } from './blocks.ts';
import { extractHtml } from './html.ts';

function unpackedBytes(zip: Uint8Array): number {
  let total = 0;
  try {
    unzipSync(zip, {
      filter: ({ originalSize }) => {
        total += originalSize;
        return false;
      },
    });
  } catch {
    throw new Unreadable('it is not a valid .docx file, or it is protected by a password');
  }
  return total;
}

export async function extractWord(bytes: Buffer): Promise<Extracted> {
  if (unpackedBytes(bytes) > LIMITS.unpackedWordBytes) {
    throw new Unreadable(`it unpacks to more than ${megabytes(LIMITS.unpackedWordBytes)}`);
  }
  const options = {
    styleMap: ["p[style-name='Title'] => h1:fresh"],
    convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
  };
  const { value: html } = await mammoth.convertToHtml({ buffer: bytes }, options);
  return extractHtml(html);
}
