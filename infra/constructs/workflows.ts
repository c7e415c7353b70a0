import { Duration, Stack } from 'aws-cdk-lib';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import * as sfn from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import {
  AskOtherAi,
  Investigate,
  PlanAngles,
  ReadDocuments,
  Scout,
  StartSpec,
  Synthesise,
} from '../../shared/contracts/research-steps.ts';
import type { Workflow } from '../../shared/contracts/run.ts';
import { Author, ChooseWorkflow, Gate, HandOver, OpenProject, Publish } from '../../shared/contracts/spec-steps.ts';
import { Deliver, RecordFailure } from '../../shared/contracts/steps.ts';
import { RUN_LIST_INDEX } from '../../shared/runs/run-store.ts';
import { ARTIFACT_AREAS } from '../../shared/storage/layout.ts';
import { ask } from '../../statemachines/ask.ts';
import { type AnyContract, Kit } from '../../statemachines/kit.ts';
import { research } from '../../statemachines/research.ts';
import { spec } from '../../statemachines/spec.ts';
import { acknowledge } from './acknowledge.ts';
import { onEvent } from './dead-letters.ts';
import { type Deployment, type FunctionProps, LegworkFunction, logGroup } from './legwork-function.ts';

/** The most that a new account may give a function. Reading and ranking hold all the documents at once. */
const LARGE = { memorySize: 3_008 };

/** The state machines, and who may do what in them. */
export class Workflows extends Construct {
  readonly machines: Record<Workflow, sfn.StateMachine>;
  readonly #deployment: Deployment;
  readonly #functions = new Map<AnyContract, LegworkFunction>();

  constructor(scope: Construct, id: string, deployment: Deployment, deadLetterQueue: IQueue) {
    super(scope, id);
    this.#deployment = deployment;

    this.#courier(Deliver, 'ending/deliver');
    const recordFailure = this.#courier(RecordFailure, 'ending/record-failure', { deadLetterQueue });

    // Each machine can start only those made before it, so their roles depend on each other in no circle.
    const specMachine = this.#specMachine();
    const researchMachine = this.#researchMachine(specMachine);
    const routed = { research: researchMachine, spec: specMachine };
    this.machines = { ...routed, ask: this.#askMachine(routed) };

    const stateMachineArn = Object.values(this.machines).map((machine) => machine.stateMachineArn);
    const detail = { status: ['FAILED', 'TIMED_OUT', 'ABORTED'], stateMachineArn };
    onEvent(
      this,
      'ExecutionDied',
      { source: ['aws.states'], detailType: ['Step Functions Execution Status Change'], detail },
      recordFailure,
    );
  }

  #researchMachine(specMachine: sfn.StateMachine): sfn.StateMachine {
    this.#agent('librarian', ReadDocuments, 'research/read-documents', LARGE)
      .reads('input', 'uploads', 'documents', 'plan')
      .writes('evidence', 'plan');
    this.#agent('scout', Scout, 'research/scout').writes('notes');
    this.#agent('planner', PlanAngles, 'research/plan-angles', LARGE).reads('plan', 'evidence', 'notes').writes('plan');
    this.#agent('specialist', Investigate, 'research/specialist')
      .reads('plan', 'evidence', 'notes')
      .writes('evidence', 'notes');
    this.#agent('outsider', AskOtherAi, 'research/other-ai').writes('notes');
    this.#agent('editor', Synthesise, 'research/synthesis').reads('plan', 'notes').writes('results');
    this.#step(StartSpec, 'research/start-spec')
      .runs('PutItem')
      .reads('input')
      .writes('input')
      .starts({ spec: specMachine });
    return this.#machine('Research', research);
  }

  #specMachine(): sfn.StateMachine {
    this.#agent('registrar', OpenProject, 'spec/open-project', LARGE)
      .readsProjects()
      .listsRuns(RUN_LIST_INDEX)
      .reads('input', 'uploads', 'documents', 'evidence', 'plan', 'results')
      .writes('evidence', 'plan')
      .writesOutcome();
    // The author cannot write a verdict, and the judge cannot write a draft.
    this.#agent('author', Author, 'spec/author').reads('plan', 'notes', 'gates').writes('notes');
    this.#agent('judge', Gate, 'spec/gate').reads('plan', 'notes', 'gates').writes('gates');
    this.#step(Publish, 'spec/publish')
      .remembersAs('publisher')
      .addsToProjects()
      .reads('plan', 'notes', 'gates')
      .writes('results')
      .deletes('results');
    return this.#machine('Spec', spec);
  }

  #askMachine(routed: Partial<Record<Workflow, sfn.StateMachine>>): sfn.StateMachine {
    this.#agent('router', ChooseWorkflow, 'routing/choose').writesOutcome();
    this.#function(HandOver, 'routing/hand-over').starts(routed);
    return this.#machine('Ask', ask);
  }

  #function(contract: AnyContract, source: string, extra: Partial<FunctionProps> = {}): LegworkFunction {
    const props = { ...this.#deployment, source, timeoutSeconds: contract.timeoutSeconds, ...extra };
    const created = new LegworkFunction(this, source.replace('/', '-'), props);
    this.#functions.set(contract, created);
    return created;
  }

  #step(contract: AnyContract, source: string, extra?: Partial<FunctionProps>): LegworkFunction {
    return this.#function(contract, source, extra).runs('GetItem').appendsAudit();
  }

  #agent(role: string, contract: AnyContract, source: string, extra?: Partial<FunctionProps>): LegworkFunction {
    const { modelKeys } = this.#deployment.stores;
    return this.#step(contract, source, extra).accounts().secret('LEGWORK_MODEL_KEYS', modelKeys).remembersAs(role);
  }

  /** Ends runs. It reads every artifact in order to seal it, and can change none. */
  #courier(contract: AnyContract, source: string, extra?: Partial<FunctionProps>): LegworkFunction {
    return this.#step(contract, source, extra)
      .runs('UpdateItem')
      .accounts()
      .readsAudit()
      .secret('LEGWORK_DELIVERY_KEYS', this.#deployment.stores.deliveryKeys)
      .remembersAs('courier')
      .reads(...ARTIFACT_AREAS, 'inbox')
      .writes('seals', 'outbox')
      .deletes('outbox');
  }

  #machine(id: string, define: (kit: Kit) => sfn.IChainable): sfn.StateMachine {
    const scope = new Construct(this, id);
    const invoked: LegworkFunction[] = [];
    const kit = new Kit(scope, (contract) => {
      const found = this.#functions.get(contract);
      if (!found) throw new Error(`No function serves the state "${contract.name}".`);
      invoked.push(found);
      return found.lambda;
    });
    const machine = new sfn.StateMachine(scope, 'Machine', {
      definitionBody: sfn.DefinitionBody.fromChainable(define(kit)),
      timeout: Duration.hours(3),
      tracingEnabled: true,
      logs: { destination: logGroup(scope, 'Logs'), level: sfn.LogLevel.ALL },
    });

    acknowledge(
      machine,
      'AwsSolutions-IAM5[Resource::*]',
      'Log delivery and X-Ray have no resource-level permissions.',
    );
    for (const { lambda } of invoked) {
      const { 'Fn::GetAtt': attribute } = Stack.of(this).resolve(lambda.functionArn);
      acknowledge(
        machine,
        `AwsSolutions-IAM5[Resource::<${attribute.join('.')}>:*]`,
        "CDK's grant covers the versions of this one function.",
      );
    }
    return machine;
  }
}
