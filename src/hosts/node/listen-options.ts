export interface ListenOptions {
  /** A free one by default. */
  port?: number;
  /** The address to listen on: 127.0.0.1 by default. */
  host?: string;
  /** Serves HTTPS, with a new certificate that the kubeconfig trusts. client-go sends no token over plain HTTP. */
  tls?: boolean;
  /** Host names to accept besides loopback's. `*` accepts any. */
  allowHosts?: readonly string[];
  /** Origins whose pages may call the server, such as `http://localhost:5173`. `*` accepts any. */
  allowOrigins?: readonly string[];
}
