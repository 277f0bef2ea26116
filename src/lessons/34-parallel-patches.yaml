version: 1
title: Patches that carry no version
description: Two patches to different keys should both land. Without a lock, one gets a 409 that nobody asked for.
server: { concurrency: unlocked }
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata: { name: settings }
clients:
  alice:
    - patch: configmap/settings
      body: { data: { colour: red } }
  bob:
    - patch: configmap/settings
      body: { data: { size: large } }
checks:
  - name: Both patches land
    finally: size(object('configmap/settings').data) == 2
order: [alice:read, bob:read, alice, bob]
lesson:
  topic: Inside the server
  intro: |
    Inside the server, a write has two steps. It **reads** the stored object, then it **stores** the new one.

    No real cluster has the server that these last five lessons start with, though some test fakes did. It has nothing to guard the gap between them. Alice and Bob patch different keys at the same moment, and neither sends a `resourceVersion`.
  predict:
    question: The server reads for Alice, then for Bob, then stores each. What does Bob get?
    choices:
      - 200, and both keys are there.
      - 200, and Alice's key is gone.
      - 409 Conflict.
    answer: 3
  runs:
    - title: Without a lock
      explain: |
        The server applies Bob's patch to the copy that it read, and that copy has a version in it. By the time it stores, Alice has moved the version on.

        So Bob is refused for a stale version that he never sent.
      claims:
        - name: Alice gets 200 and Bob gets 409.
          answers: { alice: [200], bob: [409] }
    - title: With a lock
      server: { concurrency: locked }
      order: [alice:read, bob:wait, alice, bob]
      explain: |
        One lock covers the read and the store. Bob waits for it, so his patch is applied to an object that already has Alice's key.
      claims:
        - name: Both get 200.
          answers: { alice: [200], bob: [200] }
        - name: Both patches land in every order.
          failing: none
    - title: As the real server does it
      server: { concurrency: optimistic }
      explain: |
        kube-apiserver takes no lock. It asks etcd to store only if the object is still at the version that it read: a **compare-and-swap**.

        Bob's swap misses, so the server reads again and applies his patch again. He never hears of it.
      claims:
        - name: Both get 200.
          answers: { alice: [200], bob: [200] }
        - name: Both patches land in every order.
          failing: none
  challenge:
    break: |
      On the unlocked server, make **Alice** or **Bob** lose a patch by changing only the order.
    order: [alice, bob]
    hints:
      - A patch goes stale when another is stored between its read and its store.
      - Move Bob's read to before Alice's store.
    solution:
      order: [alice:read, bob:read, alice, bob]
      explain: Both reads come before either store, so the second store is stale.
