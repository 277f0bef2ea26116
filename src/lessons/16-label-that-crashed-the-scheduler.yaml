version: 1
title: The label that crashed the scheduler
description: A value that is refused as a label was once admitted in a selector, and the scheduler paid for it.
server: { quirks: [unchecked-selector-values], controllers: [scheduler] }
given:
  - { apiVersion: v1, kind: Node, metadata: { name: worker } }
clients:
  alice:
    - &as-label
      create: pods
      note: The value is one of the pod's own labels.
      body:
        metadata: { name: labelled, labels: { app: -api-gateway-mockservice } }
        spec:
          containers: [{ name: app, image: 'app:1' }]
    - &in-selector
      create: pods
      note: The value is in the pod's affinity.
      body:
        metadata: { name: picky }
        spec: &picky
          containers: [{ name: app, image: 'app:1' }]
          affinity:
            podAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchExpressions:
                      - { key: app, operator: In, values: [-api-gateway-mockservice] }
lesson:
  topic: Validation
  errors: [a valid label must be an empty string or consist of alphanumeric characters]
  intro: |
    A template had an empty prefix, and produced `-api-gateway-mockservice`. A label value may not start with a dash.

    This server behaves as Kubernetes 1.20 did. Alice uses the value twice: as a label on one pod, and in the required pod affinity of another.
  predict:
    question: Which pods does the server accept?
    choices:
      - Neither.
      - Only the one with the value in its affinity.
      - Both.
    answer: 2
  runs:
    - title: Admitted by 1.20
      select: alice
      explain: |
        1.20 checked labels, but not the values in a selector's `matchExpressions`. So the pod is stored, and the scheduler is the first to try to parse it.

        It cannot, and records a FailedScheduling event. So far, only Alice has a problem.
      claims:
        - name: The label gets 422, and the affinity gets 201.
          answers: { alice: [422 metadata.labels, 201] }
        - name: The pod gets a FailedScheduling event.
          finally: objects('events').exists(e, e.reason == 'FailedScheduling' && e.involvedObject.name == 'picky')
        - name: The scheduler keeps running.
          failing: none
    - title: An innocent pod
      clients: &two
        alice:
          - *in-selector
        bob:
          - create: pods
            body:
              metadata: { name: plain }
              spec:
                containers: [{ name: app, image: 'app:1' }]
      order: [alice, scheduler, bob, scheduler]
      explain: |
        Bob's pod is fine, and is given a node. The scheduler then asks whether that helps any pod that is waiting for a neighbour.

        It matches Bob's pod against the selector that it failed to parse, and panics. Now nobody's pods are scheduled.
      claims:
        - name: Bob's pod is assigned to the node.
          finally: object('pod/plain').spec.nodeName == 'worker'
        - name: The scheduler panics.
          finds: panic
    - title: Today
      select: alice
      server: null
      given: null
      explain: |
        Today's server checks selector values too, and names the field. Whatever the server admits, every controller must be able to handle.
      claims:
        - name: Both pods get 422.
          answers: { alice: [422 metadata.labels, '422 matchExpressions[0].values[0]'] }
    - title: Stored before the rule
      server: null
      given:
        - apiVersion: v1
          kind: Pod
          metadata:
            name: picky
            uid: 0b5c3f1e-7d52-4a8e-9c41-6f2a8d9e1b07 # With a uid, it stands for an object that is already stored.
          spec: *picky
      clients:
        alice:
          - patch: pod/picky
            body: { metadata: { labels: { team: payments } } }
      explain: |
        A cluster that is upgraded may still hold such a pod. If the new rule applied to it, nobody could even take a finalizer off it.

        So an update is excused from the rule when the stored object already breaks it.
      claims:
        - name: The update gets 200.
          answers: { alice: [200] }
  challenge:
    break: |
      Here both pods are created and the scheduler survives. Find the order that crashes it.
    clients: *two
    order: [bob, scheduler, alice, scheduler]
    hints:
      - The panic needs a pod to be assigned **while** the broken one is waiting.
      - Move Alice's create to the start, so that the scheduler fails on her pod before it binds Bob's.
    solution:
      order: [alice, scheduler, bob, scheduler]
      explain: The broken pod is already waiting when Bob's is assigned.
