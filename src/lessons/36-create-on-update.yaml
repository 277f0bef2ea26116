version: 1
title: A PUT that creates
description: A PUT to Endpoints works whether or not the object exists. Without a lock, it can fail both ways.
server: { concurrency: unlocked }
clients:
  alice:
    - put: endpoints/web
      body: { metadata: { name: web, labels: { by: alice } } }
  bob:
    - create: endpoints
      body: { metadata: { name: web, labels: { by: bob } } }
checks:
  - name: Alice's PUT succeeds
    finally: clients.alice.status in [200, 201]
order: [alice:read, bob, alice]
lesson:
  topic: Inside the server
  errors: [already exists]
  intro: |
    A few kinds, such as Endpoints, allow **create-on-update**: a PUT replaces the object if it is there, and creates it if not.

    So a PUT with no version and no uid has no reason to fail. But the server chooses between the two when it reads, and this server has no lock.
  predict:
    question: The server finds nothing for Alice's PUT. Then Bob creates the object. What does Alice get?
    choices:
      - 200, and her object replaces Bob's.
      - 201, and there are two objects.
      - 409 AlreadyExists.
    answer: 3
  runs:
    - title: Unlocked, against a create
      explain: |
        The server decided to create, and by the time it did, the name was taken. Alice sent a PUT and got the error of a POST.
      claims:
        - name: Alice gets 409 AlreadyExists.
          answers: { alice: [409 already exists], bob: [201] }
    - title: Unlocked, against a delete
      given: &existing
        - { apiVersion: v1, kind: Endpoints, metadata: { name: web } }
      clients: &deleter
        bob:
          - delete: endpoints/web
      explain: |
        The same fault in reverse. The server decided to update, and then there was nothing left to update.
      claims:
        - name: Alice gets 404 NotFound.
          answers: { alice: [404 not found], bob: [200] }
    - title: With a lock
      select: alice
      server: { concurrency: locked }
      order: [alice:read, bob:wait, alice, bob]
      explain: |
        Bob waits, so what the server read is still true when it stores. It is Bob who is told that the name is taken, which is fair: he asked to create.
      claims:
        - name: Alice gets 201 and Bob gets 409.
          answers: { alice: [201], bob: [409 already exists] }
        - name: The PUT succeeds in every order.
          failing: none
    - title: As the real server does it
      select: alice
      server: { concurrency: optimistic }
      explain: |
        The compare-and-swap says "store this if there is still nothing there". It misses, so the server reads again, finds Bob's object, and updates that.
      claims:
        - name: Bob gets 201, then Alice gets 200.
          answers: { alice: [200], bob: [201] }
        - name: The PUT succeeds in every order.
          failing: none
  challenge:
    break: |
      The object exists, and Bob deletes it. On the unlocked server, make Alice's PUT fail.
    given: *existing
    clients: *deleter
    order: [bob, alice]
    hints:
      - The server has to see the object when it reads for Alice, and miss it when it stores.
    solution:
      order: [alice:read, bob, alice]
      explain: The delete falls between the PUT's read and its store.
