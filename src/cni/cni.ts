/** What the rest of the program needs to know about a network add-on. Templates are named relative to templates/. */
export interface Cni {
  /** Images that every node needs. */
  images: readonly ('flannel' | 'flannel-cni-plugin')[];
  /** Applied to the cluster once. */
  manifest?: string;
  nodeFiles: readonly { path: string; template: string; executable?: boolean }[];
  /** A systemd unit that starts on each node once the node has joined. */
  service?: { name: string; template: string };
  /** Appears on a node once pods can be started there. */
  readyFile?: string;
  /** The Node annotation that holds the address at which other nodes reach its pods. */
  endpointAnnotation?: string;
}
