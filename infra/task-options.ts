import { Fn } from 'aws-cdk-lib';
import { SecurityGroup, Subnet, Vpc } from 'aws-cdk-lib/aws-ec2';
import type { Construct } from 'constructs';
import { z } from 'zod';
import { parseInput } from '../shared/contracts/parse.ts';
import type { SandboxNetwork } from './constructs/job-projects.ts';

function ids(prefix: string): z.ZodType<string[]> {
  const id = z.string().regex(new RegExp(`^${prefix}-[0-9a-f]+$`), `must be IDs that start with ${prefix}-`);
  return z.preprocess(
    (given) =>
      String(given)
        .trim()
        .split(/[\s,]+/),
    z.array(id),
  );
}

const Context = z
  .object({
    tasks: z.union([z.boolean(), z.stringbool()], 'must be true or false').default(true),
    sandboxVpc: z
      .string()
      .regex(/^vpc-[0-9a-f]+$/, 'must be a VPC ID')
      .optional(),
    sandboxSubnets: ids('subnet').optional(),
    sandboxSecurityGroups: ids('sg').optional(),
  })
  .refine(
    ({ sandboxVpc, sandboxSubnets, sandboxSecurityGroups }) =>
      new Set([!sandboxVpc, !sandboxSubnets, !sandboxSecurityGroups]).size === 1,
    {
      path: ['sandboxVpc'],
      error: 'must be given together with sandboxSubnets and sandboxSecurityGroups',
    },
  );

/** From the CDK context: whether the stack runs tasks at all, and in whose network the sandbox is. */
export function taskOptionsOf(scope: Construct): { tasks: boolean; sandboxNetwork?: SandboxNetwork } {
  const {
    tasks,
    sandboxVpc,
    sandboxSubnets = [],
    sandboxSecurityGroups = [],
  } = parseInput(Context, scope.node.getAllContext());
  if (!sandboxVpc) return { tasks };
  const sandboxNetwork = {
    vpc: Vpc.fromVpcAttributes(scope, 'SandboxVpc', {
      vpcId: sandboxVpc,
      availabilityZones: [Fn.select(0, Fn.getAzs())],
    }),
    subnetSelection: { subnets: sandboxSubnets.map((id) => Subnet.fromSubnetId(scope, id, id)) },
    securityGroups: sandboxSecurityGroups.map((id) =>
      SecurityGroup.fromSecurityGroupId(scope, id, id, { mutable: false }),
    ),
  };
  return { tasks, sandboxNetwork };
}
