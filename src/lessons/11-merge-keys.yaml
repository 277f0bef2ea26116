version: 1
title: Merge keys that are not unique
description: Port 53 over TCP and UDP, or one env name twice. A strategic merge patch cannot tell them apart.
given:
  - apiVersion: v1
    kind: Service
    metadata: { name: dns }
    spec:
      ports:
        - { name: dns-tcp, port: 53, protocol: TCP }
clients:
  alice:
    - patch: service/dns
      type: strategic
      body:
        spec:
          ports:
            - { name: dns-udp, port: 53, protocol: UDP }
checks:
  - name: Port 53 is served over TCP and UDP
    finally: "['TCP', 'UDP'].all(wanted, object('service/dns').spec.ports.exists(p, p.port == 53 && p.protocol == wanted))"
lesson:
  topic: Patch and apply
  errors: [hides previous definition]
  intro: |
    A strategic merge patch matches list items by one field, the **merge key**. For a Service's ports, that is `port`.

    A DNS Service has port 53 over TCP. Alice patches in port 53 over UDP, under another name.
  predict:
    question: Which ports does the Service have afterwards?
    choices:
      - TCP and UDP.
      - Only UDP.
      - Only TCP, because the patch is refused.
    answer: 2
  runs:
    - title: Strategic merge patch
      explain: |
        The patch's item has the same `port`, so the server takes it for the same item and changes its name and protocol. DNS over TCP is gone, with a 200.
      claims:
        - name: Alice gets 200.
          answers: { alice: [200] }
        - name: Only the UDP port is left.
          finally: object('service/dns').spec.ports.map(p, p.protocol) == ['UDP']
    - title: Server-side apply
      clients:
        alice:
          - apply: service/dns
            body:
              apiVersion: v1
              kind: Service
              metadata: { name: dns }
              spec:
                ports:
                  - { name: dns-udp, port: 53, protocol: UDP }
      view: owners
      explain: |
        Apply has keys of its own, and they can span fields. For ports it uses `port` and `protocol` together, so these are two items with two owners.
      claims:
        - name: Both ports are there.
          finally: size(object('service/dns').spec.ports) == 2
        - name: The check holds.
          failing: none
    - title: One env name twice
      given: null
      checks: null
      clients:
        alice:
          - create: deployments
            body:
              metadata: { name: web }
              spec:
                selector: { matchLabels: { app: web } }
                template:
                  metadata: { labels: { app: web } }
                  spec:
                    containers:
                      - name: app
                        image: 'app:1'
                        env:
                          - { name: MODE, value: debug }
                          - { name: MODE, value: fast }
          - patch: deployment/web
            type: strategic
            note: She means to remove only the first.
            body:
              spec:
                template:
                  spec:
                    containers:
                      - name: app
                        env: [{ name: MODE, $patch: delete }]
      explain: |
        Nothing makes a merge key unique. The server accepts two env entries named `MODE`, with only a warning.

        A patch can name an entry only by that key, so deleting one deletes both.
      claims:
        - name: The create gets 201, with a warning that one entry hides the other.
          answers: { alice: [201 hides previous definition, 200] }
        - name: No MODE is left.
          finally: "!has(object('deployment/web').spec.template.spec.containers[0].env)"
  challenge:
    fix: |
      Add port 53 over UDP and keep the others. Bob is adding a metrics port at the same time.
    edit: [alice]
    may: { change: service/dns }
    clients:
      bob:
        - patch: service/dns
          type: strategic
          body:
            spec:
              ports:
                - { name: metrics, port: 9153 }
    checks:
      - name: Port 53 is served over TCP and UDP
        finally: "['TCP', 'UDP'].all(wanted, object('service/dns').spec.ports.exists(p, p.port == 53 && p.protocol == wanted))"
      - name: The metrics port survives
        finally: object('service/dns').spec.ports.exists(p, p.port == 9153)
    trials:
      - name: Bob is away.
        clients: { bob: null }
        checks:
          - name: Alice adds one port
            finally: size(object('service/dns').spec.ports) == 2
      - name: Bob adds another port.
        clients:
          bob:
            - { patch: service/dns, type: strategic, body: { spec: { ports: [{ name: health, port: 8080 }] } } }
        checks:
          - name: There are three ports
            finally: size(object('service/dns').spec.ports) == 3 && object('service/dns').spec.ports.exists(p, p.port == 8080)
    hints:
      - A merge patch with the whole list would drop Bob's port whenever he goes first.
      - Use `apply`, or a JSON patch that adds at `/spec/ports/-`.
    solution:
      clients:
        alice:
          - patch: service/dns
            type: json
            body:
              - { op: add, path: /spec/ports/-, value: { name: dns-udp, port: 53, protocol: UDP } }
      explain: |
        A JSON patch knows nothing of merge keys, so it simply appends.
