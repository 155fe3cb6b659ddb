find_package(rapidcheck CONFIG REQUIRED)
skerry_tests(sim skerry::sim skerry::record skerry::enemy skerry::content rapidcheck)
