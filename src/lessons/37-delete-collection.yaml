version: 1
title: Deleting a collection
description: Delete everything, while someone else deletes one thing. Without a lock, the sweep stops half way.
server: { concurrency: unlocked }
given:
  - { apiVersion: v1, kind: Secret, metadata: { name: a } }
  - { apiVersion: v1, kind: Secret, metadata: { name: b } }
  - { apiVersion: v1, kind: Secret, metadata: { name: c } }
clients:
  alice:
    - delete: secrets
  bob:
    - delete: secret/b
checks:
  - name: No Secret is left
    finally: size(objects('secrets')) == 0
order: [alice:read, bob, alice]
lesson:
  topic: Inside the server
  intro: |
    To delete a collection, the server lists it and then deletes the items one by one.

    Alice deletes all three Secrets. Bob deletes only `b`. They want the same thing, and the server has no lock.
  predict:
    question: The server lists a, b and c for Alice. Then Bob deletes b. What is left in the end?
    choices:
      - Nothing.
      - Only c.
      - a and c.
    answer: 2
  runs:
    - title: Without a lock
      explain: |
        The sweep deletes `a`, fails to find `b`, and gives up. Alice gets a 404 for a collection, and `c` survives.
      claims:
        - name: Alice gets 404.
          answers: { alice: [404], bob: [200] }
        - name: Only c is left.
          finally: objects('secrets').map(s, s.metadata.name) == ['c']
    - title: With a lock
      select: alice
      server: { concurrency: locked }
      order: [alice:read, bob:wait, alice, bob]
      explain: |
        The whole collection goes in one step. Bob waits, and then finds that `b` is already gone.
      claims:
        - name: Alice gets 200 and Bob gets 404.
          answers: { alice: [200], bob: [404] }
        - name: Nothing is left, in every order.
          failing: none
    - title: As the real server does it
      select: alice
      server: { concurrency: optimistic }
      explain: |
        kube-apiserver does delete one by one, each with its own compare-and-swap. It passes over an item that is already gone.

        So a sweep is not atomic there: an object that is created after the list survives it.
      claims:
        - name: Both get 200.
          answers: { alice: [200], bob: [200] }
        - name: Nothing is left, in every order.
          failing: none
  challenge:
    break: |
      On the unlocked server, make a Secret survive.
    order: [bob, alice]
    hints:
      - If Bob goes first, `b` is not on Alice's list at all.
      - Move Alice's read to the very start.
    solution:
      order: [alice:read, bob, alice]
      explain: Bob's delete lands after the list and before the sweep reaches `b`.
