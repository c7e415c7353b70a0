import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import * as apigateway from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { ROUTES } from '../../shared/contracts/api.ts';
import { RUN_LIST_INDEX } from '../../shared/runs/run-store.ts';
import { ARTIFACT_AREAS, INBOX } from '../../shared/storage/layout.ts';
import { acknowledge } from './acknowledge.ts';
import { onEvent } from './dead-letters.ts';
import { type Deployment, type FunctionProps, LegworkFunction, logGroup } from './legwork-function.ts';
import type { Workflows } from './workflows.ts';

/** The two ways in: the HTTP API and the inbox. */
export class Entrances extends Construct {
  readonly url: string;

  constructor(scope: Construct, id: string, deployment: Deployment, workflows: Workflows, deadLetterQueue: IQueue) {
    super(scope, id);
    const { stores } = deployment;
    const starter = (name: string, props: Omit<FunctionProps, keyof Deployment>): LegworkFunction =>
      new LegworkFunction(this, name, { ...deployment, ...props })
        .runs('PutItem')
        .reads('documents')
        .writes('input')
        .starts(workflows.machines);

    const api = starter('Api', { source: 'api/api', timeoutSeconds: 29 })
      .secret('LEGWORK_TOKEN_SECRET', stores.apiToken)
      .listsRuns(RUN_LIST_INDEX)
      .starts(workflows.taskMachines)
      .addsToProjects()
      .keepsRepositories('DeleteItem')
      .readsAudit()
      .reads(...ARTIFACT_AREAS, 'uploads', 'exports')
      .writes('uploads', 'exports');
    this.url = this.#serve(api);

    const inbox = starter('Inbox', { source: 'inbox/inbox', timeoutSeconds: 120, deadLetterQueue })
      .reads('inbox', 'results')
      .writes('outbox');
    const detail = { bucket: { name: [stores.bucket.bucketName] }, object: { key: [{ prefix: INBOX }] } };
    onEvent(this, 'TaskFileArrived', { source: ['aws.s3'], detailType: ['Object Created'], detail }, inbox);
  }

  #serve({ lambda }: LegworkFunction): string {
    const integration = new HttpLambdaIntegration('Handler', lambda);
    // The default route lets an unknown path get a problem document too.
    const http = new apigateway.HttpApi(this, 'Http', { defaultIntegration: integration, createDefaultStage: false });
    for (const route of ROUTES) {
      const [method, path = ''] = route.split(' ');
      http.addRoutes({ path, methods: [method as apigateway.HttpMethod], integration });
    }
    new apigateway.HttpStage(this, 'Stage', {
      httpApi: http,
      autoDeploy: true,
      throttle: { rateLimit: 100, burstLimit: 200 },
      accessLogSettings: {
        destination: new apigateway.LogGroupLogDestination(logGroup(this, 'AccessLogs')),
        format: AccessLogFormat.clf(),
      },
    });
    acknowledge(
      http,
      'AwsSolutions-APIG4',
      'The function checks the bearer token before anything else, and refuses with a problem document.',
    );
    return http.apiEndpoint;
  }
}
