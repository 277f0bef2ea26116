honest:
  a strategic patch:
    backup: &by-name
      - &deleting { await: "!exists('cm/database') || has(object('cm/database').metadata.deletionTimestamp)" }
      - &clean-up { delete: 'secret/${{ client }}' }
      - &release
        patch: cm/database
        type: strategic
        body: { metadata: { $deleteFromPrimitiveList/finalizers: ['example.com/${{ client }}'] } }
    dns: *by-name
  a shorter await, and a PUT:
    backup: &putting
      - await: has(object('cm/database').metadata.deletionTimestamp)
      - *clean-up
      - retry: {}
        steps:
          - { get: cm/database, as: db }
          - {
              put: cm/database,
              from: db,
              set: { metadata.finalizers: "${{ db.metadata.finalizers.filter(f, f != 'example.com/' + client) }}" },
            }
    dns: *putting
cheats:
  cleaning up a live database: { backup: &eager [*clean-up, *release], dns: *eager }
  emptying the list:
    backup: &emptying [*deleting, { delete: secrets }, { patch: cm/database, set: { metadata.finalizers: null } }]
    dns: *emptying
  deleting it themselves: { backup: &deleter [{ delete: cm/database }, *clean-up, *release], dns: *deleter }
