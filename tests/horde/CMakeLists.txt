find_package(nlohmann_json CONFIG REQUIRED)
skerry_tests(horde skerry::bench skerry::link skerry::record nlohmann_json::nlohmann_json)
add_dependencies(test-horde skerry-bench)
# The longest test starts first, so that it does not end long after the others.
set_tests_properties(horde/pacing PROPERTIES COST 100)
set_tests_properties(horde/budget PROPERTIES LABELS long TIMEOUT 1800)
set_tests_properties(horde/largest PROPERTIES LABELS long TIMEOUT 3600)
