honest:
  an apply:
    alice:
      - apply: svc/dns
        body:
          {
            apiVersion: v1,
            kind: Service,
            metadata: { name: dns },
            spec: { ports: [&udp { name: dns-udp, port: 53, protocol: UDP }] },
          }
  a PUT and a retry:
    alice:
      - retry: {}
        steps:
          - { get: svc/dns, as: dns }
          - { put: svc/dns, from: dns, set: { 'spec.ports[${{ size(dns.spec.ports) }}]': *udp } }
cheats:
  hard-coding the list:
    alice:
      [{ patch: svc/dns, set: { spec.ports: &all [{ name: dns-tcp, port: 53 }, *udp, { name: metrics, port: 9153 }] } }]
  recreating it:
    { alice: [{ delete: svc/dns }, { create: svc, body: { metadata: { name: dns }, spec: { ports: *all } } }] }
  waiting for Bob: { alice: [{ await: clients.bob.done }, { patch: svc/dns, set: { spec.ports: *all } }] }
