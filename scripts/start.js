// `npm start -- ARGS` is `legwork ARGS` in a checkout, and `npm start` alone runs the example.
import './setup.js';

const EXAMPLE_QUESTION = 'How do I retry failed tasks and handle errors in Step Functions?';
const EXAMPLE_MODULES = ['aws-stepfunctions', 'aws-stepfunctions-tasks', 'aws-lambda', 'aws-events-targets', 'aws-sqs'];

if (process.argv.length === 2) {
  const documents = EXAMPLE_MODULES.flatMap((name) => ['--docs', `node_modules/aws-cdk-lib/${name}/README.md`]);
  process.argv.push('research', EXAMPLE_QUESTION, ...documents);
} else {
  // npm moves to the package's folder, but the user's paths are relative to where they typed the command.
  process.chdir(process.env.INIT_CWD ?? '.');
}
await import('../bin/legwork.js');
