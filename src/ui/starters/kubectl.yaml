version: 1
title: A cluster and kubectl
description: >-
  Make a Deployment, then press Start from here. Type a command as alice and another as bob, and try every order.
server:
  workloads: true
given: []
clients:
  alice: []
  bob: []
