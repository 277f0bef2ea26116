version: 1
title: Scale against update
description: Two writes from one version, through two endpoints. Exactly one should win.
server: { concurrency: unlocked }
given:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      replicas: 2
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec:
          containers: [{ name: app, image: 'app:1' }]
clients:
  autoscaler:
    - get: deployment/web/scale
      as: read
    - put: deployment/web/scale
      from: read
      set: { spec.replicas: 5 }
  alice:
    - get: deployment/web
      as: read
    - put: deployment/web
      from: read
      set: { 'spec.template.spec.containers[0].image': 'app:2' }
checks:
  - name: A scale that got 200 is kept
    finally: clients.autoscaler.status != 200 || object('deployment/web').spec.replicas == 5
  - name: An update that got 200 is kept
    finally: clients.alice.status != 200 || object('deployment/web').spec.template.spec.containers[0].image == 'app:2'
order: [autoscaler, alice, autoscaler:read, alice:read, autoscaler, alice]
lesson:
  topic: Inside the server
  intro: |
    `/scale` is a small window on a Deployment. It has no version of its own: it shares the Deployment's.

    An autoscaler and Alice read the same version, and both do the right thing: they send that version back. The server has no lock.
  predict:
    question: The server checks both versions before it stores either write. Who gets a 409?
    choices:
      - Alice, who stores second.
      - Both.
      - Nobody.
    answer: 3
  runs:
    - title: Without a lock
      explain: |
        Both pass the check, because nothing has been stored yet. Then Alice's object, with its two replicas, goes on top.

        The autoscaler was told 200, so it has no reason to try again.
      claims:
        - name: Both get 200.
          answers: { autoscaler: [200, 200], alice: [200, 200] }
        - name: There are still two replicas.
          finally: object('deployment/web').spec.replicas == 2
    - title: With a lock
      server: { concurrency: locked }
      order: [autoscaler, alice, autoscaler:read, alice:wait, autoscaler, alice]
      explain: |
        The check and the store are now one step, for the subresource too. Alice's version is stale when her turn comes, and she is told so.
      claims:
        - name: The autoscaler gets 200 and Alice gets 409.
          answers: { autoscaler: [200, 200], alice: [200, 409] }
        - name: No accepted write is lost, in any order.
          failing: none
    - title: As the real server does it
      server: { concurrency: optimistic }
      explain: |
        Alice's compare-and-swap misses, so the server reads again and repeats its checks. This time her version does not match.

        A miss stays inside the server unless the client sent a version. Then it becomes a 409.
      claims:
        - name: The autoscaler gets 200 and Alice gets 409.
          answers: { autoscaler: [200, 200], alice: [200, 409] }
        - name: No accepted write is lost, in any order.
          failing: none
  challenge:
    break: |
      On the unlocked server, lose a write that got 200.
    order: [autoscaler, alice, autoscaler, alice]
    hints:
      - Here Alice's version is checked after the scale is stored, so she gets an honest 409.
      - Move the read of Alice's PUT to before the autoscaler's store.
    solution:
      order: [autoscaler, alice, autoscaler:read, alice:read, autoscaler, alice]
      explain: Both versions are checked before either write is stored.
