import { randomBytes } from 'node:crypto';
import path from 'node:path';
import pRetry from 'p-retry';
import * as z from 'zod';
import { writeJson } from '../../../util/files.js';
import { readStored } from '../../../util/stored.js';
import type { LabLocation } from '../provider.js';
import { ignoring, ToolError } from '../vm/tool-error.js';
import { defaultRemote, incus, query } from './client.js';
import type { Definition, ProjectSettings } from './definitions.js';
import { readMembers } from './server.js';

const NO_MEMBER_NOW = /Couldn't find a cluster member|member is offline/i;

const recordSchema = z.object({
  version: z.literal(1),
  remote: z.string(),
  /** The first is in use. The others were left on a lost member, and are removed with the lab. */
  projects: z.array(z.string().regex(/^lab-[a-z\d-]+$/)),
});

export interface Instance {
  name: string;
  status: string;
  /** Its member, or "none" on a single server. */
  location: string;
  config: Record<string, string>;
}

/** The Incus project that holds all instances of one lab. */
export class Project {
  private constructor(
    readonly remote: string,
    readonly name: string,
  ) {}

  /** The lab's projects, with the one in use first. Empty if the lab has never started. */
  static async allOf(lab: LabLocation): Promise<Project[]> {
    const advice = 'Delete it. Then find the project of the lab with `incus project list`, and delete that too.';
    const record = await readStored(recordFile(lab), { version: 1, schema: recordSchema }, advice);
    return record?.projects.map((name) => new Project(record.remote, name)) ?? [];
  }

  /** Records a new project before it exists, so that `destroy` finds it after any interruption. */
  static async addTo(lab: LabLocation): Promise<Project> {
    const earlier = await Project.allOf(lab);
    // Two teachers with the same LAB_HOME on their laptops may share a cluster, so the lab's id is not unique.
    const name = `lab-${path.basename(lab.dir)}-${randomBytes(3).toString('hex')}`;
    const project = new Project(earlier[0]?.remote ?? (await defaultRemote()), name);
    const projects = [project, ...earlier].map((one) => one.name);
    await writeJson(recordFile(lab), { version: 1, remote: project.remote, projects });
    return project;
  }

  /** Creates the project, or gives it new settings. */
  async configure({ description, config }: ProjectSettings): Promise<void> {
    if (!(await this.exists()))
      return query(this.remote, '/projects', 'POST', { name: this.name, description, config });
    // Even PATCH would remove the keys that it does not name.
    const present = await query<ProjectSettings>(this.remote, `/projects/${this.name}`);
    if (Object.entries(config).every(([key, value]) => present.config[key] === value)) return;
    await query(this.remote, `/projects/${this.name}`, 'PUT', {
      description,
      config: { ...present.config, ...config },
    });
  }

  instances(): Promise<Instance[]> {
    return query(this.remote, `/instances?recursion=1&project=${this.name}`);
  }

  /** The member that has these instances, if Incus cannot reach it. */
  async lostMember(instances: Instance[]): Promise<string | undefined> {
    const { location } = instances.find(({ status, location }) => status === 'Error' && location !== 'none') ?? {};
    const members = location ? await readMembers(this.remote) : [];
    return members.find(({ server_name, status }) => server_name === location && status === 'Offline')?.server_name;
  }

  /** Without a member, a cluster chooses one. */
  async create(image: string, { name, isVm, ...settings }: Definition, member?: string): Promise<void> {
    const options = [...(isVm ? ['--vm'] : []), ...(member && member !== 'none' ? ['--target', member] : [])];
    const args = this.args(['create', `${this.remote}:${image}`], name, ...options);
    // While a member is down, the heartbeats of the others are late now and then.
    await pRetry(() => incus(args, JSON.stringify(settings)), {
      retries: 5,
      shouldRetry: (error) => error instanceof ToolError && NO_MEMBER_NOW.test(error.advice.join()),
    });
  }

  /** Runs `incus VERB INSTANCE REST…`. */
  run(verb: string[], instance: string, ...rest: string[]): Promise<string> {
    return incus(this.args(verb, instance, ...rest));
  }

  args(verb: string[], instance: string, ...rest: string[]): string[] {
    return ['--project', this.name, ...verb, `${this.remote}:${instance}`, ...rest];
  }

  /** An instance that does not shut down in time loses power. */
  async stop(instance: string, seconds = 0): Promise<void> {
    const force = (): Promise<unknown> => this.run(['stop'], instance, '--force').catch(ignoring(/already stopped/));
    await (seconds > 0 ? this.run(['stop'], instance, `--timeout=${Math.ceil(seconds)}`).catch(force) : force());
  }

  /** The project must be empty. */
  async delete(): Promise<void> {
    if (await this.exists()) await query(this.remote, `/projects/${this.name}`, 'DELETE');
  }

  private async exists(): Promise<boolean> {
    return (await query<string[]>(this.remote, '/projects')).includes(`/1.0/projects/${this.name}`);
  }
}

function recordFile({ dir }: LabLocation): string {
  return path.join(dir, 'incus.json');
}
