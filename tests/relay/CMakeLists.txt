skerry_tests(relay skerry::relay_server)
add_dependencies(test-relay skerry-relay)
