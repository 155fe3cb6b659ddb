find_package(nlohmann_json CONFIG REQUIRED)
skerry_tests(lab skerry::lab nlohmann_json::nlohmann_json)
add_dependencies(test-lab skerry-lab)
