import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { create } from 'tar';
import { sha256 } from '../../util/files.js';
import { type Architecture, hostArchitecture } from '../../util/platform.js';

export interface Descriptor {
  mediaType: string;
  digest: string;
  size: number;
}

/** An image archive that is being built, in the OCI layout that `ctr images import` reads. */
export class ImageArchive {
  private readonly layout: string;

  constructor(private readonly file: string) {
    this.layout = `${file}.layout`;
  }

  async blobFile(digest: string): Promise<string> {
    const file = path.join(this.layout, 'blobs', ...digest.split(':'));
    await mkdir(path.dirname(file), { recursive: true });
    return file;
  }

  async addBlob(mediaType: string, content: Buffer): Promise<Descriptor> {
    const digest = `sha256:${sha256(content)}`;
    await writeFile(await this.blobFile(digest), content);
    return { mediaType, digest, size: content.length };
  }

  /** The archive carries no name: nodes import it under the one in the plan. */
  async finish(manifest: Descriptor, architecture: Architecture = hostArchitecture()): Promise<void> {
    const platform = { os: 'linux', architecture };
    const index = { schemaVersion: 2, manifests: [{ ...manifest, platform }] };
    await writeFile(path.join(this.layout, 'index.json'), JSON.stringify(index));
    await writeFile(path.join(this.layout, 'oci-layout'), JSON.stringify({ imageLayoutVersion: '1.0.0' }));
    await packFolder(this.layout, ['oci-layout', 'index.json', 'blobs'], this.file);
    await rm(this.layout, { recursive: true });
  }
}

/** Without owners and times, so that the same files give the same archive. */
export function packFolder(folder: string, entries: string[], file: string): Promise<void> {
  return create({ cwd: folder, file, portable: true, mtime: new Date(0) }, entries);
}
