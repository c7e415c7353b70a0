import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import type * as sfn from 'aws-cdk-lib/aws-stepfunctions';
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
import { Author, ChooseWorkflow, Gate, HandOver, OpenProject, Publish } from '../../shared/contracts/spec-steps.ts';
import { Deliver, RecordFailure } from '../../shared/contracts/steps.ts';
import { RUN_LIST_INDEX } from '../../shared/runs/run-store.ts';
import { ARTIFACT_AREAS } from '../../shared/storage/layout.ts';
import { ask } from '../../statemachines/ask.ts';
import type { AnyContract } from '../../statemachines/kit.ts';
import { research } from '../../statemachines/research.ts';
import { spec } from '../../statemachines/spec.ts';
import { onEvent } from './dead-letters.ts';
import type { JobProjects } from './job-projects.ts';
import type { Deployment, FunctionProps, LegworkFunction } from './legwork-function.ts';
import { taskMachines } from './task-machines.ts';
import { LARGE, type Machines, WorkflowBuilder } from './workflow-builder.ts';

/** The state machines, and who may do what in them. */
export class Workflows extends Construct {
  readonly machines: Machines;
  /** Empty in a deployment that leaves tasks out. */
  readonly taskMachines: Machines;
  readonly #deployment: Deployment;
  readonly #build: WorkflowBuilder;

  constructor(scope: Construct, id: string, deployment: Deployment, deadLetterQueue: IQueue, jobs?: JobProjects) {
    super(scope, id);
    this.#deployment = deployment;
    this.#build = new WorkflowBuilder(this, deployment);

    this.#courier(Deliver, 'ending/deliver');
    const recordFailure = this.#courier(RecordFailure, 'ending/record-failure', { deadLetterQueue });

    // Each machine can start only those made before it, so their roles depend on each other in no circle.
    const specMachine = this.#specMachine();
    const researchMachine = this.#researchMachine(specMachine);
    const routed = { research: researchMachine, spec: specMachine };
    this.machines = { ...routed, ask: this.#askMachine(routed) };
    this.taskMachines = jobs ? taskMachines(this.#build, deployment, jobs) : {};

    const stateMachineArn = Object.values({ ...this.machines, ...this.taskMachines }).map(
      (machine) => machine.stateMachineArn,
    );
    const detail = { status: ['FAILED', 'TIMED_OUT', 'ABORTED'], stateMachineArn };
    onEvent(
      this,
      'ExecutionDied',
      { source: ['aws.states'], detailType: ['Step Functions Execution Status Change'], detail },
      recordFailure,
    );
  }

  #researchMachine(specMachine: sfn.StateMachine): sfn.StateMachine {
    this.#build
      .agent('librarian', ReadDocuments, 'research/read-documents', LARGE)
      .reads('input', 'uploads', 'documents', 'plan')
      .writes('evidence', 'plan');
    this.#build.agent('scout', Scout, 'research/scout').writes('notes');
    this.#build
      .agent('planner', PlanAngles, 'research/plan-angles', LARGE)
      .reads('plan', 'evidence', 'notes')
      .writes('plan');
    this.#build
      .agent('specialist', Investigate, 'research/specialist')
      .reads('plan', 'evidence', 'notes')
      .writes('evidence', 'notes');
    this.#build.agent('outsider', AskOtherAi, 'research/other-ai').writes('notes');
    this.#build.agent('editor', Synthesise, 'research/synthesis').reads('plan', 'notes').writes('results');
    this.#build
      .step(StartSpec, 'research/start-spec')
      .runs('PutItem')
      .reads('input')
      .writes('input')
      .starts({ spec: specMachine });
    return this.#build.machine('Research', research);
  }

  #specMachine(): sfn.StateMachine {
    this.#build
      .agent('registrar', OpenProject, 'spec/open-project', LARGE)
      .readsProjects()
      .listsRuns(RUN_LIST_INDEX)
      .reads('input', 'uploads', 'documents', 'evidence', 'plan', 'results')
      .writes('evidence', 'plan')
      .writesOutcome();
    // The author cannot write a verdict, and the judge cannot write a draft.
    this.#build.agent('author', Author, 'spec/author').reads('plan', 'notes', 'gates').writes('notes');
    this.#build.agent('judge', Gate, 'spec/gate').reads('plan', 'notes', 'gates').writes('gates');
    this.#build
      .step(Publish, 'spec/publish')
      .remembersAs('publisher')
      .addsToProjects()
      .reads('plan', 'notes', 'gates')
      .writes('results')
      .deletes('results');
    return this.#build.machine('Spec', spec);
  }

  #askMachine(routed: Machines): sfn.StateMachine {
    this.#build.agent('router', ChooseWorkflow, 'routing/choose').writesOutcome();
    this.#build.function(HandOver, 'routing/hand-over').starts(routed);
    return this.#build.machine('Ask', ask);
  }

  /** Ends runs. It reads every artifact in order to seal it, and can change none. */
  #courier(contract: AnyContract, source: string, extra?: Partial<FunctionProps>): LegworkFunction {
    return this.#build
      .step(contract, source, extra)
      .runs('UpdateItem')
      .accounts()
      .readsAudit()
      .secret('LEGWORK_DELIVERY_KEYS', this.#deployment.stores.deliveryKeys)
      .remembersAs('courier')
      .reads(...ARTIFACT_AREAS, 'inbox')
      .writes('seals', 'outbox')
      .deletes('outbox');
  }
}
