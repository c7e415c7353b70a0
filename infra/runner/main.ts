import { Manifest } from '../../shared/contracts/jobs.ts';
import { runGitJob } from './git-job.ts';
import { Refusal } from './process.ts';
import { runSandboxJob } from './sandbox-job.ts';
import { download, upload } from './transfer.ts';

/** The one program that both CodeBuild projects and the local runtime run. It gets all that it needs by signed URL. */

const { job, outputUrl } = Manifest.parse(JSON.parse((await download(process.env.MANIFEST_URL ?? '')).toString()));

// The project says which kind of job it is for, so repository code can never run beside the git credentials.
if (job.kind !== process.env.JOB_KIND) throw new Error(`This project does not run ${job.kind} jobs.`);

const output = await (job.kind === 'git' ? runGitJob(job) : runSandboxJob(job)).catch((error: unknown) => {
  if (error instanceof Refusal) return { refused: error.message };
  throw error;
});
await upload(outputUrl, Buffer.from(JSON.stringify(output)));
