find_package(nlohmann_json CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
skerry_tests(e2e skerry::bot skerry::content skerry::host skerry::pcap_import skerry::record skerry::test_harness fmt::fmt
             nlohmann_json::nlohmann_json)
add_dependencies(test-e2e skerry-server skerry-bot skerry-lab)
set_tests_properties(e2e/far_link PROPERTIES LABELS long)
set_tests_properties(e2e/evening PROPERTIES LABELS long TIMEOUT 3600)
