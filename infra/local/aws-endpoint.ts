import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import type { AwsOptions } from '../../shared/ports.ts';
import type { SharedDatabase } from './database.ts';
import { type Listening, type Reply, serve } from './http-server.ts';

export type Services = {
  database: SharedDatabase;
  secrets: Map<string, string>;
  /** False when an execution of that name exists. */
  startExecution: (stateMachineArn: string, name: string, input: unknown) => Promise<boolean>;
};

const StartExecution = z.object({
  stateMachineArn: z.string(),
  name: z.string().regex(/^[\w-]{1,80}$/),
  input: z.string(),
});
const GetSecretValue = z.object({ SecretId: z.string() });

function json(status: number, body: unknown): Reply {
  return { status, headers: { 'content-type': 'application/x-amz-json-1.0' }, body: JSON.stringify(body) };
}

async function answer(services: Services, target: string, body: unknown): Promise<Reply> {
  if (target === 'secretsmanager.GetSecretValue') {
    const SecretString = services.secrets.get(GetSecretValue.parse(body).SecretId);
    return SecretString === undefined
      ? json(400, { __type: 'ResourceNotFoundException' })
      : json(200, { SecretString });
  }
  if (target === 'AWSStepFunctions.StartExecution') {
    const { stateMachineArn, name, input } = StartExecution.parse(body);
    if (!(await services.startExecution(stateMachineArn, name, JSON.parse(input))))
      return json(400, { __type: 'ExecutionAlreadyExists' });
    return json(200, {
      executionArn: `${stateMachineArn.replace(':stateMachine:', ':execution:')}:${name}`,
      startDate: Date.now() / 1000,
    });
  }
  return json(400, { __type: 'UnknownOperationException', message: `The local runtime does not serve ${target}.` });
}

/** Answers the AWS calls that handlers make, so that they use the real SDK clients in both runtimes. */
export async function serveAws(services: Services): Promise<Listening & { options: AwsOptions }> {
  // Made up for this process: it opens no AWS account, and keeps other programs away from the secrets.
  const accessKeyId = randomBytes(16).toString('hex');
  const listening = await serve(async (request) => {
    if (!request.headers.authorization?.includes(`Credential=${accessKeyId}/`))
      return json(403, { __type: 'AccessDeniedException' });
    const target = String(request.headers['x-amz-target']);
    const body = await buffer(request);
    return target.startsWith('DynamoDB_')
      ? services.database.forward(request.headers, body)
      : answer(services, target, JSON.parse(body.toString()));
  });
  // With all of these given, no AWS profile or variable of the user's can redirect a client.
  const options: AwsOptions = {
    endpoint: listening.url,
    region: 'local',
    credentials: { accessKeyId, secretAccessKey: 'local' },
    defaultsMode: 'standard',
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
  };
  return { ...listening, options };
}
