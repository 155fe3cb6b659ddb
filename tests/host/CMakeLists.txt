find_package(nlohmann_json CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
skerry_tests(host skerry::host skerry::test_harness nlohmann_json::nlohmann_json SQLite::SQLite3)
add_dependencies(test-host skerry-server skerry-bot skerry-lab)
