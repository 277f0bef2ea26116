version: 1
title: Two writes, one version
description: Without a lock, two different writes can be given the same resourceVersion.
server: { concurrency: unlocked }
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata: { name: settings }
    data: { colour: grey }
clients:
  alice:
    - put: configmap/settings
      as: saved
      body: { metadata: { name: settings }, data: { colour: red } }
  bob:
    - put: configmap/settings
      as: saved
      body: { metadata: { name: settings }, data: { colour: blue } }
checks:
  - name: Each write has its own version
    finally: clients.alice.saved.metadata.resourceVersion != clients.bob.saved.metadata.resourceVersion
order: [alice:read, bob:read, alice, bob]
lesson:
  topic: Inside the server
  intro: |
    A `resourceVersion` names one state of an object. Caches, watches and every 409 rely on that.

    Alice and Bob each PUT without a version, which means "whatever is there, replace it". The server has no lock.
  predict:
    question: The server reads version N for both, then stores each. Which versions come back?
    choices:
      - N+1 for Alice and N+2 for Bob.
      - N+1 for both.
      - N+1 for Alice and a 409 for Bob.
    answer: 2
  runs:
    - title: Without a lock
      explain: |
        Each write read N and stored N+1. Alice now holds a red object whose version says that it is current, while the server holds a blue one.

        Her next versioned PUT would pass the check and wipe out Bob's change.
      claims:
        - name: Both get 200.
          answers: { alice: [200], bob: [200] }
        - name: The two writes share a version.
          finds: shared-version
    - title: With a lock
      server: { concurrency: locked }
      order: [alice:read, bob:wait, alice, bob]
      explain: |
        Bob's read waits until Alice has stored, so he starts from N+1.

        The last writer still wins, as both of them asked. But the versions now tell the truth about it.
      claims:
        - name: Bob's colour is stored.
          finally: object('configmap/settings').data.colour == 'blue'
        - name: The versions differ in every order.
          failing: none
    - title: As the real server does it
      server: { concurrency: optimistic }
      explain: |
        Bob's compare-and-swap misses. His PUT has no version to be stale, so the server reads again and stores it on top.

        The new version is etcd's revision, which no two writes share.
      claims:
        - name: Both get 200.
          answers: { alice: [200], bob: [200] }
        - name: The versions differ in every order.
          failing: none
  challenge:
    break: |
      On the unlocked server, get both PUTs the same version.
    order: [alice, bob]
    hints:
      - The new version is worked out from the one that the server read.
      - Put both reads before both stores.
    solution:
      order: [alice:read, bob:read, alice, bob]
      explain: Both read N, so both store N+1.
