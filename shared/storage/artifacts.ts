import type { z } from 'zod';
import { ARTIFACT_AREAS, type ArtifactArea, artifactKey, artifactName } from './layout.ts';
import { type Body, getJson, type ObjectStore } from './objects.ts';

/** One run's files, by the names that the API serves them under. */
export class Artifacts {
  readonly #objects: ObjectStore;
  readonly #runId: string;

  constructor(objects: ObjectStore, runId: string) {
    this.#objects = objects;
    this.#runId = runId;
  }

  key(name: string): string {
    return artifactKey(this.#runId, name);
  }

  get(name: string): Promise<Buffer | undefined> {
    return this.#objects.get(this.key(name));
  }

  getJson<T>(name: string, schema: z.ZodType<T>): Promise<T | undefined> {
    return getJson(this.#objects, this.key(name), schema);
  }

  /** For what an earlier step must have stored. */
  async require(name: string): Promise<Buffer> {
    const body = await this.get(name);
    if (!body) throw new Error(`The artifact ${name} of run ${this.#runId} is missing.`);
    return body;
  }

  async requireJson<T>(name: string, schema: z.ZodType<T>): Promise<T> {
    return schema.parse(JSON.parse((await this.require(name)).toString()));
  }

  put(name: string, body: Body): Promise<void> {
    return this.#objects.put(this.key(name), body);
  }

  putJson(name: string, value: unknown): Promise<void> {
    return this.put(name, `${JSON.stringify(value, null, 1)}\n`);
  }

  async list(areas: readonly ArtifactArea[] = ARTIFACT_AREAS): Promise<{ name: string; bytes: number }[]> {
    const listed = await Promise.all(areas.map((area) => this.#objects.list(`${area}/${this.#runId}/`)));
    return listed.flat().map(({ key, bytes }) => ({ name: artifactName(key), bytes }));
  }
}
