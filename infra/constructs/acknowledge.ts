import { Validations } from 'aws-cdk-lib';
import type { Construct } from 'constructs';

/** Accepts a cdk-nag finding on one construct, with the reason beside the code that causes it. */
export function acknowledge(construct: Construct, id: string, reason: string): void {
  Validations.of(construct).acknowledge({ id, reason });
}
