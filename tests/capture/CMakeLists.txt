find_package(fmt CONFIG REQUIRED)
skerry_tests(capture skerry::host skerry::test_harness fmt::fmt)
target_sources(test-capture PRIVATE ../host/guest.cpp ../host/hosted_game.cpp)
add_dependencies(test-capture skerry-server skerry-bot skerry-lab)
