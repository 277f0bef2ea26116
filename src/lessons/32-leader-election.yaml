version: 1
title: One holder, two leaders
description: A Lease has one holder at a time. A paused leader can still act after it has lost it.
given:
  - apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata: { name: leader }
    spec: { leaseDurationSeconds: 15 }
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: work }, data: { by: nobody } }
clients:
  alice:
    - &read
      get: lease/leader
      as: lease
    - &lead
      if: "!has(lease.spec.renewTime) || now > timestamp(lease.spec.renewTime) + duration('15s')"
      steps:
        - &acquire
          put: lease/leader
          from: lease
          set:
            spec.holderIdentity: ${{ client }}
            spec.renewTime: ${{ now }}
        - if: status == 200
          patch: configmap/work
          note: The work that only the leader may do.
          body: { data: { by: '${{ client }}' } }
  bob:
    - wait: 20s
    - *read
    - *lead
checks:
  - name: The last word is the holder's
    finally: object('configmap/work').data.by == object('lease/leader').spec.holderIdentity
order: [alice, alice, bob, bob, bob, bob, alice]
lesson:
  topic: Caches, watches and lifetimes
  intro: |
    Two replicas elect a leader. Each reads a Lease, and if it is free or 15 seconds old, PUTs its own name there. Only the winner does the work.

    Alice wins. Then her process is paused for 20 seconds, just before her write. Bob finds the Lease expired, takes it, and does the work.
  predict:
    question: Alice wakes up and sends her write. What happens?
    choices:
      - It is refused, because she no longer holds the Lease.
      - It succeeds, and overwrites Bob's work.
    answer: 2
  runs:
    - title: The paused leader
      explain: |
        The server does not connect a Lease with any other object. It does not even expire one: the clients compare the times themselves.

        Alice checked that she was the leader, and it was true when she checked. Checking again would only move the gap.
      claims:
        - name: Bob holds the Lease.
          finally: object('lease/leader').spec.holderIdentity == 'bob'
        - name: Alice's write gets 200, and is the last.
          finally: clients.alice.status == 200 && object('configmap/work').data.by == 'alice'
    - title: What the Lease does promise
      clients:
        bob: [*read, *lead]
      order: [alice, bob, alice, bob, alice]
      explain: |
        Here both see a free Lease at the same moment. Both PUTs carry the version that was read, so only one can win.

        That is all that an election gives you: **one holder at a time**, which is not one actor at a time.
      claims:
        - name: Alice wins, and Bob gets 409.
          answers: { alice: [200, 200, 200], bob: [200, 409] }
        - name: With nobody paused past the expiry, every order is safe.
          failing: none
    - title: Fencing
      clients:
        alice: &fenced
          - *read
          - if: "!has(lease.spec.renewTime) || now > timestamp(lease.spec.renewTime) + duration('15s')"
            steps:
              - *acquire
              - retry: { reasons: [Conflict] }
                steps:
                  - get: configmap/work
                    as: work
                  - *read
                  - if: lease.spec.holderIdentity == client
                    put: configmap/work
                    from: work
                    set: { data.by: '${{ client }}' }
        bob:
          - wait: 20s
          - steps: *fenced
      order: [alice, alice, alice, alice, bob, bob, bob, bob, bob, bob, alice]
      select: alice
      explain: |
        To stop a late write, the thing that is written to has to refuse it. Each replica reads the work, **then** checks that it still holds the Lease, and writes with the version that it read.

        If Bob writes first, as here, Alice gets a 409, looks again, and finds that she is no longer the leader. If her late write comes first, it is Bob who gets the 409, and he tries again.

        Leader election saves wasted effort. It is the versions that keep data safe.
      claims:
        - name: Alice's late write gets 409, and she does not try it again.
          answers: { alice: [200, 200, 200, 200, 409, 200, 200] }
        - name: The last word is the holder's, in every order.
          failing: none
  challenge:
    break: |
      Here Alice finishes before Bob takes over. Find an order in which a replica that has lost the Lease has the last word.
    order: [alice, alice, alice, bob, bob, bob, bob]
    hints:
      - A pause is nothing more than a request that comes late.
      - Move Alice's PATCH to the very end.
    solution:
      order: [alice, alice, bob, bob, bob, bob, alice]
      explain: Alice acquires the Lease, and acts only after Bob has taken it and done his work.
