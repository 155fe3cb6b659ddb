skerry_tests(gear skerry::sim skerry::record skerry::content)
target_sources(test-gear PRIVATE ../sim/arena.cpp)
