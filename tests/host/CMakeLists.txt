find_package(SQLite3 REQUIRED)
skerry_tests(host skerry::host skerry::test_harness SQLite::SQLite3)
add_dependencies(test-host skerry-server skerry-bot)
