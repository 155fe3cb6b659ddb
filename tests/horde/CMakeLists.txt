find_package(nlohmann_json CONFIG REQUIRED)
skerry_tests(horde skerry::bench skerry::link skerry::record nlohmann_json::nlohmann_json)
add_dependencies(test-horde skerry-bench)
