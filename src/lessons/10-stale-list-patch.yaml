version: 1
title: A patch can be stale too
description: A patch that was computed from an old read silently reverts a list.
given:
  - apiVersion: v1
    kind: ServiceAccount
    metadata: { name: builder }
    imagePullSecrets: [{ name: base }]
clients:
  alice: &append
    - get: serviceaccount/builder
      as: account
    - patch: serviceaccount/builder
      body:
        imagePullSecrets: "${{ account.imagePullSecrets + [{'name': client}] }}"
  bob: *append
checks:
  - name: All three secrets are listed
    finally: "['base', 'alice', 'bob'].all(n, object('serviceaccount/builder').imagePullSecrets.exists(s, s.name == n))"
order: [alice, bob, alice, bob]
lesson:
  topic: Patch and apply
  errors: [the server rejected our request due to an error in our request]
  intro: |
    Alice and Bob each add a pull secret to a ServiceAccount. Each reads the list, appends to it, and sends a merge patch.

    They chose PATCH because they had heard that patches do not conflict.
  predict:
    question: Both read, then Alice patches, then Bob. What is in the list?
    choices:
      - base, alice and bob.
      - base and bob.
      - base and alice, because Bob gets a 409.
    answer: 2
  runs:
    - title: No conflict, no warning
      explain: |
        It is true that nobody gets a 409. But a merge patch replaces a list whole, and Bob's list was built before Alice's entry existed.

        A patch is safe from races only if it does not depend on what you read.
      claims:
        - name: Every request gets 200.
          answers: { alice: [200, 200], bob: [200, 200] }
        - name: Alice's secret is gone.
          finally: object('serviceaccount/builder').imagePullSecrets.map(s, s.name) == ['base', 'bob']
        - name: Bob's patch is a lost update.
          finds: lost-update
    - title: A version in the patch
      clients:
        bob:
          - get: serviceaccount/builder
            as: account
          - patch: serviceaccount/builder
            body:
              metadata:
                resourceVersion: ${{ account.metadata.resourceVersion }}
              imagePullSecrets: "${{ account.imagePullSecrets + [{'name': client}] }}"
      explain: |
        A patch may carry `metadata.resourceVersion`. It is then checked as a PUT's is. In controller-runtime this is `MergeFromWithOptimisticLock`.
      claims:
        - name: Bob gets 409.
          answers: { bob: [200, 409] }
        - &survives
          name: Alice's secret survives.
          finally: object('serviceaccount/builder').imagePullSecrets.map(s, s.name) == ['base', 'alice']
    - title: A test operation
      clients:
        bob:
          - get: serviceaccount/builder
            as: account
          - patch: serviceaccount/builder
            type: json
            body:
              - { op: test, path: /imagePullSecrets, value: '${{ account.imagePullSecrets }}' }
              - op: replace
                path: /imagePullSecrets
                value: "${{ account.imagePullSecrets + [{'name': client}] }}"
      explain: |
        A JSON patch can `test` just the field that it depends on, so changes to other fields do not get in its way.

        A failed test is a **422**, not a 409. A retry that looks only for conflicts will miss it.
      claims:
        - name: Bob gets 422.
          answers: { bob: [200, 422] }
        - *survives
    - title: A version and a retry
      clients:
        alice: &versioned
          - retry: { reasons: [Conflict] }
            steps:
              - get: serviceaccount/builder
                as: account
              - patch: serviceaccount/builder
                body:
                  metadata:
                    resourceVersion: ${{ account.metadata.resourceVersion }}
                  imagePullSecrets: "${{ account.imagePullSecrets + [{'name': client}] }}"
        bob: *versioned
      explain: |
        A refusal only stops the damage. Bob's secret still has to be added, and Alice could be the late one. So both send the version, and both try again.
      claims:
        - name: All three secrets are listed, in every order.
          failing: none
  challenge:
    fix: |
      Get both new secrets into the list, in every order.
    may: { change: serviceaccount/builder }
    trials:
      - name: The list starts with another secret.
        given:
          - { apiVersion: v1, kind: ServiceAccount, metadata: { name: builder }, imagePullSecrets: [{ name: legacy }] }
        checks:
          - name: Those three secrets are listed, and no other
            finally: "object('serviceaccount/builder').imagePullSecrets.map(s, s.name) in [['legacy', 'alice', 'bob'], ['legacy', 'bob', 'alice']]"
      - name: Alice runs alone.
        clients: { bob: null }
        checks:
          - name: She adds only her own
            finally: object('serviceaccount/builder').imagePullSecrets.map(s, s.name) == ['base', 'alice']
      - name: Bob runs alone.
        clients: { alice: null }
        checks:
          - name: He adds only his own
            finally: object('serviceaccount/builder').imagePullSecrets.map(s, s.name) == ['base', 'bob']
    hints:
      - Either send the version and retry on 409, or find a patch that needs no read at all.
      - A JSON patch can `add` at the path `/imagePullSecrets/-`, which means the end of the list.
    solution:
      clients:
        alice: &blind
          - patch: serviceaccount/builder
            type: json
            body:
              - { op: add, path: /imagePullSecrets/-, value: { name: '${{ client }}' } }
        bob: *blind
      explain: |
        The server appends to the list as it is at that moment, so there is no read to go stale. The price: sending it twice appends twice.
