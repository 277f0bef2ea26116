version: 1
title: My race
given: []
clients: {}
